#include "analysis/ide/hover.h"

#include "analysis/builtins/specification.h"
#include "analysis/check/attribute_kind.h"
#include "analysis/ide/presentation.h"
#include "analysis/ide/struct_layout.h"
#include "analysis/module/pipeline_constants.h"
#include "analysis/module/reach.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

void addLayout(const Analysis &analysis, TypeId id, Hover &hover) {
  const Stores &stores = analysis.stores();
  const Type &type = stores.types[id];
  if (!hasLayout(type) || (type.is(TypeKind::Struct) && stores.types.structOf(id).isIncomplete))
    return;
  hover.facts.push_back("In bytes: " + describeSize(stores.types, id) + ".");
  if (type.is(TypeKind::Struct))
    hover.layout = layoutTable(stores.types, stores.symbols, id);
}

void addMemberLayout(const Analysis &analysis, NodeRef member, Hover &hover) {
  const TypeStore &types = analysis.stores().types;
  TypeId structure = member.with(member.tree().root).info().type;
  if (!hasLayout(types[structure]) || types.structOf(structure).isIncomplete)
    return;
  NodeList nodes = member.tree().parts(member.tree().root);
  size_t index = llvm::find(nodes, member.node) - nodes.begin();
  const Member &laidOut = types.structOf(structure).members[index];
  uint64_t padding = paddingAfter(types, structure, index);
  hover.facts.push_back(format("In `{0}`, in bytes: offset {1}, {2}{3}{4}.", types.name(structure),
                               laidOut.offset, describeSize(types, laidOut.type),
                               laidOut.alignment == types[laidOut.type].alignment
                                   ? ""
                                   : format(" (raised to {0})", laidOut.alignment),
                               padding == 0 ? "" : format(", then {0} of padding", padding)));
}

void addEntryPoints(const Analysis &analysis, const Declaration &used, Hover &hover) {
  llvm::SmallVector<llvm::StringRef> names;
  for (const Declaration *entry : entryPointsUsing(analysis, used))
    names.push_back(analysis.spelling(entry->name));
  hover.facts.push_back(names.empty() ? "No entry point uses it."
                                      : format("Used by {0}.", quotedList(names, "and")));
}

void addOverrideFacts(const Analysis &analysis, NodeRef ref, Hover &hover) {
  const Declaration &override = *ref.declaration;
  std::string fallback = "required, as it has no default";
  if (ref.info().value)
    fallback = format("default `{0}`", analysis.stores().constants.toString(ref.info().value));
  else if (hasDefault(override))
    fallback = format("default `{0}`", excerpt(analysis.source(override).spelling(
                                           ref.tree().variable(ref.node).initializer)));
  hover.facts.push_back(
      format("Pipeline key `{0}`; {1}.", pipelineKey(analysis, override), fallback));
  addEntryPoints(analysis, override, hover);
}

void describeDeclaration(const Analysis &analysis, NodeRef ref, Hover &hover) {
  const Stores &stores = analysis.stores();
  hover.declaration = showDeclaration(analysis, ref);
  hover.comment = commentOf(analysis, ref);
  if (const Guard &guard = ref.tree().guardOf(ref.node); !guard.isAlways())
    hover.facts.push_back(format("It exists only with {0}.", guard.describe()));
  switch (ref.kind()) {
  case NodeKind::Const:
    if (ref.info().value)
      hover.facts.push_back(format("Value: `{0}`", stores.constants.toString(ref.info().value)));
    break;
  case NodeKind::Override:
    if (ref.isModuleScope())
      addOverrideFacts(analysis, ref, hover);
    break;
  case NodeKind::Var:
    if (!ref.isModuleScope())
      break;
    addLayout(analysis, valueType(analysis, ref), hover);
    addEntryPoints(analysis, *ref.declaration, hover);
    break;
  case NodeKind::Alias:
  case NodeKind::Struct:
    addLayout(analysis, ref.info().type, hover);
    break;
  case NodeKind::Member:
    addMemberLayout(analysis, ref, hover);
    break;
  default:
    break;
  }
}

std::string listOverloads(const BuiltinFunction &function) {
  constexpr size_t mostShown = 8;
  llvm::SmallVector<std::string> lines;
  for (const Signature &signature : llvm::ArrayRef(function.signatures).take_front(mostShown))
    lines.push_back("fn " + signature.toString(function.name));
  if (function.signatures.size() > mostShown)
    lines.push_back(format("// and {0} more", function.signatures.size() - mostShown));
  return llvm::join(lines, "\n");
}

void describePredeclared(const Analysis &analysis, const Word &word, const Predeclared &name,
                         Hover &hover) {
  const Stores &stores = analysis.stores();
  NodeRef call = word.with(word.parent);
  bool isCalled =
      call.kind() == NodeKind::Call && word.tree().children(call.node).front() == word.node;
  hover.declaration = analysis.spelling(word.symbol());
  hover.facts.push_back(name.description.str());
  hover.link = specificationLink(hover.declaration, name);
  if (name.kind == Predeclared::Kind::Function) {
    std::optional<Overload> overload = isCalled ? chosenOverload(analysis, call) : std::nullopt;
    hover.declaration = overload ? showOverload(stores.types, hover.declaration, *overload)
                                 : listOverloads(builtin(BuiltinId(name.index)));
  } else if (name.kind == Predeclared::Kind::Type && word.info().type != errorType) {
    hover.declaration = stores.types.name(word.info().type);
    addLayout(analysis, word.info().type, hover);
  }
  if (isCalled && call.info().value)
    hover.facts.push_back(format("Value: `{0}`", stores.constants.toString(call.info().value)));
}

template <typename... Enums>
const Term *findAnyTerm(llvm::StringRef name) {
  const Term *found = nullptr;
  auto search = [&](llvm::ArrayRef<Term> all) {
    for (const Term &term : all)
      if (term.name == name)
        found = &term;
  };
  (search(terms<Enums>()), ...);
  return found;
}

/// For a name that has its meaning only within an attribute or directive.
void describeContextWord(const Analysis &analysis, const Word &word, Hover &hover) {
  llvm::StringRef text = analysis.spelling(word.symbol());
  const Term *term = nullptr;
  hover.declaration = text;
  if (word.tree().kind(word.parent) != NodeKind::Attribute) {
    term = findAnyTerm<Extension, WgpuExtension, LanguageExtension, FilterLevel, FilterRule>(text);
  } else if (word.tree().children(word.parent).front() == word.node) {
    term = findAnyTerm<AttributeKind>(text);
    hover.declaration = format("@{0}", text);
  } else if (std::optional<BuiltinValue> value = findTerm<BuiltinValue>(text)) {
    hover.declaration = format("@builtin({0}) {1}", text, rulesOf(*value).type);
    hover.facts = {termOf(*value).description.str(), format("It is {0}.", describeRoles(*value))};
  } else {
    term = findAnyTerm<DepthMode, Interpolation, Sampling, FilterLevel, FilterRule>(text);
  }
  if (term != nullptr)
    hover.facts.push_back(term->description.str());
  if (hover.facts.empty())
    hover.declaration.clear();
}

} // namespace

std::optional<Hover> hover(const Module &module, uint32_t offset) {
  const Analysis &analysis = module.analysis();
  bool isAtSign = module.text().substr(offset).starts_with("@");
  std::optional<Word> word = wordAt(analysis, offset + isAtSign);
  if (!word)
    return std::nullopt;

  Hover hover{word->span};
  llvm::StringRef text = analysis.spelling(word->symbol());
  if (std::optional<NodeRef> declared = declarationOf(analysis, *word)) {
    describeDeclaration(analysis, *declared, hover);
  } else if (word->kind() == NodeKind::Identifier) {
    if (const Predeclared *name = findPredeclared(text, analysis.target()))
      describePredeclared(analysis, *word, *name, hover);
  } else if (word->tree().kind(word->parent) != NodeKind::MemberAccess) {
    describeContextWord(analysis, *word, hover);
  } else if (TypeId type = valueType(analysis, word->with(word->parent)); type != errorType) {
    hover.declaration = format("{0}: {1}", text, analysis.stores().types.name(type));
  }
  return hover.declaration.empty() ? std::nullopt : std::optional(hover);
}

} // namespace wgsld
