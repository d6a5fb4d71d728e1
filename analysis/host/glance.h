// What can be told of a host without parsing it, which spares most files of a project from that.
// Each answer may err towards "yes", and never towards "no".

#pragma once

#include "analysis/compose/shader.h"
#include "analysis/files/source_file.h"

namespace wgsld::host {

bool holdsAny(std::string_view text, llvm::ArrayRef<std::string_view> words);

/// Whether it holds a function or a resource, with something that Rust would not write.
bool declaresWgsl(llvm::StringRef text);

/// Otherwise a search of the file is not even begun.
bool mayHoldShaders(llvm::StringRef text);

/// Whether a string that nothing marks is WGSL, and not Rust, GLSL or prose.
bool looksLikeWgsl(llvm::StringRef text);

/// How far a string is trusted that only looks so. Tests of code that rewrites shaders hold texts
/// that are wrong on purpose.
Trust trustOfUnmarkedStrings(llvm::StringRef hostPath);

struct Glance {
  friend bool operator==(const Glance &, const Glance &) = default;

  bool mayHoldShaders = false;
  /// It creates a shader module or a pipeline, and so may those that call it.
  bool callsWebGpu = false;
  /// It marks some text as WGSL, or names a shader file.
  bool hasShaderText = false;
  /// The scripts that it may import, as `importNames` would give them. Sorted.
  std::vector<std::string> scripts;
  /// How the names of the shader files that it may read end, in lower case. Sorted.
  std::vector<std::string> shaderEndings;
};

/// A shader file is a host of the files that it includes.
Glance glanceAt(const SourceFile &host);

/// What an import of a script can come to, without an extension: its whole path if the import is
/// relative, else the last part of that. `folder/*` stands for a path whose last part is computed.
/// The files of a Rust crate share one name.
std::vector<std::string> importNames(llvm::StringRef path);

} // namespace wgsld::host
