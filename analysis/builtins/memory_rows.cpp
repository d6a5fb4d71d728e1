#include "analysis/builtins/builtin.h"
#include "analysis/builtins/rules.h"

namespace wgsld {
namespace {

constexpr Effects atomic(PointerUse use, std::optional<Extension> extension = {}) {
  return {.stages = afterVertex, .pointer = use, .mayIgnoreResult = true, .extension = extension};
}

constexpr Effects view = {.pointer = PointerUse::View};

constexpr llvm::StringLiteral update =
    "T: i32|u32|i64|u64|f32; (p: ptr<storage|workgroup, atomic<T>, read_write>, value: T) -> T";
constexpr llvm::StringLiteral wideUpdate =
    "(p: ptr<storage, atomic<vec2<u32>>, read_write>, value: vec2<u32>)";

} // namespace

llvm::ArrayRef<Builtin> memoryRows() {
  static constexpr Builtin rows[] = {
      {"arrayLength", "(p: ptr<storage|uniform|workgroup, array<E>>) -> u32",
       "How many elements of a runtime-sized array fit in the bound buffer."},
      {"atomicAdd", update, "Adds in one step, and gives the old value.", nullptr, nullptr,
       atomic(PointerUse::ReadWrite)},
      {"atomicAnd", update, "Applies `&` in one step, and gives the old value.", nullptr, nullptr,
       atomic(PointerUse::ReadWrite)},
      {"atomicExchange", update, "Replaces the value in one step, and gives the old value.",
       nullptr, nullptr, atomic(PointerUse::ReadWrite)},
      {"atomicMax", update, "Keeps the greater value in one step, and gives the old value.",
       nullptr, nullptr, atomic(PointerUse::ReadWrite)},
      {"atomicMin", update, "Keeps the lesser value in one step, and gives the old value.", nullptr,
       nullptr, atomic(PointerUse::ReadWrite)},
      {"atomicOr", update, "Applies `|` in one step, and gives the old value.", nullptr, nullptr,
       atomic(PointerUse::ReadWrite)},
      {"atomicSub", update, "Subtracts in one step, and gives the old value.", nullptr, nullptr,
       atomic(PointerUse::ReadWrite)},
      {"atomicXor", update, "Applies `^` in one step, and gives the old value.", nullptr, nullptr,
       atomic(PointerUse::ReadWrite)},
      {"atomicCompareExchangeWeak",
       "T: i32|u32|i64|u64|f32; (p: ptr<storage|workgroup, atomic<T>, read_write>, expected: T, "
       "value: T) -> "
       "__atomic_compare_exchange_result<T>",
       "Stores `value` if the atomic holds `expected`. It may fail even then, so check "
       "`exchanged`.",
       nullptr, nullptr, atomic(PointerUse::ReadWrite)},
      {"atomicLoad",
       "T: i32|u32|i64|u64|f32; (p: ptr<storage|workgroup, atomic<T>, read_write>) -> T",
       "Reads an atomic.", nullptr, nullptr, atomic(PointerUse::Read)},
      {"atomicStore",
       "T: i32|u32|i64|u64|f32; (p: ptr<storage|workgroup, atomic<T>, read_write>, value: T)",
       "Writes an atomic.", nullptr, nullptr, atomic(PointerUse::Write)},
      {"atomicStoreMax", wideUpdate, "Keeps the greater of two 64-bit values in one step.", nullptr,
       nullptr, atomic(PointerUse::Write, Extension::AtomicVec2uMinMax)},
      {"atomicStoreMin", wideUpdate, "Keeps the lesser of two 64-bit values in one step.", nullptr,
       nullptr, atomic(PointerUse::Write, Extension::AtomicVec2uMinMax)},
      {"bufferArrayView",
       "<X>(p: ptr<storage|uniform|workgroup, buffer>, offset: i32|u32, size: i32|u32) -> "
       "ptr<storage|uniform|workgroup, X>",
       "Treats `size` bytes of a buffer, from `offset` on, as a runtime-sized type.", nullptr,
       rules::viewWithinBuffer, view},
      {"bufferLength", "(p: ptr<storage|uniform|workgroup, buffer>) -> u32",
       "How many bytes a buffer has."},
      {"bufferView",
       "<X>(p: ptr<storage|uniform|workgroup, buffer>, offset: i32|u32) -> "
       "ptr<storage|uniform|workgroup, X>",
       "Treats the bytes of a buffer, from `offset` on, as another type.", nullptr,
       rules::viewWithinBuffer, view},
  };
  return rows;
}

} // namespace wgsld
