// WebGPU § Texture Format Capabilities, and § Vertex Formats.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <vector>

namespace wgsld::pipeline {

/// What a shader sees of a format's components.
enum class Scalar : uint8_t { Float, Sint, Uint };

/// `f32`, `i32` or `u32`.
llvm::StringRef nameOf(Scalar scalar);

/// Whether a format can do something: never, always, or with a feature.
struct Support {
  bool isPossible = false;
  llvm::StringRef feature;
};

struct TextureFormat {
  bool isDepthOrStencil() const { return hasDepth || hasStencil; }
  /// For `write-only`, `read-only` or `read-write`.
  Support storage(llvm::StringRef access) const;

  llvm::StringRef name;
  Scalar scalar{};
  unsigned components = 0;
  /// What a target of this format counts towards the limit on bytes per sample.
  unsigned targetCost = 0;
  unsigned targetAlignment = 1;
  Support filtering;
  Support rendering;
  Support blending;
  Support writing;
  Support reading;
  Support readingAndWriting;
  /// Without which the format does not exist.
  llvm::StringRef feature;
  bool hasDepth = false;
  bool hasStencil = false;
};

/// Stands for what `getPreferredCanvasFormat` gives, which is one of two formats.
constexpr llvm::StringLiteral canvasFormat = "the canvas's format";

/// Null if there is none.
const TextureFormat *findTextureFormat(llvm::StringRef name);
std::vector<llvm::StringRef> textureFormatNames();

struct VertexFormat {
  std::string name;
  Scalar scalar{};
  unsigned bytes = 0;
};

const VertexFormat *findVertexFormat(llvm::StringRef name);
std::vector<llvm::StringRef> vertexFormatNames();
/// The one with 32 bits for each component.
const VertexFormat &plainVertexFormat(Scalar scalar, unsigned components);

} // namespace wgsld::pipeline
