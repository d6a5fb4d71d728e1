#pragma once

#include "analysis/eval/number.h"
#include "analysis/types/type_store.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

namespace wgsld {

/// Constants are interned, so "has this value changed?" compares two ids.
using ConstantId = Id<struct ConstantTag>;

/// The scalars of a scalar, vector or matrix, column by column.
struct Lanes : llvm::SmallVector<Number, 4> {
  using SmallVector::SmallVector;

  /// More than 1 only for a matrix.
  uint32_t columns = 1;

  uint32_t rows() const { return size() / columns; }
  /// A scalar stands for itself in every lane.
  Number broadcast(size_t lane) const { return (*this)[size() == 1 ? 0 : lane]; }
};

/// Composites share their parts, and equal parts are stored once, so neither a huge zero-filled
/// array nor a constant that doubles again and again takes more room than its source text.
class ConstantStore {
public:
  explicit ConstantStore(TypeStore &types) : types_(types) { constants_.reserve(64); }

  ConstantId scalar(Number number);
  /// `parts` has one entry for each part of the type, or a single one that fills them all.
  ConstantId composite(TypeId type, llvm::ArrayRef<ConstantId> parts);
  ConstantId zero(TypeId type);
  /// Fills a value's scalars in order.
  ConstantId assemble(TypeId type, llvm::ArrayRef<Number> scalars);

  TypeId type(ConstantId id) const { return constants_[id].type; }
  Number number(ConstantId id) const;
  ConstantId part(ConstantId id, uint32_t index) const;
  Lanes lanes(ConstantId id) const;
  size_t size() const { return constants_.size(); }

  /// Converts each scalar of a value to fit a type of the same shape. Throws if one does not fit.
  ConstantId convert(ConstantId id, TypeId target);

  /// As a shader would spell it, cut short with `…` after about `budget` characters.
  std::string toString(ConstantId id, size_t budget = 160) const;

private:
  struct Constant {
    TypeId type;
    int64_t bits = 0;
    llvm::ArrayRef<ConstantId> parts;
  };

  ConstantId assembleNext(TypeId type, llvm::ArrayRef<Number> &scalars);
  void print(ConstantId id, size_t budget, std::string &text) const;

  TypeStore &types_;
  llvm::BumpPtrAllocator arena_;
  IdVector<ConstantId, Constant> constants_;
  llvm::DenseMap<std::pair<TypeId, int64_t>, ConstantId> scalars_;
  llvm::DenseMap<std::pair<TypeId, llvm::ArrayRef<ConstantId>>, ConstantId> composites_;
  llvm::DenseMap<TypeId, ConstantId> zeros_;
  llvm::DenseMap<std::pair<ConstantId, TypeId>, ConstantId> conversions_;
};

} // namespace wgsld
