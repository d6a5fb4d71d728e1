// Which front end a shader file is for, and all else that holds for it because of where it is.

#pragma once

#include "analysis/base/conventions.h"
#include "analysis/imports/conditions.h"

#include <memory>

namespace wgsld::imports {

class Catalog;

enum class Dialect : uint8_t {
  Wgsl,
  Wesl,
  NagaOil,
  /// Text with includes, conditions, placeholders or an engine's keywords, which is pasted
  /// together.
  Template,
};

constexpr bool isLinked(Dialect dialect) {
  return dialect == Dialect::Wesl || dialect == Dialect::NagaOil;
}

/// Whether a text has an import, path or condition that only WESL has.
bool looksLikeWesl(llvm::StringRef text);
/// The same for naga_oil. `#import name` and `#ifdef` are not enough, since other tools have them.
bool looksLikeNagaOil(llvm::StringRef text);
/// Each text that looks like either has one of these outside its comments.
constexpr llvm::StringRef linkerSigns[] = {"#", "::", "@if"};

/// What `#define_import_path` says. Empty if there is none.
llvm::StringRef definedImportPath(llvm::StringRef text);

/// What the settings say of a project's build step.
struct BuildStep {
  friend bool operator==(const BuildStep &, const BuildStep &) = default;

  Flags flags;
  std::map<std::string, std::string, std::less<>> macros;
  std::vector<std::string> includeFolders;
  /// The functions of hosts that take a whole module's text.
  std::vector<std::string> shaderFunctions;
};

struct Setup : BuildStep {
  friend bool operator==(const Setup &, const Setup &) = default;

  Conventions conventions;
  Dialect dialect = Dialect::Wgsl;
  /// The packages of engines that its project depends on.
  std::vector<std::string> engines;
  /// The paths of the files that the settings join to a linked file.
  std::vector<std::string> prelude;
  /// Set for a file that imports or includes others.
  std::shared_ptr<const Catalog> catalog;
};

} // namespace wgsld::imports
