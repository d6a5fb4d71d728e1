#include "analysis/check/attributes.h"

#include "analysis/check/directives.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSet.h"

namespace wgsld {
namespace {

using enum AttributeKind;
using AttributeArguments = llvm::ArrayRef<NodeId>;

std::pair<size_t, size_t> argumentCounts(AttributeKind kind) {
  if (stageAttributes.contains(kind) && kind != Mesh)
    return {0, 0};
  switch (kind) {
  case Invariant:
  case MustUse:
  case Coherent:
  case Volatile:
  case PerPrimitive:
  case SecondBlendSource:
    return {0, 0};
  case EarlyDepthTest:
    return {0, 1};
  case Builtin:
  case Interpolate:
    return {1, 2};
  case AttributeKind::Diagnostic:
    return {2, 3};
  case WorkgroupSize:
    return {1, 3};
  default:
    return {1, 1};
  }
}

const char *properOwner(AttributeKind kind) {
  switch (kind) {
  case Align:
  case Size:
  case BlendSrc:
  case SecondBlendSource:
    return "a struct member";
  case Binding:
  case Group:
  case Coherent:
  case Volatile:
    return "a module-scope `var`";
  case Id:
    return "an override";
  case AttributeKind::Diagnostic:
    return "a function, or a statement with a block";
  default:
    return ioAttributes.contains(kind) ? "an input or output of an entry point" : "a function";
  }
}

bool checkArgumentCount(Checker &checker, NodeId attribute, AttributeKind kind, size_t given) {
  auto [fewest, most] = argumentCounts(kind);
  if ((given < fewest || given > most) && checker.hasUnknownCount(attribute))
    return false;
  if (most == 0 && checker.tree[attribute].op == TokenKind::LeftParen)
    checker.report(DiagnosticKind::AttributeValue, attribute, "`@{0}` takes no parentheses",
                   nameOf(kind));
  else if (given < fewest || given > most)
    checker.report(DiagnosticKind::AttributeValue, attribute,
                   "`@{0}` takes {1}{2}, but is given {3}", nameOf(kind),
                   fewest == most ? "" : format("{0} to ", fewest), countOf(most, "argument"),
                   given);
  else
    return true;
  return false;
}

std::optional<uint32_t> checkConstInteger(Checker &checker, AttributeKind kind, NodeId argument,
                                          int64_t lowest = 0) {
  llvm::SmallString<32> name({"`@", nameOf(kind), "`"});
  Operand operand = checkValue(checker, argument);
  if (operand.stage != Stage::Const &&
      !requireConst(checker, operand,
                    {DiagnosticKind::OverrideInAttribute, ("give the value of " + name).str()}))
    return std::nullopt;
  return integerAtLeast(checker, operand, lowest, DiagnosticKind::AttributeValue, name);
}

std::optional<uint32_t> powerOfTwo(Checker &checker, AttributeKind kind, NodeId argument,
                                   std::optional<uint32_t> value) {
  if (!value || std::has_single_bit(*value))
    return value;
  checker.report(DiagnosticKind::AttributeValue, argument,
                 "`@{0}` must be a power of two, but is {1}", nameOf(kind), *value);
  return std::nullopt;
}

std::optional<uint32_t> atMost(Checker &checker, AttributeKind kind, NodeId argument,
                               uint32_t highest) {
  std::optional<uint32_t> value = checkConstInteger(checker, kind, argument);
  if (!value || *value <= highest)
    return value;
  checker.report(DiagnosticKind::AttributeValue, argument, "`@{0}` must be at most {1}, but is {2}",
                 nameOf(kind), highest, *value);
  return std::nullopt;
}

std::optional<uint32_t> checkSubgroupSize(Checker &checker, NodeId argument) {
  Operand operand = checkValue(checker, argument);
  if (!requireConstOrOverride(checker, operand, "give the subgroup size"))
    return std::nullopt;
  return powerOfTwo(
      checker, SubgroupSize, argument,
      integerAtLeast(checker, operand, 1, DiagnosticKind::AttributeValue, "`@subgroup_size`"));
}

void checkWorkgroupSize(Checker &checker, NodeId attribute, AttributeArguments arguments) {
  Operands operands;
  TypeId common = scalarType(TypeKind::AbstractInt);
  for (NodeId argument : arguments) {
    const Operand &operand = operands.emplace_back(checkValue(checker, argument));
    if (checker.types.kind(common) == TypeKind::AbstractInt &&
        isInteger(checker.types.kind(operand.type)))
      common = operand.type;
  }
  common = concretize(checker.types, common);

  std::array<uint32_t, 3> &size = checker.result.workgroupSize;
  size = {1, 1, 1};
  uint64_t invocations = 1;
  for (auto [operand, extent] : llvm::zip(operands, size)) {
    bool fits = requireConstOrOverride(checker, operand, "give the workgroup size");
    size_t earlier = checker.result.findings.size();
    if (fits && !convert(checker, operand, common, [] { return "each size of this workgroup"; })) {
      fits = false;
      if (isInteger(checker.types.kind(operand.type)))
        checker.excuseSince(earlier, Difference::MixedWorkgroupSize);
    }
    extent = fits ? integerAtLeast(checker, operand, 1, DiagnosticKind::AttributeValue,
                                   "a workgroup size")
                        .value_or(0)
                  : 0;
    invocations = llvm::SaturatingMultiply<uint64_t>(invocations, std::max(extent, 1U));
  }
  if (invocations > UINT32_MAX)
    checker.report(DiagnosticKind::LimitExceeded, attribute,
                   "this workgroup has more than the limit of {0} invocations", UINT32_MAX);
}

/// Spares the common words a search of the table of differences.
template <typename Enum>
constexpr Enum lastInBrowser{};
template <>
constexpr AttributeKind lastInBrowser<AttributeKind> = WorkgroupSize;
template <>
constexpr BuiltinValue lastInBrowser<BuiltinValue> = BuiltinValue::NumSubgroups;
template <>
constexpr Interpolation lastInBrowser<Interpolation> = Interpolation::Flat;

/// None unless the target understands the word. For wgpu it understands those of every naga.
template <typename Enum>
std::optional<Enum> findWord(Checker &checker, NodeId name, std::optional<WordKind> kind) {
  std::optional<Enum> term = findTerm<Enum>(checker.spelling(name));
  bool isWgpus = term && kind && *term > lastInBrowser<Enum>;
  return isWgpus && checker.environment.conventions.target == Target::Browser ? std::nullopt : term;
}

template <typename Enum>
void suggestWord(Checker &checker, Finding &finding, NodeId name, std::optional<WordKind> kind) {
  llvm::SmallVector<llvm::StringRef> words = allNames<Enum>();
  llvm::erase_if(words, [&](llvm::StringRef word) {
    return kind && !isAccepted(*kind, word, checker.environment.conventions);
  });
  finding.suggest(checker.spelling(name), words);
}

template <typename Enum>
std::optional<Enum> checkTerm(Checker &checker, NodeId name, llvm::StringRef noun,
                              std::optional<WordKind> kind = {}) {
  std::optional<Enum> term = findWord<Enum>(checker, name, kind);
  if (!term)
    suggestWord<Enum>(
        checker,
        checker.report(DiagnosticKind::UnknownEnumerant, name, "`{0}` is not {1}", name, noun),
        name, kind);
  return term;
}

std::optional<BuiltinValue> checkBuiltin(Checker &checker, AttributeArguments arguments) {
  auto value =
      checkTerm<BuiltinValue>(checker, arguments[0], "a builtin value", WordKind::BuiltinValue);
  if (value && arguments.size() > 1 &&
      checkTerm<DepthMode>(checker, arguments[1], "a depth mode") &&
      value != BuiltinValue::FragDepth)
    checker.report(DiagnosticKind::AttributeValue, arguments[1],
                   "only `frag_depth` takes a depth mode");
  return value;
}

std::optional<Interpolation> checkInterpolate(Checker &checker, AttributeArguments arguments,
                                              std::optional<Sampling> &sampling) {
  auto type = checkTerm<Interpolation>(checker, arguments[0], "an interpolation type",
                                       WordKind::Interpolation);
  if (!type || arguments.size() < 2)
    return type;
  sampling = checkTerm<Sampling>(checker, arguments[1], "an interpolation sampling");
  bool isFlat = type == Interpolation::Flat;
  if (sampling && isFlat != (sampling >= Sampling::First))
    checker
        .report(DiagnosticKind::AttributeValue, arguments[1], "`{0}` does not go with `{1}`",
                arguments[1], arguments[0])
        .advise(isFlat ? "use `first` or `either`" : "use `center`, `centroid` or `sample`");
  return type;
}

void checkStage(Checker &checker, NodeId attribute, AttributeKind kind, Attributes &found) {
  if (found.stage)
    checker.report(DiagnosticKind::DuplicateAttribute, attribute,
                   "this function is already a {0} entry point", nameOf(*found.stage));
  else
    found.stage = findTerm<ShaderStage>(nameOf(kind));
}

/// For the argument of `@mesh`, `@payload` or `@incoming_payload`.
void checkNamedVariable(Checker &checker, AttributeKind kind, NodeId argument, AddressSpace space) {
  const Type &type = checker.types[checkExpression(checker, argument).type];
  bool isVariable =
      checker.tree.kind(argument) == NodeKind::Identifier && type.is(TypeKind::Reference);
  // For `@incoming_payload`, naga takes either kind of payload.
  bool fits = type.space == space || type.space == AddressSpace::Unknown ||
              (kind == IncomingPayload && type.space == AddressSpace::RayPayload);
  if (!type.has(Trait::Error) && (!isVariable || !fits))
    checker.report(DiagnosticKind::AttributeValue, argument,
                   "`@{0}` needs the name of a `var<{1}>`", nameOf(kind), nameOf(space));
}

/// Returns whether naga ignores the attribute there.
bool reportStray(Checker &checker, NodeId list, NodeId attribute, AttributeKind kind,
                 llvm::StringRef owner) {
  constexpr AttributeSet ignored =
      stageAttributes | AttributeSet{Id, WorkgroupSize, EarlyDepthTest, Coherent, Volatile};
  Finding &finding = checker
                         .report(DiagnosticKind::AttributePlacement, attribute,
                                 "`@{0}` cannot be on {1}", nameOf(kind), owner)
                         .advise(format("it belongs on {0}", properOwner(kind)));
  return ignored.contains(kind) && list == checker.tree.attributes(checker.tree.root) &&
         checker.excuse(finding, Difference::StrayAttribute);
}

/// Returns whether the attribute's meaning is known.
bool checkArguments(Checker &checker, NodeId attribute, AttributeKind kind,
                    AttributeArguments arguments, Attributes &found) {
  auto keep = [](auto &field, auto value) { return (field = value).has_value(); };
  switch (kind) {
  case Align:
    return keep(found.alignment, powerOfTwo(checker, kind, arguments[0],
                                            checkConstInteger(checker, kind, arguments[0], 1)));
  case Size:
    return keep(found.size, checkConstInteger(checker, kind, arguments[0], 1));
  case Group:
    return keep(found.group, checkConstInteger(checker, kind, arguments[0]));
  case Binding:
    return keep(found.binding, checkConstInteger(checker, kind, arguments[0]));
  case Location:
    return keep(found.io.location, checkConstInteger(checker, kind, arguments[0]));
  case Id:
    return keep(found.id, atMost(checker, kind, arguments[0], UINT16_MAX));
  case BlendSrc:
    checker.requireExtension(Extension::DualSourceBlending, attribute);
    return keep(found.io.blendSource, atMost(checker, kind, arguments[0], 1));
  case Builtin:
    return keep(found.io.builtin, checkBuiltin(checker, arguments));
  case Interpolate:
    return keep(found.io.interpolation, checkInterpolate(checker, arguments, found.io.sampling));
  case SubgroupSize:
    checker.requireExtension(Extension::SubgroupSizeControl, attribute);
    found.subgroupSize = checkSubgroupSize(checker, arguments[0]);
    return true;
  case WorkgroupSize:
    checkWorkgroupSize(checker, attribute, arguments);
    return true;
  case AttributeKind::Diagnostic:
    checkFilter(checker, attribute);
    return true;
  case Payload:
    checkNamedVariable(checker, kind, arguments[0], AddressSpace::TaskPayload);
    return true;
  case IncomingPayload:
    checkNamedVariable(checker, kind, arguments[0], AddressSpace::IncomingRayPayload);
    return true;
  case SecondBlendSource:
    return false;
  case Mesh:
    checkNamedVariable(checker, kind, arguments[0], AddressSpace::Workgroup);
    [[fallthrough]];
  default:
    if (stageAttributes.contains(kind))
      checkStage(checker, attribute, kind, found);
    return true;
  }
}

} // namespace

Attributes checkAttributes(Checker &checker, NodeId list, AttributeSet allowed,
                           llvm::StringRef owner) {
  Attributes found;
  if (!list)
    return found;
  llvm::StringSet<> filteredRules;
  // Attributes go astray together, when the declaration that they were meant for is lost.
  bool hasStray = false;
  for (NodeId attribute : checker.tree.children(list)) {
    NodeList parts = checker.tree.children(attribute);
    bool isUnderstood = false;
    if (parts.empty() || checker.tree.kind(parts[0]) != NodeKind::Name) {
      found.io.isFaulty = true;
      continue;
    }
    auto kind = findWord<AttributeKind>(checker, parts[0], WordKind::Attribute);
    if (!kind) {
      suggestWord<AttributeKind>(checker,
                                 checker.report(DiagnosticKind::UnknownAttribute, parts[0],
                                                "`@{0}` is not an attribute", parts[0]),
                                 parts[0], WordKind::Attribute);
    } else if (!allowed.contains(*kind)) {
      isUnderstood = !hasStray && reportStray(checker, list, attribute, *kind, owner);
      hasStray = !isUnderstood;
    } else if (kind == AttributeKind::Diagnostic
                   ? !filteredRules.insert(filterWords(checker, attribute).rule).second
                   : bool(found.node(*kind))) {
      if (!std::exchange(hasStray, true))
        checker.report(DiagnosticKind::DuplicateAttribute, attribute, "`@{0}` is given twice{1}",
                       parts[0], kind == AttributeKind::Diagnostic ? " for one rule" : "");
    } else {
      found.setNode(*kind, attribute);
      isUnderstood =
          checkArgumentCount(checker, attribute, *kind, parts.size() - 1) &&
          checkArguments(checker, attribute, *kind, AttributeArguments(parts).drop_front(), found);
    }
    found.io.isFaulty |= !isUnderstood;
  }
  return found;
}

NodeId findAttribute(Source source, NodeId owner, llvm::StringRef name) {
  for (NodeId attribute : source.tree.children(source.tree.attributes(owner))) {
    NodeList parts = source.tree.children(attribute);
    if (!parts.empty() && source.spelling(parts[0]) == name)
      return attribute;
  }
  return {};
}

} // namespace wgsld
