#include "analysis/builtins/rules.h"

#include "analysis/base/wording.h"

namespace wgsld::rules {
namespace {

TypeKind scalarKind(const KnownArguments &call, unsigned argument) {
  return call.types.kind(call.types.scalarOf(call.parameterTypes[argument]));
}

void requireRange(const KnownArguments &call, std::optional<unsigned> argument, int64_t lowest,
                  int64_t highest) {
  if (!argument)
    return;
  for (Number value : call.values[*argument])
    if (value.asInteger() < lowest || value.asInteger() > highest)
      throw EvaluationError(format("`{0}` must be from {1} to {2}, but is {3}",
                                   call.signature.parameters[*argument].name, lowest, highest,
                                   value.toString()),
                            argument);
}

/// 0 if the argument is not known, or not there.
int64_t integerOrZero(const KnownArguments &call, unsigned argument) {
  bool isKnown = argument < call.values.size() && !call.values[argument].empty();
  return isKnown ? call.values[argument].front().asInteger() : 0;
}

/// Where the runtime-sized array of a type begins, and its stride. Without one, the size and 0.
std::pair<uint64_t, uint64_t> splitAtRuntimeArray(const TypeStore &types, TypeId type) {
  if (!types[type].has(Trait::RuntimeSized))
    return {types[type].size, 0};
  if (types.kind(type) == TypeKind::Array)
    return {0, types.stride(type)};
  const Member &last = types.structOf(type).members.back();
  return {last.offset, types.stride(last.type)};
}

} // namespace

void nonZeroDivisor(const KnownArguments &call) {
  for (Number divisor : call.values[1])
    if (isInteger(divisor.kind()) && !divisor.asBool())
      throw EvaluationError("division by zero", 1);
}

void shiftWithinWord(const KnownArguments &call) {
  TypeKind kind = scalarKind(call, 0);
  int64_t bits = bitWidth(kind);
  for (Number amount : call.values[1])
    if (kind != TypeKind::AbstractInt && amount.asInteger() >= bits)
      throw EvaluationError(format("`{0}` has {1} bits, so it cannot be shifted by {2}",
                                   scalarName(kind), bits, amount.toString()),
                            1);
}

void orderedBounds(const KnownArguments &call) {
  for (auto [low, high] : llvm::zip(call.values[1], call.values[2]))
    if (low > high)
      throw EvaluationError(
          format("`low` ({0}) is above `high` ({1})", low.toString(), high.toString()));
}

void distinctEdges(const KnownArguments &call) {
  for (auto [first, second] : llvm::zip(call.values[0], call.values[1]))
    if (first == second)
      throw EvaluationError(format("the edges must differ, but both are {0}", first.toString()));
}

void fieldWithinWord(const KnownArguments &call) {
  int64_t bits = bitWidth(scalarKind(call, 0));
  for (auto [offset, count] : llvm::zip(call.values.drop_back().back(), call.values.back()))
    if (offset.asInteger() + count.asInteger() > bits)
      throw EvaluationError(format("`offset` ({0}) plus `count` ({1}) is more than {2} bits",
                                   offset.toString(), count.toString(), bits));
}

void exponentInRange(const KnownArguments &call) {
  TypeKind kind = scalarKind(call, 0);
  int64_t highest = 1024;
  if (bitWidth(kind) < 64)
    highest = kind == TypeKind::F32 ? 128 : 16;
  for (Number exponent : call.values[1])
    if (exponent.asInteger() > highest)
      throw EvaluationError(format("the exponent for `{0}` must be at most {1}, but is {2}",
                                   scalarName(kind), highest, exponent.toString()),
                            1);
}

void samplingInRange(const KnownArguments &call) {
  requireRange(call, call.signature.findParameter("component"), 0, 3);
  requireRange(call, call.signature.findParameter("offset"), -8, 7);
}

void laneInSubgroup(const KnownArguments &call) { requireRange(call, 1, 0, 127); }
void laneInQuad(const KnownArguments &call) { requireRange(call, 1, 0, 3); }

uint64_t bytesViewed(const KnownArguments &call) {
  auto [fixedPart, stride] = splitAtRuntimeArray(call.types, call.types[call.resultType].element);
  return integerOrZero(call, 1) + std::max<uint64_t>(fixedPart + stride, integerOrZero(call, 2));
}

void viewWithinBuffer(const KnownArguments &call) {
  const TypeStore &types = call.types;
  TypeId viewed = types[call.resultType].element;
  for (unsigned argument = 1; argument < call.values.size(); ++argument)
    requireRange(call, argument, 0, UINT32_MAX);

  if (int64_t offset = integerOrZero(call, 1); offset % types[viewed].alignment != 0)
    throw EvaluationError(format("the offset of `{0}` must be a multiple of {1}, but is {2}",
                                 types.name(viewed), types[viewed].alignment, offset),
                          1);

  if (call.values.size() > 2 && !call.values[2].empty()) {
    auto [fixedPart, stride] = splitAtRuntimeArray(types, viewed);
    uint64_t size = integerOrZero(call, 2);
    if (size < fixedPart + stride || (size - fixedPart) % stride != 0)
      throw EvaluationError(
          format("the size of `{0}` must be {1} plus a multiple of {2}, but is {3}",
                 types.name(viewed), fixedPart + stride, stride, size),
          2);
  }

  const Type &buffer = types[types[call.parameterTypes[0]].element];
  uint64_t available = buffer.extent == Extent::Fixed ? buffer.size : UINT32_MAX;
  if (bytesViewed(call) > available)
    throw EvaluationError(format("this view needs {0} bytes, but the buffer has at most {1}",
                                 bytesViewed(call), available));
}

} // namespace wgsld::rules
