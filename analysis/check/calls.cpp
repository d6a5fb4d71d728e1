// Finds out what a call calls, and checks calls of the module's own functions.

#include "analysis/check/checker.h"

namespace wgsld {
namespace {

using Kind = Predeclared::Kind;

/// A pointer to a buffer may be passed as one to a smaller or unsized buffer.
bool narrowsBuffer(const TypeStore &types, TypeId argument, TypeId parameter) {
  const Type &from = types[argument];
  const Type &to = types[parameter];
  if (!from.is(TypeKind::Pointer) || !to.is(TypeKind::Pointer) || from.space != to.space ||
      from.access != to.access)
    return false;
  const Type &given = types[from.element];
  const Type &wanted = types[to.element];
  return given.is(TypeKind::Buffer) && wanted.is(TypeKind::Buffer) &&
         (wanted.extent == Extent::Runtime ||
          (given.extent == Extent::Fixed && wanted.extent == Extent::Fixed &&
           wanted.count <= given.count));
}

void checkFunctionCall(Checker &checker, NodeId call, NodeId callee, const Interface &function,
                       llvm::MutableArrayRef<Operand> arguments) {
  Symbol name = checker.tree[callee].symbol;
  rejectTemplateArguments(checker, callee);
  NodeInfo &info = checker.info(call);
  info.type = function.type;
  info.stage = Stage::Runtime;
  info.cause = call;
  if (function.isEntryPoint) {
    checker
        .report(DiagnosticKind::InvalidCall, callee,
                "`{0}` is an entry point, so it cannot be called", name)
        .note(name, checker.say("`{0}` is declared here", name))
        .advise("move its body into a function that both can call");
    return;
  }
  if (function.hasUnknownParameters || checker.tree.hasConditionalPart(call))
    return;
  if (arguments.size() != function.parameters.size() && checker.hasUnknownCount(call))
    return;
  if (arguments.size() != function.parameters.size()) {
    checker
        .report(DiagnosticKind::ArgumentCount, call, "`{0}` takes {1}, but is given {2}", name,
                countOf(function.parameters.size(), "argument"), arguments.size())
        .note(name, checker.say("`{0}` is declared here", name));
    return;
  }
  info.callsFunction = true;
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    if (narrowsBuffer(checker.types, arguments[i].type, function.parameters[i]))
      continue;
    size_t earlier = checker.result.findings.size();
    if (!convert(checker, arguments[i], function.parameters[i],
                 [&] { return checker.say("argument {0} of `{1}`", i + 1, name); }) &&
        checker.result.findings.size() > earlier)
      checker.result.findings.back().note({name, i}, "the parameter is declared here");
  }
}

/// The type in `name<type>(…)`.
TypeId checkOnlyTemplateArgument(Checker &checker, NodeId callee) {
  NodeList arguments = checker.tree.children(callee);
  if (arguments.size() == 1)
    return checkType(checker, arguments[0]);
  checker.report(DiagnosticKind::TemplateArguments, callee,
                 "`{0}` needs one template argument, as in `{0}<u32>(…)`",
                 checker.tree[callee].symbol);
  return errorType;
}

/// Whether a buffer's bytes can be viewed as the type written at `callee`.
bool checkViewable(Checker &checker, NodeId callee, TypeId type) {
  const Type &viewed = checker.types[type];
  bool needsRuntimeSize = checker.symbols[checker.tree[callee].symbol] == "bufferArrayView";
  const char *fault = nullptr;
  if (!viewed.isPlain() || viewed.traits.intersects({Trait::Bool, Trait::OverrideSized}))
    fault = "is not host-shareable";
  else if (viewed.has(Trait::Atomic))
    fault = "holds an atomic";
  else if (needsRuntimeSize && !viewed.has(Trait::RuntimeSized))
    fault = "has no runtime-sized array";
  if (fault != nullptr && !viewed.has(Trait::Error))
    checker.report(DiagnosticKind::InvalidType, callee,
                   "`{0}` cannot make a view of `{1}`, which {2}", checker.tree[callee].symbol,
                   type, fault);
  return fault == nullptr && !viewed.has(Trait::Error);
}

bool checkCooperative(Checker &checker, NodeId callee, TypeId type) {
  bool isCooperative = checker.types.kind(type) == TypeKind::CooperativeMatrix;
  if (!isCooperative && !checker.isUnknown(type))
    checker.report(DiagnosticKind::InvalidType, callee,
                   "`{0}` loads a cooperative matrix, not `{1}`", checker.tree[callee].symbol,
                   type);
  return isCooperative;
}

/// The builtin function that naga may call where a local hides it.
Resolved revealBuiltin(Checker &checker, NodeId callee, Resolved name) {
  const Predeclared *hidden =
      checker.environment.predeclared(checker.tree[callee].symbol, checker.symbols);
  if (hidden == nullptr || hidden->kind != Kind::Function ||
      !checker.nagaHas(Difference::HiddenBuiltin))
    return name;
  size_t earlier = checker.result.findings.size();
  reportMisuse(checker, callee, name, "a function or type");
  checker.excuseSince(earlier, Difference::HiddenBuiltin);
  return {.predeclared = hidden};
}

void checkBuiltinCall(Checker &checker, NodeId call, NodeId callee, BuiltinId id,
                      Operands &arguments) {
  const BuiltinFunction &function = builtin(id);
  if (function.effects.extension)
    checker.requireExtension(*function.effects.extension, callee);
  TypeId templateArgument;
  if (function.signatures.front().hasTemplateArgument) {
    templateArgument = checkOnlyTemplateArgument(checker, callee);
    bool isView = function.effects.pointer == PointerUse::View;
    if (!(isView ? checkViewable : checkCooperative)(checker, callee, templateArgument))
      return;
  } else {
    rejectTemplateArguments(checker, callee);
  }
  if (checker.environment.conventions.target == Target::Wgpu)
    adaptCallForNaga(checker, call, function, arguments);
  applyBuiltin(checker, call, function, arguments, templateArgument);
  if (checker.info(call).type != errorType)
    checker.info(call).builtin = id;
}

void checkConstructorCall(Checker &checker, NodeId call, NodeId callee, Resolved name,
                          llvm::MutableArrayRef<Operand> arguments) {
  const Predeclared *family = name.predeclared;
  bool isInferred = family != nullptr && family->type >= TypeKind::Vector &&
                    family->type <= TypeKind::Array && !family->scalar &&
                    checker.tree[callee].size == 1;
  if (isInferred)
    checker.info(callee).type = inferConstructedType(checker, call, *family, arguments);
  checkConstruction(checker, call,
                    isInferred ? checker.info(callee).type : checkType(checker, callee), arguments);
}

void checkUseOfResult(Checker &checker, NodeId call, NodeId callee, bool mustUse,
                      bool isStatement) {
  NodeInfo &info = checker.info(call);
  Symbol name = checker.tree[callee].symbol;
  if (info.type == voidType && !isStatement) {
    checker.report(DiagnosticKind::InvalidCall, call, "`{0}` returns no value", name);
    info.type = errorType;
  } else if (isStatement && mustUse && info.type != voidType && info.type != errorType) {
    uint32_t begin = checker.tree.span(call).begin;
    Finding &finding =
        checker.report(DiagnosticKind::UnusedResult, call, "the result of `{0}` must be used", name)
            .advise({"to drop it on purpose, write `_ = ` before the call",
                     Fix({begin, begin}, "_ = ")});
    if (info.builtin)
      checker.excuse(finding, Difference::UnusedBuiltinResult);
  }
}

} // namespace

void checkCall(Checker &checker, NodeId call, bool isStatement) {
  NodeList children = checker.tree.children(call);
  NodeId callee = children.front();
  Resolved name = resolve(checker, callee);
  if (name.local)
    name = revealBuiltin(checker, callee, name);
  Operands arguments;
  for (NodeId argument : llvm::drop_begin(children))
    arguments.push_back(checkValue(checker, argument));

  // Builtins and constructors accept anything once one argument is unknown.
  if (!arguments.empty() && checker.tree.hasConditionalPart(call))
    arguments.front() = {arguments.front().node};
  bool mustUse = true;
  if (name.is(Entity::Function)) {
    mustUse = name.global->mustUse;
    checkFunctionCall(checker, call, callee, *name.global, arguments);
  } else if (name.is(Kind::Function)) {
    BuiltinId id(name.predeclared->index);
    mustUse = !builtin(id).effects.mayIgnoreResult;
    checkBuiltinCall(checker, call, callee, id, arguments);
  } else if (name.is(Kind::Bitcast)) {
    checkBitcast(checker, call, checkOnlyTemplateArgument(checker, callee), arguments);
  } else if (name.is(Entity::Type) || name.is(Kind::Type)) {
    checkConstructorCall(checker, call, callee, name, arguments);
  } else {
    reportMisuse(checker, callee, name, "a function or type");
  }
  checkUseOfResult(checker, call, callee, mustUse, isStatement);
}

} // namespace wgsld
