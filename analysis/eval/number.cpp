#include "analysis/eval/number.h"

#include "analysis/base/decimal.h"
#include "analysis/base/differences.h"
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
  case TypeKind::I16:
    return {INT16_MIN, INT16_MAX};
  case TypeKind::U16:
    return {0, UINT16_MAX};
  case TypeKind::I64:
    return {-0x1p63, 0x1p63};
  case TypeKind::U64:
    return {0, 0x1p64};
  case TypeKind::F32:
    return {-FLT_MAX, FLT_MAX};
  case TypeKind::F16:
    return {-largestF16, largestF16};
  default:
    return {-DBL_MAX, DBL_MAX};
  }
}

[[noreturn]] void overflow(Number left, const char *op, Number right) {
  failRange(format("`{0} {1} {2}` does not fit in `{3}`", left.toString(), op, right.toString(),
                   scalarName(left.kind())),
            left.kind(), INFINITY);
}

uint64_t unsignedBits(Number number) { return static_cast<uint64_t>(number.bits()); }

/// Saturates at the last integer that the float's own type can hold.
Number truncateToInteger(Number value, TypeKind target) {
  auto [lowest, highest] = rangeOf(target);
  if (value.kind() == TypeKind::F32 && bitWidth(target) >= 32)
    highest = std::nextafter(static_cast<float>(highest), 0.0F);
  else if (bitWidth(target) == 64)
    highest = std::nextafter(highest, 0.0);
  double clamped = std::clamp(value.asReal(), lowest, highest);
  return Number::integer(target, clamped < 0
                                     ? static_cast<int64_t>(clamped)
                                     : static_cast<int64_t>(static_cast<uint64_t>(clamped)));
}

/// The result of one floating-point operation, which is done in single precision or better.
Number floatResult(Number left, const char *op, Number right, double exact) {
  bool isSingle = bitWidth(left.kind()) < 64;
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
  if (isInteger(left.kind()) && left.isNegative() && left.asInteger() == lowest &&
      right.asInteger() == -1)
    overflow(left, op, right);
}

} // namespace

bool isInRange(TypeKind kind, double value) {
  auto [lowest, highest] = rangeOf(kind);
  return value >= lowest && value <= highest;
}

Number Number::integer(TypeKind kind, int64_t value) {
  unsigned width = bitWidth(kind);
  if (isUnsigned(kind))
    return {kind, static_cast<int64_t>(value & llvm::maskTrailingOnes<uint64_t>(width))};
  return {kind, llvm::SignExtend64(value, width)};
}

void failRange(const std::string &reason, TypeKind kind, double value) {
  constexpr double roundsToInfinity = 0x1.ffffffp127;
  EvaluationError error(reason);
  if (kind == TypeKind::F32 && std::abs(value) < roundsToInfinity)
    error.excuse = Difference::RoundedLimit;
  else if (kind == TypeKind::F16 && !std::isfinite(value))
    error.excuse = Difference::InfiniteHalf;
  else if (kind == TypeKind::I16 || kind == TypeKind::U16)
    error.excuse = Difference::WrappedShort;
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
  if (isInteger(target) && isFloat(kind_))
    return truncateToInteger(*this, target);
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
    return kind_ == TypeKind::U64 ? std::to_string(unsignedBits(*this)) : std::to_string(bits_);
  std::string text = bitWidth(kind_) == 64 ? shortestDecimal(asReal())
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
  if (left.kind() == TypeKind::U64)
    return Number::integer(left.kind(),
                           static_cast<int64_t>(unsignedBits(left) / unsignedBits(right)));
  return isFloat(left.kind()) ? floatResult(left, "/", right, left.asReal() / right.asReal())
                              : Number::integer(left.kind(), left.asInteger() / right.asInteger());
}

Number operator%(Number left, Number right) {
  checkDivision(left, "%", right);
  if (left.kind() == TypeKind::U64)
    return left - left / right * right;
  if (!isFloat(left.kind()))
    return Number::integer(left.kind(), left.asInteger() % right.asInteger());
  return floatResult(left, "%", right,
                     bitWidth(left.kind()) == 64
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
  int64_t places = std::min<int64_t>(amount.asInteger(), 63);
  return Number::integer(value.kind(), value.isNegative()
                                           ? value.asInteger() >> places
                                           : static_cast<int64_t>(unsignedBits(value) >> places));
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
  if (left.kind() == TypeKind::U64)
    return unsignedBits(left) <=> unsignedBits(right);
  return left.asInteger() <=> right.asInteger();
}

} // namespace wgsld
