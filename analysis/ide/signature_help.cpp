#include "analysis/ide/signature_help.h"

#include "analysis/ide/open_call.h"
#include "analysis/ide/presentation.h"

namespace wgsld {
namespace {

using Parameters = llvm::SmallVector<std::string>;

CallForm makeForm(llvm::StringRef name, llvm::ArrayRef<std::string> parameters,
                  llvm::StringRef suffix = "") {
  CallForm form{format("{0}(", name)};
  for (const std::string &parameter : parameters) {
    if (!form.parameters.empty())
      form.label += ", ";
    auto begin = static_cast<uint32_t>(form.label.size());
    form.label += parameter;
    form.parameters.push_back({begin, static_cast<uint32_t>(form.label.size())});
  }
  form.label += format("){0}", suffix);
  return form;
}

/// A function, or a struct's constructor.
CallForm declaredForm(const Analysis &analysis, llvm::StringRef name, NodeRef declared) {
  Parameters parameters;
  for (NodeId part : declared.tree().parts(declared.node))
    parameters.push_back(showPart(analysis, declared.with(part)));
  NodeId result = writtenType(declared);
  return makeForm(
      name, parameters,
      result ? format(" -> {0}", excerpt(analysis.source(*declared.declaration).spelling(result)))
             : "");
}

void addOverloads(const Analysis &analysis, const OpenCall &call, SignatureHelp &help) {
  const BuiltinFunction &function = *call.builtinFunction();
  for (const Signature &signature : function.signatures) {
    Parameters parameters;
    for (const Parameter &parameter : signature.parameters)
      parameters.push_back(format("{0}: {1}", parameter.name, signature.spell(parameter.type)));
    std::string whole = signature.toString("");
    help.forms.push_back(makeForm(call.name, parameters, llvm::StringRef(whole).split(')').second));
  }
  // The argument under the cursor may be unfinished, so it is dropped if nothing fits with it.
  llvm::ArrayRef<TypeId> known = call.arguments;
  for (llvm::ArrayRef<TypeId> arguments : {known, known.take_front(call.active)}) {
    auto viable = viableOverloads(analysis, function, arguments, call.active + 1);
    if (!viable.empty()) {
      help.activeForm = viable.front() - function.signatures.data();
      return;
    }
  }
}

/// The ways to make a vector of `width` from scalars and shorter vectors, as their widths.
void splitWidth(uint32_t width, llvm::SmallVector<uint32_t> widths,
                std::vector<llvm::SmallVector<uint32_t>> &found) {
  if (width == 0)
    found.push_back(widths);
  for (uint32_t first = 1; first <= width; ++first) {
    widths.push_back(first);
    splitWidth(width - first, widths, found);
    widths.pop_back();
  }
}

void addVectorForms(const TypeStore &types, const OpenCall &call, uint32_t width,
                    llvm::StringRef scalar, SignatureHelp &help) {
  std::vector<llvm::SmallVector<uint32_t>> splits;
  splitWidth(width, {}, splits);
  std::optional<uint32_t> firstFit;
  for (llvm::ArrayRef<uint32_t> widths : splits) {
    Parameters parameters;
    llvm::StringRef components = "xyzw";
    for (uint32_t part : widths) {
      parameters.push_back(part == 1 ? format("{0}: {1}", components.take_front(), scalar)
                                     : format("{0}: vec{1}<{2}>", components.take_front(part), part,
                                              part == width ? "S" : scalar));
      components = components.drop_front(part);
    }
    bool fits = widths.size() > call.active &&
                llvm::all_of(llvm::zip(call.arguments, widths), [&](auto pair) {
                  return types.scalarCount(std::get<0>(pair)) == std::get<1>(pair);
                });
    if (fits && !firstFit)
      firstFit = help.forms.size();
    help.forms.push_back(makeForm(call.name, parameters));
  }
  help.forms.push_back(makeForm(call.name, format("all: {0}", scalar)));
  help.activeForm = firstFit.value_or(0);
}

void addMatrixForms(const TypeStore &types, const OpenCall &call, uint32_t columns, uint32_t rows,
                    llvm::StringRef scalar, SignatureHelp &help) {
  Parameters byColumn;
  Parameters byScalar;
  for (uint32_t column = 0; column < columns; ++column) {
    byColumn.push_back(format("column{0}: vec{1}<{2}>", column, rows, scalar));
    for (uint32_t row = 0; row < rows; ++row)
      byScalar.push_back(format("c{0}r{1}: {2}", column, row, scalar));
  }
  help.forms = {makeForm(call.name, byColumn), makeForm(call.name, byScalar)};
  help.activeForm = !call.arguments.empty() && isScalar(types.kind(call.arguments.front()));
}

void addConstructors(const Analysis &analysis, const OpenCall &call, SignatureHelp &help) {
  const TypeStore &types = analysis.stores().types;
  const Type &type = types[call.constructed];
  Predeclared shape = call.predeclared != nullptr ? *call.predeclared : Predeclared();
  std::string scalar = "T";
  if (type.is(TypeKind::Vector) || type.is(TypeKind::Matrix)) {
    shape.type = type.kind;
    shape.columns = type.count;
    shape.rows = type.is(TypeKind::Vector) ? type.count : types[type.element].count;
    scalar = types.name(types.scalarOf(call.constructed));
  }
  if (shape.type == TypeKind::Vector)
    addVectorForms(types, call, shape.rows, scalar, help);
  else if (shape.type == TypeKind::Matrix)
    addMatrixForms(types, call, shape.columns, shape.rows, scalar, help);
  else if (type.is(TypeKind::Struct))
    if (std::optional<NodeRef> structure =
            declarationOf(analysis, types.structOf(call.constructed).name))
      help.forms.push_back(declaredForm(analysis, call.name, *structure));
}

SignatureHelp describeCall(const Analysis &analysis, const OpenCall &call) {
  SignatureHelp help{.activeParameter = call.active};
  if (call.declared)
    help.documentation = commentOf(analysis, *call.declared);
  else if (call.predeclared != nullptr)
    help.documentation = call.predeclared->description;

  if (call.builtinFunction() != nullptr)
    addOverloads(analysis, call, help);
  else if (call.declared && call.declared->kind() == NodeKind::Function)
    help.forms.push_back(declaredForm(analysis, call.name, *call.declared));
  else
    addConstructors(analysis, call, help);
  return help;
}

} // namespace

std::optional<SignatureHelp> signatureHelp(const Module &module, uint32_t offset) {
  Cursor cursor(module.analysis(), offset);
  // A conversion such as `f32(…)` has nothing to tell, so the call around it speaks.
  for (const OpenBracket &bracket : llvm::reverse(cursor.brackets))
    if (std::optional<OpenCall> call = callOpenedBy(cursor, bracket))
      if (SignatureHelp help = describeCall(module.analysis(), *call); !help.forms.empty())
        return help;
  return std::nullopt;
}

} // namespace wgsld
