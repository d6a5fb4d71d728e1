#include "analysis/builtins/specification.h"

#include "analysis/base/wording.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using llvm::StringRef;

/// The specification names its sections in a different way for each family.
std::string anchorOfFunction(StringRef name) {
  if (llvm::is_contained({"abs", "max", "min", "saturate"}, name))
    return format("{0}-float-builtin", name);
  if (name == "extractBits" || name == "firstLeadingBit")
    return format("{0}-signed-builtin", name);
  if (name == "clamp" || name == "textureSampleBaseClampToEdge")
    return name.str();
  if (name.starts_with("texture") && name != "textureBarrier")
    return name.lower();
  if (name.starts_with("atomicStoreM"))
    return "atomic-builtin-functions";
  if (name.starts_with("atomic"))
    return llvm::join(llvm::split(llvm::convertToSnakeFromCamelCase(name), '_'), "-");
  bool isLowerCase =
      name.starts_with("subgroup") || name.starts_with("quad") || name.starts_with("buffer");
  return format("{0}-builtin", isLowerCase ? name.lower() : name.str());
}

StringRef anchorOfType(TypeKind kind) {
  using enum TypeKind;
  switch (kind) {
  case Bool:
    return "bool-type";
  case Vector:
    return "vector-types";
  case Matrix:
    return "matrix-types";
  case Array:
    return "array-types";
  case Atomic:
    return "atomic-types";
  case Pointer:
    return "ref-ptr-types";
  case Sampler:
  case ComparisonSampler:
    return "sampler-type";
  case Texture:
    return "texture-sampler-types";
  default:
    return isInteger(kind) ? "integer-types" : isFloat(kind) ? "floating-point-types" : "";
  }
}

} // namespace

std::string specificationLink(StringRef name, const Predeclared &predeclared) {
  using Kind = Predeclared::Kind;
  std::string anchor;
  if (predeclared.kind == Kind::Function || predeclared.kind == Kind::Bitcast)
    anchor = anchorOfFunction(name);
  else if (predeclared.kind == Kind::Type)
    anchor = anchorOfType(predeclared.type);
  if (anchor.empty() || !predeclared.existsIn(Target::Browser))
    return "";
  return "https://www.w3.org/TR/WGSL/#" + anchor;
}

} // namespace wgsld
