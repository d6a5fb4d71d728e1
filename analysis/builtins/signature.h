// Overloads are written much as in WGSL, and separated by `;`:
//
//   T: float; (x: V, low: V, high: V) -> V; (x: vecN<T>, t: T) -> vecN<T>
//
// `T: set` says which scalars `T` stands for in the overloads after it. `V` is `T` or `vecN<T>`,
// and `V<bool>` has the shape of `V`; such an overload is short for two. `N`, `C`, `R` and `K` are
// sizes, `A` is any constructible type, and `X` is the call's template argument. Alternatives such
// as `i32|u32` are chosen for each parameter alone. A last parameter marked `?` may be left out.
// `const` marks one that needs a const-expression, and `uniform` one that needs a uniform value.

#pragma once

#include "analysis/types/type.h"

#include "llvm/ADT/SmallVector.h"

#include <string>
#include <vector>

namespace wgsld {

/// The sizes that stand for themselves, and then the variables.
constexpr llvm::StringLiteral sizeNames = "01234NCRK";

/// A set of types. It has at most three layers: a pointer, an atomic, and a shape of scalars.
struct Pattern {
  enum class Shape : uint8_t {
    Nothing,
    Scalar,
    Vector,
    Matrix,
    Texture,
    Sampler,
    ComparisonSampler,
    RuntimeArray,
    Buffer,
    AnyConstructible,
    TemplateArgument,
    ResultStruct,
    RayQuery,
    AccelerationStructure,
    RayDescription,
    RayIntersection,
    Triangle,
    CooperativeMatrix,
  };

  Shape shape = Shape::Nothing;
  /// Empty for `T`.
  ScalarSet scalars;
  /// Each is an index into `sizeNames`. `width` also counts a matrix's columns.
  uint8_t width = 1;
  uint8_t rows = 1;
  StructType::Origin origin{};
  EnumSet<TextureKind, uint32_t> textures;
  /// Of a pointer or a storage texture.
  EnumSet<Access> accesses;
  bool isAtomic = false;
  /// Not empty for a pointer.
  EnumSet<AddressSpace, uint16_t> spaces;
  /// Of a cooperative matrix. Empty for any.
  EnumSet<MatrixRole> roles;
};

struct Parameter {
  llvm::StringRef name;
  Pattern pattern;
  /// As written, for messages.
  llvm::StringRef type;
  bool mustBeConst = false;
  bool mustBeUniform = false;
};

struct Signature {
  llvm::SmallVector<Parameter, 2> parameters;
  Pattern result;
  llvm::StringRef resultType;
  /// What `T` may be.
  ScalarSet scalars;
  /// Whether `V` is a vector here.
  bool isVectorForm = false;
  bool hasTemplateArgument = false;

  std::optional<unsigned> findParameter(llvm::StringRef name) const;
  /// A type as written, with `V` spelt out.
  std::string spell(llvm::StringRef type) const;
  /// "name(x: T) -> T, where T is f32 or f16".
  std::string toString(llvm::StringRef name) const;
};

/// The text is ours and must outlive the result. A mistake in it ends the program.
std::vector<Signature> parseSignatures(llvm::StringRef overloads);

} // namespace wgsld
