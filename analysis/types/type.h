#pragma once

#include "analysis/base/enum_set.h"
#include "analysis/base/guard.h"
#include "analysis/base/id.h"
#include "analysis/syntax/token.h"
#include "analysis/types/enumerants.h"
#include "analysis/types/shader_io.h"

#include <vector>

namespace wgsld {

/// Types are interned: two are the same exactly if their ids are.
using TypeId = Id<struct TypeTag>;

enum class TypeKind : uint8_t {
  /// Of anything that is unknown, or has been reported. It fits everywhere, which silences
  /// consequences.
  Error,
  Void,
  // Scalars, in the order in which overload resolution prefers them.
  AbstractInt,
  I32,
  U32,
  I64,
  U64,
  I16,
  U16,
  AbstractFloat,
  F32,
  F16,
  F64,
  Bool,

  Vector,
  Matrix,
  Array,
  Struct,
  Atomic,
  Buffer,
  BindingArray,
  RayQuery,
  CooperativeMatrix,
  Pointer,
  Reference,
  Sampler,
  ComparisonSampler,
  Texture,
  AccelerationStructure,
};

using ScalarSet = EnumSet<TypeKind, uint32_t>;

constexpr bool isScalar(TypeKind kind) {
  return kind >= TypeKind::AbstractInt && kind <= TypeKind::Bool;
}
constexpr bool isInteger(TypeKind kind) {
  return kind >= TypeKind::AbstractInt && kind <= TypeKind::U16;
}
constexpr bool isUnsigned(TypeKind kind) {
  return kind == TypeKind::U32 || kind == TypeKind::U64 || kind == TypeKind::U16;
}
/// Of a numeric scalar. The abstract ones have 64.
constexpr unsigned bitWidth(TypeKind kind) {
  using enum TypeKind;
  if (kind == I32 || kind == U32 || kind == F32)
    return 32;
  return kind == I16 || kind == U16 || kind == F16 ? 16 : 64;
}
constexpr bool isFloat(TypeKind kind) {
  return kind >= TypeKind::AbstractFloat && kind <= TypeKind::F64;
}

const char *scalarName(TypeKind kind);

/// The id of a scalar is its kind, in every store.
constexpr TypeId scalarType(TypeKind kind) { return TypeId(static_cast<size_t>(kind)); }
constexpr TypeId errorType = scalarType(TypeKind::Error);
constexpr TypeId voidType = scalarType(TypeKind::Void);
constexpr TypeId boolType = scalarType(TypeKind::Bool);
constexpr TypeId i32Type = scalarType(TypeKind::I32);
constexpr TypeId u32Type = scalarType(TypeKind::U32);
constexpr TypeId f32Type = scalarType(TypeKind::F32);

/// When the size of an array or buffer is known.
enum class Extent : uint8_t {
  Fixed,
  Override,
  Runtime,
  /// Lost to an error, though the elements are still known.
  Unknown,
};

/// What a type is, or holds at any depth.
enum class Trait : uint8_t {
  Error,
  Abstract,
  Bool,
  Array,
  /// Too long for any address space but `storage`.
  LongArray,
  Atomic,
  WideAtomic,
  OverrideSized,
  RuntimeSized,
  /// A pointer, reference, texture, sampler or buffer.
  Opaque,
  /// A texture or sampler, or a binding array of them.
  Handle,
  /// One of wgpu's 64-bit numbers.
  Wide,
  /// A 16-bit number.
  Narrow,
  /// An array or struct that is not padded to 16 bytes, as naga needs in `uniform` memory.
  Packed,
  /// A struct with conditional members, whose layout the flags decide.
  Conditional,
};
using Traits = EnumSet<Trait, uint16_t>;

struct Type {
  TypeKind kind = TypeKind::Error;
  /// Of a vector, array or atomic; a matrix's column; the store type of a pointer or reference; the
  /// channel type of a texture.
  TypeId element;
  /// Components, columns, elements or a buffer's bytes. For a struct, its place in the store. For
  /// `Extent::Override`, which expression of `sizedBy` gives the size, or 0 for the override
  /// itself.
  uint32_t count = 0;
  Extent extent = Extent::Fixed;
  /// For `Extent::Override`: the override, or the declaration that holds the size's expression.
  Symbol sizedBy;
  AddressSpace space{};
  Access access{};
  TextureKind texture{};
  TexelFormat format{};
  MatrixRole role{};

  // The store derives the rest.
  Traits traits;
  uint16_t nesting = 0;
  uint32_t alignment = 1;
  /// In bytes. An array without a fixed size counts as one element.
  uint64_t size = 0;

  bool is(TypeKind other) const { return kind == other; }
  bool has(Trait trait) const { return traits.contains(trait); }

  bool isMemoryView() const { return is(TypeKind::Pointer) || is(TypeKind::Reference); }
  bool isHandle() const { return has(Trait::Handle); }
  /// Whether it can be a member or an element.
  bool isPlain() const { return !has(Trait::Opaque) && !is(TypeKind::Void); }
  bool isConstructible() const {
    return isPlain() &&
           !traits.intersects({Trait::Atomic, Trait::OverrideSized, Trait::RuntimeSized});
  }
};

struct Member {
  Symbol name;
  TypeId type;
  /// Both include the effect of `@align` and `@size`.
  uint32_t alignment = 1;
  uint64_t size = 0;
  IoAttributes io;
  /// Derived by the store.
  uint64_t offset = 0;
  /// Empty unless it may be missing from its struct.
  Guard guard;

  friend bool operator==(const Member &, const Member &) = default;
};

struct StructType {
  /// The result types of `frexp`, `modf` and `atomicCompareExchangeWeak` are predeclared, and so
  /// are the structs of wgpu's ray queries. A merged struct stands for one of several.
  enum class Origin : uint8_t { Declared, Frexp, Modf, CompareExchange, Ray, Merged };

  Symbol name;
  Origin origin = Origin::Declared;
  /// A gap may hold more members, or a syntax error may have swallowed some.
  bool isIncomplete = false;
  std::vector<Member> members;

  friend bool operator==(const StructType &, const StructType &) = default;
};

} // namespace wgsld
