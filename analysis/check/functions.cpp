#include "analysis/base/limits.h"
#include "analysis/check/attributes.h"

namespace wgsld {
namespace {

using enum AttributeKind;

IoAttributes checkIo(Checker &checker, NodeId list, TypeId &type, bool mayBeEntryPoint,
                     llvm::StringRef owner) {
  if (!list)
    return {};
  Attributes attributes =
      mayBeEntryPoint
          ? checkAttributes(checker, list, ioAttributes, owner)
          : checkAttributes(checker, list, {},
                            format("{0} of a function that is not an entry point", owner));
  checkIoAttributes(checker, attributes, type, /*isMember=*/false);
  return attributes.io;
}

IoValue checkParameter(Checker &checker, NodeId parameter, bool mayBeEntryPoint) {
  auto [attributes, name, typeNode] = checker.tree.slots<3>(parameter);
  TypeId type = checkType(checker, typeNode);
  const Type &shape = checker.types[type];
  if (!shape.is(TypeKind::Pointer) && !shape.isHandle() &&
      !requireConstructible(checker, typeNode, type, "in a parameter"))
    type = errorType;
  IoAttributes io = checkIo(checker, attributes, type, mayBeEntryPoint, "a parameter");
  checker.info(parameter).type = type;
  // The rules between inputs cannot count on one that may be missing.
  io.isFaulty |= checker.tree.guardOf(parameter) != checker.tree.guardOf(checker.tree.root);
  if (shape.is(TypeKind::Pointer))
    checker.info(parameter).root = parameter;
  return {parameter, type, io};
}

std::optional<IoValue> checkResult(Checker &checker, const FunctionSyntax &syntax,
                                   bool mayBeEntryPoint) {
  if (!syntax.returnType)
    return std::nullopt;
  TypeId type = checkType(checker, syntax.returnType);
  if (!requireConstructible(checker, syntax.returnType, type, "in a function's result"))
    type = errorType;
  IoAttributes io = checkIo(checker, syntax.returnAttributes, type, mayBeEntryPoint, "the result");
  return IoValue{syntax.returnType, type, io};
}

/// Returns whether the attributes agree on the stage.
bool checkComputeAttributes(Checker &checker, const Attributes &attributes, NodeId name) {
  if (attributes.stage && workgroupStages.contains(*attributes.stage)) {
    if (!attributes.node(WorkgroupSize) && !attributes.io.isFaulty) {
      checker.report(DiagnosticKind::EntryPoint, name, "a {0} shader needs `@workgroup_size`",
                     nameOf(*attributes.stage));
      return false;
    }
    uint32_t width = checker.result.workgroupSize[0];
    if (checker.environment.isPipeline && attributes.subgroupSize &&
        width % *attributes.subgroupSize != 0)
      checker.report(DiagnosticKind::AttributeValue, checker.tree.attributes(checker.tree.root),
                     "the workgroup's width, {0}, must be a multiple of the subgroup size, {1}",
                     width, *attributes.subgroupSize);
    return true;
  }
  for (AttributeKind kind : {WorkgroupSize, SubgroupSize}) {
    if (attributes.node(kind) && !attributes.io.isFaulty) {
      Finding &finding = checker.report(DiagnosticKind::EntryPoint, attributes.node(kind),
                                        "`@{0}` is only for a `@compute` function", nameOf(kind));
      return !attributes.stage && checker.excuse(finding, Difference::StrayAttribute);
    }
  }
  return true;
}

bool hasConditionalParameter(const Tree &tree) {
  return !tree.guards.empty() && llvm::any_of(tree.parts(tree.root), [&](NodeId parameter) {
    return tree.guardOf(parameter) != tree.guardOf(tree.root);
  });
}

} // namespace

void checkFunction(Checker &checker, NodeId declaration) {
  const Tree &tree = checker.tree;
  FunctionSyntax syntax = tree.function(declaration);
  NodeId name = checker.nameOrWhole(declaration);
  Attributes attributes =
      checkAttributes(checker, syntax.attributes,
                      stageAttributes | AttributeSet{WorkgroupSize, SubgroupSize, MustUse,
                                                     AttributeKind::Diagnostic, EarlyDepthTest,
                                                     Payload, IncomingPayload},
                      "a function");
  bool isStageClear = checkComputeAttributes(checker, attributes, name) &&
                      !tree[declaration].damaged && !tree.isDamaged(tree.span(declaration));
  bool mayBeEntryPoint = attributes.stage || attributes.io.isFaulty || !isStageClear;

  // A lost stage attribute shows in every input and output, but is one slip.
  size_t earlier = checker.result.findings.size();
  auto mayHaveIo = [&] { return mayBeEntryPoint || checker.result.findings.size() > earlier; };
  llvm::SmallVector<IoValue, 4> inputs;
  for (NodeId parameter : tree.parts(declaration))
    inputs.push_back(checkParameter(checker, parameter, mayHaveIo()));
  std::optional<IoValue> output = checkResult(checker, syntax, mayHaveIo());

  if (inputs.size() > limits::parameters)
    checker.report(DiagnosticKind::LimitExceeded, name,
                   "`{0}` has more than the limit of {1} parameters", name, limits::parameters);
  if (attributes.node(MustUse) && !output && !tree[declaration].damaged)
    checker.report(DiagnosticKind::AttributePlacement, attributes.node(MustUse),
                   "`@must_use` needs a function that returns a value");
  if (attributes.stage && isStageClear) {
    PipelineRole &role = checker.result.role;
    (llvm::is_contained(eachStage, attributes.stage) ? role.stage : role.wgpuStage) =
        attributes.stage;
    checkEntryPointIo(checker, *attributes.stage, inputs, output);
    checkWgpuStage(checker, attributes, output);
    for (const IoValue &input : inputs)
      checker.result.parameterIo.push_back(input.io);
    if (output)
      checker.result.resultIo = output->io;
  }

  Interface &interface = checker.result.interface;
  if (tree[declaration].damaged) {
    interface.entity = Entity::Broken;
  } else {
    interface = {.entity = Entity::Function,
                 .mustUse = bool(attributes.node(MustUse)),
                 .isEntryPoint = attributes.stage.has_value(),
                 .hasUnknownParameters =
                     tree[syntax.parameters].damaged || hasConditionalParameter(tree),
                 .type = output ? output->type : voidType};
    for (const IoValue &input : inputs)
      interface.parameters.push_back(input.type);
  }
  checker.info(declaration).type = checker.returnType = interface.type;
  checkStatement(checker, syntax.body);
}

} // namespace wgsld
