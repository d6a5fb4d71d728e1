#include "analysis/eval/functions.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

namespace wgsld::eval {
namespace {

uint32_t word(Number x) { return static_cast<uint32_t>(x.asInteger()); }
uint64_t lowBits(int64_t count) { return llvm::maskTrailingOnes<uint64_t>(count); }
/// The bits of an integer, with zeros above its width.
uint64_t bitsOf(Number x) { return x.asInteger() & lowBits(bitWidth(x.kind())); }

const llvm::fltSemantics &semanticsOf(TypeKind kind) {
  if (kind == TypeKind::F64)
    return llvm::APFloat::IEEEdouble();
  return kind == TypeKind::F16 ? llvm::APFloat::IEEEhalf() : llvm::APFloat::IEEEsingle();
}

uint64_t encode(Number x) {
  if (!isFloat(x.kind()))
    return bitsOf(x);
  llvm::APFloat value(x.asReal());
  bool isInexact = false;
  value.convert(semanticsOf(x.kind()), llvm::APFloat::rmTowardZero, &isInexact);
  return value.bitcastToAPInt().getZExtValue();
}

Number decode(uint64_t bits, TypeKind kind) {
  if (!isFloat(kind))
    return Number::integer(kind, static_cast<int64_t>(bits));
  llvm::APFloat value(semanticsOf(kind), llvm::APInt(bitWidth(kind), bits));
  return Number::real(kind, value.convertToDouble());
}

int64_t packField(Number x, unsigned width, Packing packing) {
  auto largestUnsigned = static_cast<int64_t>(lowBits(width));
  int64_t largestSigned = largestUnsigned / 2;
  auto scale = [&](float lowest, int64_t largest) {
    float clamped = std::clamp(static_cast<float>(x.asReal()), lowest, 1.0F);
    return static_cast<int64_t>(std::floor(0.5F + static_cast<float>(largest) * clamped));
  };
  switch (packing) {
  case Packing::Snorm:
    return scale(-1, largestSigned);
  case Packing::Unorm:
    return scale(0, largestUnsigned);
  case Packing::Float:
    return static_cast<int64_t>(encode(x.convertedTo(TypeKind::F16)));
  case Packing::SignedClamp:
    return std::clamp(x.asInteger(), -largestSigned - 1, largestSigned);
  case Packing::UnsignedClamp:
    return std::min(x.asInteger(), largestUnsigned);
  default:
    return x.asInteger();
  }
}

Number unpackField(uint64_t field, unsigned width, Packing packing) {
  auto largest = static_cast<double>(lowBits(width));
  int64_t asSigned = llvm::SignExtend64(field, width);
  switch (packing) {
  case Packing::Snorm:
    return Number::real(TypeKind::F32,
                        std::max(static_cast<double>(asSigned) / std::floor(largest / 2), -1.0));
  case Packing::Unorm:
    return Number::real(TypeKind::F32, static_cast<double>(field) / largest);
  case Packing::Float:
    return decode(field, TypeKind::F16);
  case Packing::Signed:
    return Number::integer(TypeKind::I32, asSigned);
  default:
    return decode(field, TypeKind::U32);
  }
}

Number dotOfBytes(Number a, Number b, Packing packing) {
  return dot({unpackFields(a, 4, packing), unpackFields(b, 4, packing)}).front();
}

} // namespace

Number countLeadingZeros(Number x) {
  return x.like(bitWidth(x.kind()) - llvm::bit_width(bitsOf(x)));
}
Number countOneBits(Number x) { return x.like(std::popcount(bitsOf(x))); }
Number countTrailingZeros(Number x) {
  return x.like(std::min<unsigned>(std::countr_zero(bitsOf(x)), bitWidth(x.kind())));
}
Number reverseBits(Number x) {
  return decode(llvm::reverseBits(bitsOf(x)) >> (64 - bitWidth(x.kind())), x.kind());
}
Number firstTrailingBit(Number x) { return x.asBool() ? countTrailingZeros(x) : x.like(-1); }

Number firstLeadingBit(Number x) {
  return x.like(llvm::bit_width(bitsOf(x.isNegative() ? complement(x) : x)) - 1);
}

// For these two, the builtin's rule has made sure that the field lies within the word.

Number extractBits(Number x, Number offset, Number count) {
  if (word(count) == 0)
    return x.like(0);
  uint64_t field = (bitsOf(x) >> word(offset)) & lowBits(word(count));
  if (isUnsigned(x.kind()))
    return decode(field, x.kind());
  return Number::integer(x.kind(), llvm::SignExtend64(field, word(count)));
}

Number insertBits(Number x, Number bits, Number offset, Number count) {
  if (word(count) == 0)
    return x;
  uint64_t mask = lowBits(word(count)) << word(offset);
  return decode((bitsOf(x) & ~mask) | ((bitsOf(bits) << word(offset)) & mask), x.kind());
}

Number dot4I8Packed(Number a, Number b) { return dotOfBytes(a, b, Packing::Signed); }
Number dot4U8Packed(Number a, Number b) { return dotOfBytes(a, b, Packing::Unsigned); }

Lanes bitcast(const Lanes &value, TypeKind target) {
  unsigned from = bitWidth(value.front().kind());
  unsigned to = bitWidth(target);
  llvm::APInt bits(from * value.size(), 0);
  for (unsigned i = 0; i < value.size(); ++i)
    bits.insertBits(encode(value[i]), i * from, from);
  Lanes result;
  for (unsigned at = 0; at < bits.getBitWidth(); at += to)
    result.push_back(decode(bits.extractBitsAsZExtValue(to, at), target));
  return result;
}

Lanes packFields(const Lanes &components, Packing packing) {
  unsigned width = 32 / components.size();
  uint64_t packed = 0;
  for (unsigned i = 0; i < components.size(); ++i)
    packed |= (packField(components[i], width, packing) & lowBits(width)) << (i * width);
  return {decode(packed, TypeKind::U32)};
}

Lanes unpackFields(Number packed, unsigned count, Packing packing) {
  unsigned width = 32 / count;
  Lanes components;
  for (unsigned i = 0; i < count; ++i)
    components.push_back(
        unpackField((word(packed) >> (i * width)) & lowBits(width), width, packing));
  return components;
}

} // namespace wgsld::eval
