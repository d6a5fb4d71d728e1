// What the operators and const builtins compute. The builtin table names these.

#pragma once

#include "analysis/eval/constant_store.h"

#include <algorithm>

namespace wgsld::eval {

/// Already converted to the chosen overload's parameters.
using Operands = llvm::ArrayRef<Lanes>;

/// Gives the scalars of the result in order, or throws `EvaluationError`.
using Function = Lanes (*)(Operands);

template <typename... Scalars>
Lanes applyToLanes(Number (*function)(Scalars...), Operands operands) {
  size_t width = 1;
  for (const Lanes &operand : operands)
    width = std::max(width, operand.size());
  Lanes result;
  for (size_t lane = 0; lane < width; ++lane)
    [&]<size_t... Index>(std::index_sequence<Index...>) {
      result.push_back(function(operands[Index].broadcast(lane)...));
    }(std::index_sequence_for<Scalars...>());
  return result;
}

/// Lifts a function of scalars to vectors and matrices.
template <auto ScalarFunction>
Lanes each(Operands operands) {
  return applyToLanes(ScalarFunction, operands);
}

// operators.cpp
Number add(Number left, Number right);
Number subtract(Number left, Number right);
Number multiply(Number left, Number right);
Number divide(Number left, Number right);
Number remainder(Number left, Number right);
Number negate(Number value);
Number complement(Number value);
Number bitAnd(Number left, Number right);
Number bitOr(Number left, Number right);
Number bitXor(Number left, Number right);
Number shiftLeft(Number value, Number amount);
Number shiftRight(Number value, Number amount);
Number equal(Number left, Number right);
Number notEqual(Number left, Number right);
Number less(Number left, Number right);
Number lessOrEqual(Number left, Number right);
Number greater(Number left, Number right);
Number greaterOrEqual(Number left, Number right);
Number select(Number ifFalse, Number ifTrue, Number condition);
Lanes all(Operands operands);
Lanes any(Operands operands);

// math.cpp
Number abs(Number x);
Number acos(Number x);
Number acosh(Number x);
Number asin(Number x);
Number asinh(Number x);
Number atan(Number x);
Number atan2(Number y, Number x);
Number atanh(Number x);
Number ceil(Number x);
Number clamp(Number x, Number low, Number high);
Number cos(Number x);
Number cosh(Number x);
Number degrees(Number x);
Number exp(Number x);
Number exp2(Number x);
Number floor(Number x);
Number fma(Number a, Number b, Number c);
Number fract(Number x);
Number inverseSqrt(Number x);
Number ldexp(Number x, Number exponent);
Number log(Number x);
Number log2(Number x);
Number max(Number a, Number b);
Number min(Number a, Number b);
Number mix(Number a, Number b, Number t);
Number pow(Number base, Number exponent);
Number quantizeToF16(Number x);
Number radians(Number x);
Number round(Number x);
Number saturate(Number x);
Number sign(Number x);
Number sin(Number x);
Number sinh(Number x);
Number smoothstep(Number edge0, Number edge1, Number x);
Number sqrt(Number x);
Number step(Number edge, Number x);
Number tan(Number x);
Number tanh(Number x);
Number trunc(Number x);
Lanes frexp(Operands operands);
Lanes modf(Operands operands);

// geometry.cpp
Lanes cross(Operands operands);
Lanes determinant(Operands operands);
Lanes distance(Operands operands);
Lanes dot(Operands operands);
Lanes faceForward(Operands operands);
Lanes length(Operands operands);
Lanes normalize(Operands operands);
/// `*` on any operands: the product of linear algebra if one is a matrix and neither is a scalar.
Lanes product(Operands operands);
Lanes reflect(Operands operands);
Lanes refract(Operands operands);
Lanes transpose(Operands operands);

// bits.cpp
Number countLeadingZeros(Number x);
Number countOneBits(Number x);
Number countTrailingZeros(Number x);
Number extractBits(Number x, Number offset, Number count);
Number firstLeadingBit(Number x);
Number firstTrailingBit(Number x);
Number insertBits(Number x, Number bits, Number offset, Number count);
Number reverseBits(Number x);
Number dot4I8Packed(Number a, Number b);
Number dot4U8Packed(Number a, Number b);
Lanes bitcast(const Lanes &value, TypeKind target);

/// How a component is stored in a field of a `u32`.
enum class Packing : uint8_t { Snorm, Unorm, Float, Signed, Unsigned, SignedClamp, UnsignedClamp };
Lanes packFields(const Lanes &components, Packing packing);
Lanes unpackFields(Number packed, unsigned count, Packing packing);

template <Packing As>
Lanes pack(Operands operands) {
  return packFields(operands[0], As);
}

template <unsigned Count, Packing As>
Lanes unpack(Operands operands) {
  return unpackFields(operands[0].front(), Count, As);
}

} // namespace wgsld::eval
