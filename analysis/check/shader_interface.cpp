// The inputs and outputs of entry points (WGSL § Inter-stage Input and Output Interface).

#include "analysis/check/attributes.h"

#include "llvm/ADT/DenseMap.h"

namespace wgsld {
namespace {

constexpr DiagnosticKind invalidIo = DiagnosticKind::ShaderIo;

llvm::StringRef typeOfBuiltin(const Checker &checker, BuiltinValue value) {
  bool isSigned = value == BuiltinValue::ViewIndex && checker.nagaHas(Difference::SignedViewIndex);
  return isSigned ? "i32" : rulesOf(value).type;
}

bool hasBuiltinType(const Checker &checker, TypeId id, BuiltinValue value) {
  constexpr uint32_t mostClipDistances = 8;
  const Type &type = checker.types[id];
  switch (value) {
  case BuiltinValue::ClipDistances:
    return type.is(TypeKind::Array) && type.element == f32Type && type.extent == Extent::Fixed &&
           type.count <= mostClipDistances;
  case BuiltinValue::Vertices:
  case BuiltinValue::Primitives:
    return type.is(TypeKind::Array);
  default:
    return checker.types.name(id) == typeOfBuiltin(checker, value);
  }
}

std::optional<std::string> findTypeFault(const Checker &checker, TypeId type,
                                         const IoAttributes &io) {
  const Type &shape = checker.types[type];
  bool isPerVertex = io.interpolation == Interpolation::PerVertex;
  if (io.builtin && !hasBuiltinType(checker, type, *io.builtin))
    return checker.say("`@builtin({0})` must be `{1}`, not `{2}`", nameOf(*io.builtin),
                       typeOfBuiltin(checker, *io.builtin), type);
  if (isPerVertex && (!shape.is(TypeKind::Array) || shape.count != 3))
    return checker.say("`per_vertex` needs an array of 3, not `{0}`", type);
  if (io.location && !isPerVertex && (shape.kind > TypeKind::Vector || shape.has(Trait::Bool)))
    return checker.say("a `@location` holds a numeric scalar or vector, not `{0}`", type);
  return std::nullopt;
}

bool isIntegral(const TypeStore &types, TypeId type) {
  return isInteger(types.kind(types.scalarOf(type)));
}

/// Checks the values that flow one way through an entry point.
class Direction {
public:
  Direction(Checker &checker, ShaderStage stage, bool isInput)
      : checker_(checker), stage_(stage), isInput_(isInput) {}

  void add(const IoValue &value) {
    const TypeStore &types = checker_.types;
    Span place = checker_.tree.span(value.node);
    if (types.kind(value.type) != TypeKind::Struct || value.io.builtin || value.io.location ||
        value.io.isFaulty) {
      addLeaf(place, value.type, value.io);
      return;
    }
    const StructType &structure = types.structOf(value.type);
    isUncertain_ |= structure.isIncomplete;
    for (auto [index, member] : llvm::enumerate(structure.members)) {
      size_t earlier = checker_.result.findings.size();
      addLeaf({structure.name, index}, member.type, member.io);
      if (checker_.result.findings.size() > earlier) {
        checker_.result.findings.back().note(
            place, checker_.say("`{0}` is a {1} here", value.type, role()));
      }
      if (checker_.hasErrorSince(earlier))
        return;
    }
  }

  bool mayHavePosition() const {
    return isUncertain_ || builtins_.contains(BuiltinValue::Position);
  }

private:
  bool getsLocationFromLibrary() const {
    return stage_ == ShaderStage::Vertex && isInput_ &&
           checker_.environment.conventions.bindsAutomatically;
  }

  std::string role() const {
    return format("{0} {1}", nameOf(stage_), isInput_ ? "input" : "output");
  }

  template <typename... Arguments>
  Finding &report(Anchor place, const char *pattern, const Arguments &...arguments) {
    isUncertain_ = true;
    return checker_.report(invalidIo, place, pattern, arguments...);
  }

  /// Returns whether naga rejects the type only now that an entry point uses it.
  bool checkTypeLate(Anchor place, TypeId type, const IoAttributes &io) {
    if (!checker_.nagaHas(Difference::UnusedIoStruct))
      return false;
    std::optional<std::string> fault = findTypeFault(checker_, type, io);
    if (fault)
      report(place, "{0}", *fault);
    return fault.has_value();
  }

  void addLeaf(Anchor place, TypeId type, const IoAttributes &io) {
    if (io.isFaulty || checker_.isUnknown(type) || checkTypeLate(place, type, io))
      isUncertain_ = true;
    else if (io.builtin && io.location)
      report(place, "a {0} cannot have both `@builtin` and `@location`", role());
    else if (io.builtin)
      addBuiltin(place, *io.builtin);
    else if (io.location)
      addLocation(place, type, io);
    else if (checker_.types.kind(type) == TypeKind::Struct)
      report(place, "a struct cannot be nested in a {0}", role());
    else if (getsLocationFromLibrary())
      return;
    else if (stage_ == ShaderStage::Compute)
      report(place,
             isInput_ ? "a compute input needs `@builtin`" : "a compute shader returns nothing");
    else
      report(place, "a {0} needs `@location` or `@builtin`", role());
  }

  void addBuiltin(Anchor place, BuiltinValue value) {
    const BuiltinValueRules &rules = rulesOf(value);
    if (!(isInput_ ? rules.inputOf : rules.outputOf).contains(stage_))
      report(place, "`@builtin({0})` cannot be a {1}", nameOf(value), role())
          .advise("it is " + describeRoles(value));
    else if (builtins_.contains(value))
      report(place, "`@builtin({0})` is already a {1}", nameOf(value), role());
    builtins_.insert(value);
  }

  void addLocation(Anchor place, TypeId type, const IoAttributes &io) {
    bool isInterpolated = stage_ == (isInput_ ? ShaderStage::Fragment : ShaderStage::Vertex);
    bool isColour = stage_ == ShaderStage::Fragment && !isInput_;
    auto [earlier, isNew] =
        locations_.try_emplace(uint64_t{*io.location} * 2 + io.blendSource.value_or(0), place);
    if (stage_ == ShaderStage::Compute)
      checker_.excuse(report(place, "a compute shader has no `@location` inputs or outputs"),
                      Difference::LocationInAnyStage);
    else if (io.blendSource && !isColour)
      report(place, "`@blend_src` is only for fragment outputs, but this is a {0}", role());
    else if (!isNew)
      report(place, "`@location({0})` is already a {1}", *io.location, role())
          .note(earlier->second, "it is first used here");
    else if (isInterpolated && !io.interpolation && isIntegral(checker_.types, type))
      reportMissingFlat(place);
  }

  void reportMissingFlat(Anchor place) {
    Finding &finding = checker_.report(
        invalidIo, place, "integers cannot be interpolated, so this {0} needs `@interpolate(flat)`",
        role());
    finding.advise("add `@interpolate(flat)`").missingPrefix = "@interpolate(flat) ";
    isUncertain_ |= !checker_.excuse(finding, Difference::ImplicitFlat);
  }

  Checker &checker_;
  ShaderStage stage_;
  bool isInput_;
  /// Something has been reported, and may have been meant as the position.
  bool isUncertain_ = false;
  EnumSet<BuiltinValue, uint64_t> builtins_;
  llvm::SmallDenseMap<uint64_t, Anchor> locations_;
};

/// Returns whether the members that have a location are a proper pair of blend sources.
bool checkBlendSources(Checker &checker, llvm::ArrayRef<NodeId> nodes,
                       llvm::ArrayRef<Member> members) {
  std::array<const Member *, 2> sources{};
  NodeId last;
  for (auto [node, member] : llvm::zip(nodes, members)) {
    if (!member.io.location)
      continue;
    last = node;
    const char *fault = nullptr;
    if (!member.io.blendSource)
      fault = "beside `@blend_src`, no other member can have a `@location`";
    else if (member.io.location != 0)
      fault = "`@blend_src` needs `@location(0)`";
    else if (std::exchange(sources[*member.io.blendSource], &member) != nullptr)
      fault = "an earlier member has the same `@blend_src`";
    else if (const Member *other = sources[1 - *member.io.blendSource];
             other != nullptr && other->type != member.type)
      fault = "both `@blend_src` members must have the same type";
    if (fault != nullptr) {
      checker.report(invalidIo, node, fault);
      return false;
    }
  }
  if (sources[0] != nullptr && sources[1] != nullptr)
    return true;
  checker.report(invalidIo, last, "this struct also needs a member with `@blend_src({0})`",
                 sources[0] == nullptr ? 0 : 1);
  return false;
}

} // namespace

void checkIoAttributes(Checker &checker, Attributes &attributes, TypeId &type, bool isMember) {
  using enum AttributeKind;
  IoAttributes &io = attributes.io;
  if (io.isFaulty || checker.isUnknown(type))
    return;
  if (io.builtin && rulesOf(*io.builtin).extension)
    checker.requireExtension(*rulesOf(*io.builtin).extension, attributes.node(Builtin));

  if (std::optional<std::string> fault = findTypeFault(checker, type, io)) {
    bool isBuiltin = io.builtin && !hasBuiltinType(checker, type, *io.builtin);
    Finding &finding =
        checker.report(invalidIo, attributes.node(isBuiltin ? Builtin : Location), "{0}", *fault)
            .advise(isBuiltin && io.builtin == BuiltinValue::ClipDistances ? "`N` is at most 8"
                                                                           : "");
    if (isMember && checker.excuse(finding, Difference::UnusedIoStruct))
      return;
    type = errorType;
  } else if (io.interpolation && !io.location)
    checker.report(invalidIo, attributes.node(Interpolate), "`@interpolate` needs a `@location`");
  else if (io.blendSource && !io.location)
    checker.report(invalidIo, attributes.node(BlendSrc), "`@blend_src` needs `@location(0)`");
  else if (io.interpolation && io.interpolation < Interpolation::Flat &&
           isIntegral(checker.types, type))
    checker.report(invalidIo, attributes.node(Interpolate),
                   "integers cannot be interpolated, so `{0}` needs `@interpolate(flat)`", type);
  else if (attributes.node(Invariant) && io.builtin != BuiltinValue::Position)
    checker.report(invalidIo, attributes.node(Invariant),
                   "`@invariant` is only for `@builtin(position)`");
  else
    return;
  io.isFaulty = true;
}

void checkMemberLocations(Checker &checker, llvm::ArrayRef<NodeId> nodes,
                          llvm::MutableArrayRef<Member> members) {
  if (llvm::any_of(members,
                   [](const Member &member) { return member.io.blendSource.has_value(); })) {
    if (llvm::any_of(members, [](const Member &member) { return member.io.isFaulty; }) ||
        !checkBlendSources(checker, nodes, members))
      for (Member &member : members)
        member.io.isFaulty = true;
    return;
  }
  llvm::DenseMap<uint64_t, NodeId> users;
  for (auto [node, member] : llvm::zip(nodes, members)) {
    if (!member.io.location || !member.guard.isAlways())
      continue;
    if (auto [first, isNew] = users.try_emplace(*member.io.location, node); !isNew) {
      Finding &finding =
          checker
              .report(invalidIo, node, "`@location({0})` is already used in this struct",
                      *member.io.location)
              .note(checker.tree.span(first->second), "it is first used here");
      member.io.isFaulty |= !checker.excuse(finding, Difference::UnusedIoStruct);
    }
  }
}

void checkEntryPointIo(Checker &checker, ShaderStage stage, llvm::ArrayRef<IoValue> inputs,
                       std::optional<IoValue> output) {
  Direction in(checker, stage, /*isInput=*/true);
  for (const IoValue &input : inputs)
    in.add(input);
  Direction out(checker, stage, /*isInput=*/false);
  if (output)
    out.add(*output);
  if (stage == ShaderStage::Vertex && !out.mayHavePosition())
    checker.report(invalidIo, checker.nameOrWhole(checker.tree.root),
                   "a vertex shader must return `@builtin(position)`");
}

} // namespace wgsld
