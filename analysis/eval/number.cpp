#include "analysis/eval/number.h"

#include "analysis/base/decimal.h"
#include "analysis/base/wording.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

namespace wgsld {
namespace {

constexpr double largestF16 = 65504;

/// WGSL allows either neighbour of a value. Tint takes the one toward zero.
double roundToF16(double value) {
  constexpr int significantBits = 11;
  constexpr int smallestExponent = -24;
  auto single = static_cast<float>(value);
  int exponent = 0;
  std::frexp(single, &exponent);
  int unit = std::max(exponent - significantBits, smallestExponent);
  return std::ldexp(std::trunc(std::ldexp(single, -unit)), unit);
}

std::pair<double, double> rangeOf(TypeKind kind) {
  switch (kind) {
  case TypeKind::I32:
    return {INT32_MIN, INT32_MAX};
  case TypeKind::U32:
    return {0, UINT32_MAX};
  case TypeKind::F32:
    return {-FLT_MAX, FLT_MAX};
  case TypeKind::F16:
    return {-largestF16, largestF16};
  default:
    return {-DBL_MAX, DBL_MAX};
  }
}

[[noreturn]] void overflow(Number left, const char *op, Number right) {
  throw EvaluationError(format("`{0} {1} {2}` does not fit in `{3}`", left.toString(), op,
                               right.toString(), scalarName(left.kind())));
}

/// The result of one floating-point operation, which is done in single precision unless abstract.
Number floatResult(Number left, const char *op, Number right, double exact) {
  bool isSingle = left.kind() != TypeKind::AbstractFloat;
  double rounded = isSingle ? static_cast<float>(exact) : exact;
  if (!isInRange(left.kind(), rounded))
    overflow(left, op, right);
  // WGSL may ignore the sign of zero, and in Tint an operation on a zero keeps it.
  if (rounded == 0 && (!left.asBool() || !right.asBool()))
    return left.asBool() ? right : left;
  return left.like(rounded);
}

/// As WGSL defines it, with each step rounded. `fmod` would be exact.
template <typename Float>
double truncatedRemainder(Float left, Float right) {
  return left - right * std::trunc(left / right);
}

/// Concrete integers wrap, and abstract ones must not overflow.
Number integerResult(Number left, const char *op, Number right,
                     int64_t (*overflows)(int64_t, int64_t, int64_t &)) {
  int64_t wrapped = 0;
  if (overflows(left.asInteger(), right.asInteger(), wrapped) != 0 &&
      left.kind() == TypeKind::AbstractInt)
    overflow(left, op, right);
  return Number::integer(left.kind(), wrapped);
}

void checkDivision(Number left, const char *op, Number right) {
  if (!right.asBool())
    throw EvaluationError("division by zero", 1);
  int64_t lowest = left.kind() == TypeKind::I32 ? INT32_MIN : INT64_MIN;
  if (isInteger(left.kind()) && left.asInteger() == lowest && right.asInteger() == -1)
    overflow(left, op, right);
}

} // namespace

bool isInRange(TypeKind kind, double value) {
  auto [lowest, highest] = rangeOf(kind);
  return value >= lowest && value <= highest;
}

Number Number::integer(TypeKind kind, int64_t value) {
  if (kind == TypeKind::I32)
    return {kind, static_cast<int32_t>(value)};
  return {kind, kind == TypeKind::U32 ? static_cast<uint32_t>(value) : value};
}

void failRange(const std::string &reason, TypeKind kind, double value) {
  // wgpu rounds first, so it takes the usual spelling of the largest `f32`, 3.40282347e38.
  constexpr double roundsToInfinity = 0x1.ffffffp127;
  EvaluationError error(reason);
  error.isBrowserOnly = kind == TypeKind::F32 && std::abs(value) < roundsToInfinity;
  throw error;
}

Number Number::real(TypeKind kind, double value) {
  if (!isInRange(kind, value))
    failRange(std::isnan(value) ? "the result is not a number"
                                : format("the result does not fit in `{0}`", scalarName(kind)),
              kind, value);
  if (kind == TypeKind::F32)
    value = static_cast<float>(value);
  else if (kind == TypeKind::F16)
    value = roundToF16(value);
  return {kind, std::bit_cast<int64_t>(value)};
}

Number Number::convertedTo(TypeKind target) const {
  if (target == kind_)
    return *this;
  if (target == TypeKind::Bool)
    return boolean(asBool());
  if (isInteger(target) && isFloat(kind_)) {
    // Saturates at the last integer that the float's own type can hold.
    auto [lowest, highest] = rangeOf(target);
    if (kind_ == TypeKind::F32)
      highest = std::nextafter(static_cast<float>(highest), 0.0F);
    return integer(target, static_cast<int64_t>(std::clamp(asReal(), lowest, highest)));
  }
  bool mustFit = isFloat(target) || kind_ == TypeKind::AbstractInt;
  if (mustFit && !isInRange(target, asReal()))
    failRange(format("{0} does not fit in `{1}`", toString(), scalarName(target)), target,
              asReal());
  return isFloat(target) ? real(target, asReal()) : integer(target, bits_);
}

std::string Number::toString() const {
  if (kind_ == TypeKind::Bool)
    return asBool() ? "true" : "false";
  if (isInteger(kind_))
    return std::to_string(bits_);
  std::string text = kind_ == TypeKind::AbstractFloat
                         ? shortestDecimal(asReal())
                         : shortestDecimal(static_cast<float>(asReal()));
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

Number operator+(Number left, Number right) {
  return isFloat(left.kind()) ? floatResult(left, "+", right, left.asReal() + right.asReal())
                              : integerResult(left, "+", right, llvm::AddOverflow<int64_t>);
}

Number operator-(Number left, Number right) {
  return isFloat(left.kind()) ? floatResult(left, "-", right, left.asReal() - right.asReal())
                              : integerResult(left, "-", right, llvm::SubOverflow<int64_t>);
}

Number operator*(Number left, Number right) {
  return isFloat(left.kind()) ? floatResult(left, "*", right, left.asReal() * right.asReal())
                              : integerResult(left, "*", right, llvm::MulOverflow<int64_t>);
}

Number operator/(Number left, Number right) {
  checkDivision(left, "/", right);
  return isFloat(left.kind()) ? floatResult(left, "/", right, left.asReal() / right.asReal())
                              : Number::integer(left.kind(), left.asInteger() / right.asInteger());
}

Number operator%(Number left, Number right) {
  checkDivision(left, "%", right);
  if (!isFloat(left.kind()))
    return Number::integer(left.kind(), left.asInteger() % right.asInteger());
  return floatResult(left, "%", right,
                     left.kind() == TypeKind::AbstractFloat
                         ? truncatedRemainder<double>(left.asReal(), right.asReal())
                         : truncatedRemainder<float>(left.asReal(), right.asReal()));
}

Number operator<<(Number value, Number amount) {
  if (value.asInteger() == 0)
    return value;
  if (amount.asInteger() >= 64)
    overflow(value, "<<", amount);
  Number shifted = Number::integer(value.kind(), value.asInteger() << amount.asInteger());
  if ((shifted >> amount) != value)
    overflow(value, "<<", amount);
  return shifted;
}

Number operator>>(Number value, Number amount) {
  return Number::integer(value.kind(),
                         value.asInteger() >> std::min<int64_t>(amount.asInteger(), 63));
}

Number operator-(Number value) {
  if (isFloat(value.kind()))
    return value.like(-1) * value;
  // The most negative integer is its own negation.
  return Number::integer(value.kind(),
                         static_cast<int64_t>(-static_cast<uint64_t>(value.asInteger())));
}

std::partial_ordering operator<=>(Number left, Number right) {
  if (isFloat(left.kind()))
    return left.asReal() <=> right.asReal();
  return left.asInteger() <=> right.asInteger();
}

} // namespace wgsld
