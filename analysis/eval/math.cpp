#include "analysis/base/differences.h"
#include "analysis/base/wording.h"
#include "analysis/eval/functions.h"

#include <cmath>
#include <numbers>

namespace wgsld::eval {
namespace {

void requireDomain(bool holds, const char *function, const char *domain, Number x) {
  if (holds)
    return;
  EvaluationError error(
      format("`{0}` needs a value {1}, but this is {2}", function, domain, x.toString()), 0);
  if (x.kind() == TypeKind::F16 && llvm::StringRef(function) != "sqrt")
    error.excuse = Difference::InfiniteHalf;
  throw EvaluationError(error);
}

/// Applies a function of the C library in the precision of `x`. For `f16` that is single.
template <typename Function, typename... Numbers>
Number inPrecision(Function function, Number x, Numbers... more) {
  if (bitWidth(x.kind()) == 64)
    return x.like(function(x.asReal(), more.asReal()...));
  return x.like(function(static_cast<float>(x.asReal()), static_cast<float>(more.asReal())...));
}

} // namespace

#define LIBM(function, ...)                                                                        \
  inPrecision([](auto... in) { return std::function(in...); }, __VA_ARGS__)

Number asinh(Number x) { return LIBM(asinh, x); }
Number atan(Number x) { return LIBM(atan, x); }
Number atan2(Number y, Number x) { return LIBM(atan2, y, x); }
Number ceil(Number x) { return LIBM(ceil, x); }
Number cos(Number x) { return LIBM(cos, x); }
Number cosh(Number x) { return LIBM(cosh, x); }
Number exp(Number x) { return LIBM(exp, x); }
Number exp2(Number x) { return LIBM(exp2, x); }
Number floor(Number x) { return LIBM(floor, x); }
Number round(Number x) { return LIBM(nearbyint, x); }
Number sin(Number x) { return LIBM(sin, x); }
Number sinh(Number x) { return LIBM(sinh, x); }
Number tan(Number x) { return LIBM(tan, x); }
Number tanh(Number x) { return LIBM(tanh, x); }
Number trunc(Number x) { return LIBM(trunc, x); }

Number acos(Number x) {
  requireDomain(std::abs(x.asReal()) <= 1, "acos", "from -1 to 1", x);
  return LIBM(acos, x);
}

Number asin(Number x) {
  requireDomain(std::abs(x.asReal()) <= 1, "asin", "from -1 to 1", x);
  return LIBM(asin, x);
}

Number acosh(Number x) {
  requireDomain(x.asReal() >= 1, "acosh", "of at least 1", x);
  return LIBM(acosh, x);
}

Number atanh(Number x) {
  requireDomain(std::abs(x.asReal()) < 1, "atanh", "strictly between -1 and 1", x);
  return LIBM(atanh, x);
}

Number log(Number x) {
  requireDomain(x.asReal() > 0, "log", "above 0", x);
  return LIBM(log, x);
}

Number log2(Number x) {
  requireDomain(x.asReal() > 0, "log2", "above 0", x);
  return LIBM(log2, x);
}

Number sqrt(Number x) {
  requireDomain(x.asReal() >= 0, "sqrt", "of at least 0", x);
  return LIBM(sqrt, x);
}

Number inverseSqrt(Number x) {
  requireDomain(x.asReal() > 0, "inverseSqrt", "above 0", x);
  return x.like(1) / sqrt(x);
}

Number pow(Number base, Number exponent) {
  if (base.isNegative() || (base.asReal() == 0 && exponent.asReal() <= 0)) {
    EvaluationError error =
        base.isNegative()
            ? EvaluationError(
                  format("`pow` needs a value of at least 0 as its base, but this is {0}",
                         base.toString()),
                  0)
            : EvaluationError(format("0 to the power of {0} is undefined", exponent.toString()));
    if (std::isfinite(std::pow(base.asReal(), exponent.asReal())))
      error.excuse = Difference::WholePower;
    throw EvaluationError(error);
  }
  return LIBM(pow, base, exponent);
}

#undef LIBM

Number abs(Number x) {
  if (isFloat(x.kind()))
    return x.like(std::abs(x.asReal()));
  return x.isNegative() ? -x : x;
}

Number max(Number a, Number b) { return std::max(a, b); }
Number min(Number a, Number b) { return std::min(a, b); }
Number clamp(Number x, Number low, Number high) { return min(max(x, low), high); }
Number saturate(Number x) { return clamp(x, x.like(0), x.like(1)); }
Number sign(Number x) { return x.like((x.asReal() > 0) - (x.asReal() < 0)); }
Number step(Number edge, Number x) { return x.like(edge <= x ? 1 : 0); }

Number degrees(Number x) { return x * (x.like(180) / x.like(std::numbers::pi)); }
Number radians(Number x) { return x * (x.like(std::numbers::pi) / x.like(180)); }
Number fma(Number a, Number b, Number c) { return a * b + c; }
Number fract(Number x) { return x - floor(x); }
Number mix(Number a, Number b, Number t) { return a * (t.like(1) - t) + b * t; }

Number smoothstep(Number edge0, Number edge1, Number x) {
  Number t = saturate((x - edge0) / (edge1 - edge0));
  return t * t * (t.like(3) - t.like(2) * t);
}

Number ldexp(Number x, Number exponent) {
  auto power = static_cast<int>(std::clamp<int64_t>(exponent.asInteger(), INT32_MIN, INT32_MAX));
  return x.like(std::ldexp(x.asReal(), power));
}

Number quantizeToF16(Number x) { return x.convertedTo(TypeKind::F16).convertedTo(x.kind()); }

Lanes frexp(Operands operands) {
  Lanes fractions;
  Lanes exponents;
  for (Number x : operands[0]) {
    int exponent = 0;
    fractions.push_back(x.like(std::frexp(x.asReal(), &exponent)));
    exponents.push_back(Number::integer(TypeKind::AbstractInt, exponent));
  }
  fractions.append(exponents);
  return fractions;
}

Lanes modf(Operands operands) {
  Lanes wholes = each<trunc>(operands);
  Lanes fractions = each<subtract>({operands[0], wholes});
  fractions.append(wholes);
  return fractions;
}

} // namespace wgsld::eval
