// The names that every module can use without declaring them, and may hide.

#pragma once

#include "analysis/base/target.h"
#include "analysis/builtins/builtin.h"
#include "analysis/types/type.h"

#include "llvm/ADT/StringMap.h"

namespace wgsld {

struct WordRow;

struct Predeclared {
  enum class Kind : uint8_t {
    /// A type, or with template arguments a family of types.
    Type,
    Function,
    /// Its result type is its template argument, so it is more like a constructor than a function.
    Bitcast,
    AddressSpace,
    Access,
    TexelFormat,
    /// A `u32`.
    Constant,
  };

  Kind kind = Kind::Type;
  llvm::StringRef description;
  /// The builtin function, the enumerant, the `TextureKind`, the `RayStruct` or the constant's
  /// value.
  uint32_t index = 0;

  TypeKind type = TypeKind::Error;
  /// Of a vector or matrix. A vector has one column.
  uint8_t columns = 0;
  uint8_t rows = 0;
  /// Set for a short form such as `vec3f`.
  TypeId scalar;
  /// Null if browsers and every naga have it.
  const WordRow *difference = nullptr;

  /// For wgpu every name does, though its naga may then reject it.
  bool existsIn(Target target) const;
};

/// Of all targets.
const llvm::StringMap<Predeclared> &predeclaredNames();

/// Null if the name is not predeclared.
const Predeclared *findPredeclared(llvm::StringRef name, Target target);

} // namespace wgsld
