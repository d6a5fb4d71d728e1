#pragma once

#include "analysis/syntax/symbol_table.h"
#include "analysis/types/type.h"

#include "llvm/ADT/DenseMap.h"

#include <array>
#include <deque>
#include <string>

namespace wgsld {

enum class RayStruct : uint8_t { Description, Intersection };

/// Interns types, and works out their traits and memory layout.
class TypeStore {
public:
  explicit TypeStore(SymbolTable &symbols);

  /// The reference stays valid when types are added.
  const Type &operator[](TypeId id) const { return *types_[id]; }
  TypeKind kind(TypeId id) const { return (*this)[id].kind; }
  size_t size() const { return types_.size(); }

  TypeId intern(const Type &type);
  /// A width of 1 gives the scalar itself.
  TypeId vector(uint32_t width, TypeId scalar) {
    return width == 1 ? scalar : internVector(width, scalar);
  }
  TypeId matrix(uint32_t columns, uint32_t rows, TypeId scalar);
  TypeId array(TypeId element, uint32_t count);
  TypeId pointer(AddressSpace space, TypeId stored, Access access);
  TypeId reference(AddressSpace space, TypeId stored, Access access);
  TypeId storageTexture(TextureKind kind, TexelFormat format, Access access);
  /// Lays out the members. A struct is the same as another with equal name and contents.
  TypeId structure(StructType type);
  TypeId rayStruct(RayStruct which);
  /// The struct that a builtin returns for an argument of type `value`.
  TypeId resultStruct(StructType::Origin origin, TypeId value);

  const StructType &structOf(TypeId id) const { return structs_[(*this)[id].count]; }
  std::optional<unsigned> findMember(TypeId structure, Symbol name) const;

  /// The scalar at the bottom of a vector, matrix or array; any other type is returned as it is.
  TypeId scalarOf(TypeId id) const {
    while (isHomogeneous(kind(id)))
      id = (*this)[id].element;
    return id;
  }
  /// The same shape with another scalar at the bottom.
  TypeId withScalar(TypeId id, TypeId scalar);
  /// The number of scalars in a scalar, vector or matrix.
  uint32_t scalarCount(TypeId id) const;
  /// How many components, columns, elements or members a composite has, and the type of one.
  uint32_t partCount(TypeId id) const;
  TypeId partType(TypeId id, uint32_t index) const;
  uint64_t stride(TypeId array) const;

  /// As a shader would spell it.
  std::string name(TypeId id) const;

private:
  /// A smaller struct is quicker to search than to index.
  static constexpr size_t fewestIndexedMembers = 16;

  static bool isHomogeneous(TypeKind kind) {
    return kind >= TypeKind::Vector && kind <= TypeKind::Array;
  }
  TypeId internVector(uint32_t width, TypeId scalar);
  Member member(llvm::StringRef name, TypeId type);
  TypeId add(const Type &type);
  TypeId addDerived(const Type &type);
  void derive(Type &type) const;
  std::string sizeName(const Type &type) const;

  SymbolTable &symbols_;
  llvm::BumpPtrAllocator arena_;
  IdVector<TypeId, const Type *> types_;
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, TypeId> ids_;
  /// The commonest types, by scalar and width.
  std::array<std::array<TypeId, 5>, boolType.index + 1> vectors_;
  std::deque<StructType> structs_;
  llvm::DenseMap<Symbol, llvm::SmallVector<TypeId, 1>> structsByName_;
  llvm::DenseMap<std::pair<TypeId, Symbol>, unsigned> memberIndices_;
};

} // namespace wgsld
