#include "analysis/builtins/overload.h"

#include "analysis/types/conversion.h"

#include "llvm/ADT/STLExtras.h"

#include <array>

namespace wgsld {
namespace {

using Shape = Pattern::Shape;

bool isNumericValue(const Pattern &pattern) {
  return pattern.shape >= Shape::Scalar && pattern.shape <= Shape::Matrix && pattern.spaces.empty();
}

/// Matches the arguments of one call against one signature, narrowing its variables as it goes.
class Matcher {
public:
  Matcher(TypeStore &types, const Signature &signature, const CallTypes &call)
      : types_(&types), templateArgument_(call.templateArgument),
        excluded_(call.isConst ? ScalarSet()
                               : ScalarSet{TypeKind::AbstractInt, TypeKind::AbstractFloat}),
        candidates_(signature.scalars - excluded_) {}

  /// After a mismatch the variables are unreliable.
  bool match(const Pattern &pattern, TypeId argument) {
    const Type *type = &(*types_)[argument];
    if (!pattern.spaces.empty()) {
      if (!type->is(TypeKind::Pointer) || !pattern.spaces.contains(type->space) ||
          !pattern.accesses.contains(type->access))
        return false;
      pointer_ = argument;
      argument = type->element;
      type = &(*types_)[argument];
    }
    if (pattern.isAtomic)
      return type->is(TypeKind::Atomic) && matchShape(pattern, type->element);
    return matchShape(pattern, argument);
  }

  /// The type of a parameter, or with no `argument` of the result.
  TypeId instantiate(const Pattern &pattern, TypeId argument = {}) const {
    if (argument && !isNumericValue(pattern))
      return argument;
    switch (pattern.shape) {
    case Shape::Nothing:
      return voidType;
    case Shape::AnyConstructible:
    case Shape::CooperativeMatrix:
      return constructible_;
    case Shape::Triangle:
      return types_->array(types_->vector(3, f32Type), 3);
    case Shape::RayIntersection:
      return types_->rayStruct(RayStruct::Intersection);
    case Shape::TemplateArgument:
      if (pattern.spaces.empty())
        return templateArgument_;
      return types_->pointer((*types_)[pointer_].space, templateArgument_,
                             (*types_)[pointer_].access);
    default:
      break;
    }
    ScalarSet scalars = candidates_;
    if (!pattern.scalars.empty())
      scalars = argument ? reachable(pattern.scalars, types_->scalarOf(argument)) : pattern.scalars;
    TypeId scalar = scalarType(scalars.first());
    if (pattern.shape == Shape::Matrix)
      return types_->matrix(sizeOf(pattern.width), sizeOf(pattern.rows), scalar);
    TypeId value = types_->vector(sizeOf(pattern.width), scalar);
    return pattern.shape == Shape::ResultStruct ? types_->resultStruct(pattern.origin, value)
                                                : value;
  }

  /// The single type that a pattern has been narrowed to, or none.
  TypeId narrowed(const Pattern &pattern) const {
    ScalarSet scalars = pattern.scalars.empty() ? candidates_ : pattern.scalars;
    bool isOneType = isNumericValue(pattern) && !scalars.empty() &&
                     scalars == ScalarSet{scalars.first()} && sizeOf(pattern.width) != 0 &&
                     sizeOf(pattern.rows) != 0;
    return isOneType ? instantiate(pattern) : TypeId();
  }

private:
  uint32_t sizeOf(uint8_t size) const { return sizes_[size]; }

  bool matchSize(uint8_t size, uint32_t actual) {
    if (sizeOf(size) == 0)
      sizes_[size] = actual;
    return sizeOf(size) == actual;
  }

  ScalarSet reachable(ScalarSet allowed, TypeId scalar) const {
    return (allowed - excluded_) & conversionTargets(types_->kind(scalar));
  }

  bool matchScalar(const Pattern &pattern, TypeId scalar) {
    if (!pattern.scalars.empty())
      return !reachable(pattern.scalars, scalar).empty();
    candidates_ = reachable(candidates_, scalar);
    return !candidates_.empty();
  }

  bool matchShape(const Pattern &pattern, TypeId argument) {
    const Type &type = (*types_)[argument];
    switch (pattern.shape) {
    case Shape::Scalar:
      return matchScalar(pattern, argument);
    case Shape::Vector:
      return type.is(TypeKind::Vector) && matchSize(pattern.width, type.count) &&
             matchScalar(pattern, type.element);
    case Shape::Matrix:
      return type.is(TypeKind::Matrix) && matchSize(pattern.width, type.count) &&
             matchSize(pattern.rows, (*types_)[type.element].count) &&
             matchScalar(pattern, types_->scalarOf(argument));
    case Shape::Texture:
      return type.is(TypeKind::Texture) && pattern.textures.contains(type.texture) &&
             (pattern.accesses.empty() || pattern.accesses.contains(type.access)) &&
             matchScalar(pattern, type.element);
    case Shape::Sampler:
      return type.is(TypeKind::Sampler);
    case Shape::ComparisonSampler:
      return type.is(TypeKind::ComparisonSampler);
    case Shape::RuntimeArray:
      return type.is(TypeKind::Array) && type.extent == Extent::Runtime;
    case Shape::Buffer:
      return type.is(TypeKind::Buffer);
    case Shape::RayQuery:
      return type.is(TypeKind::RayQuery);
    case Shape::AccelerationStructure:
      return type.is(TypeKind::AccelerationStructure);
    case Shape::RayDescription:
      return argument == types_->rayStruct(RayStruct::Description);
    case Shape::CooperativeMatrix:
      constructible_ = argument;
      return type.is(TypeKind::CooperativeMatrix) &&
             (pattern.roles.empty() || pattern.roles.contains(type.role));
    case Shape::AnyConstructible:
      constructible_ = argument;
      return type.isConstructible();
    default:
      return false;
    }
  }

  TypeStore *types_;
  TypeId templateArgument_;
  ScalarSet excluded_;
  /// What `T` can still be.
  ScalarSet candidates_;
  /// A variable is 0 until it is known.
  std::array<uint8_t, sizeNames.size()> sizes_{0, 1, 2, 3, 4};
  TypeId constructible_;
  TypeId pointer_;
};

/// Whether an argument is at least the right sort of thing, such as a vector of another scalar.
bool hasSimilarShape(const Pattern &pattern, const Type &type) {
  return (pattern.shape == Shape::Scalar && isScalar(type.kind)) ||
         (pattern.shape == Shape::Vector && type.is(TypeKind::Vector)) ||
         (pattern.shape == Shape::Matrix && type.is(TypeKind::Matrix));
}

/// `matcher` has seen the arguments that fit as they are.
bool fitsWhenSpread(TypeStore &types, const Signature &signature, const CallTypes &call,
                    Matcher matcher) {
  if (signature.parameters.size() != call.arguments.size())
    return false;
  for (auto [parameter, argument] : llvm::zip(signature.parameters, call.arguments)) {
    TypeId wanted = matcher.narrowed(parameter.pattern);
    bool spreads = wanted && types[wanted].is(TypeKind::Vector) &&
                   !types[wanted].has(Trait::Abstract) && isScalar(types.kind(argument)) &&
                   commonType(types, argument, types[wanted].element) == types[wanted].element;
    if (!spreads && !matcher.match(parameter.pattern, argument))
      return false;
  }
  return true;
}

} // namespace

std::optional<Overload> resolveOverload(TypeStore &types, const BuiltinFunction &function,
                                        const CallTypes &call) {
  // No two overloads of a builtin accept the same shapes, except where the table lists the better
  // one first. Within one, the order of `TypeKind` is that of the conversion ranks.
  for (const Signature &signature : function.signatures) {
    size_t count = call.arguments.size();
    if (signature.parameters.size() != count)
      continue;
    Matcher matcher(types, signature, call);
    size_t matched = 0;
    while (matched < count &&
           matcher.match(signature.parameters[matched].pattern, call.arguments[matched]))
      ++matched;
    if (matched < count)
      continue;
    Overload overload{.signature = &signature, .result = matcher.instantiate(signature.result)};
    for (size_t i = 0; i < count; ++i) {
      TypeId given = call.arguments[i]; // Only an abstract type can match by conversion.
      overload.parameters.push_back(
          types[given].has(Trait::Abstract)
              ? matcher.instantiate(signature.parameters[i].pattern, given)
              : given);
    }
    return overload;
  }
  return std::nullopt;
}

std::vector<NearMiss> rankOverloads(TypeStore &types, const BuiltinFunction &function,
                                    const CallTypes &call) {
  std::vector<std::pair<size_t, NearMiss>> scored;
  for (const Signature &signature : function.signatures) {
    size_t shared = std::min(signature.parameters.size(), call.arguments.size());
    size_t penalty = 5 * (std::max(signature.parameters.size(), call.arguments.size()) - shared);
    NearMiss miss{.signature = &signature};
    Matcher matcher(types, signature, call);
    for (unsigned i = 0; i < shared; ++i) {
      const Pattern &pattern = signature.parameters[i].pattern;
      Matcher attempt = matcher;
      if (attempt.match(pattern, call.arguments[i])) {
        matcher = attempt;
        continue;
      }
      miss.argument = miss.argument.value_or(i);
      // The texture says most about which overload was meant, and earlier arguments more than
      // later.
      penalty += pattern.shape == Shape::Texture ? 16 : 4;
      penalty += (i == 0) - hasSimilarShape(pattern, types[call.arguments[i]]);
    }
    if (miss.argument) {
      const Parameter &parameter = signature.parameters[*miss.argument];
      TypeId expected = matcher.narrowed(parameter.pattern);
      miss.expected = expected ? types.name(expected) : signature.spell(parameter.type);
      miss.needsOnlySpreading = expected && fitsWhenSpread(types, signature, call, matcher);
    }
    scored.emplace_back(miss.needsOnlySpreading ? 0 : penalty, std::move(miss));
  }
  llvm::stable_sort(scored, llvm::less_first());
  std::vector<NearMiss> ranked;
  ranked.reserve(scored.size());
  for (auto &[penalty, miss] : scored)
    ranked.push_back(std::move(miss));
  return ranked;
}

} // namespace wgsld
