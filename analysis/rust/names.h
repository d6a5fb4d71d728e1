// Finds the item that a path names, through modules, imports and `impl` blocks. It knows only the
// crate that the path is written in.

#pragma once

#include "analysis/files/sources.h"
#include "analysis/host/budget.h"
#include "analysis/rust/file.h"

#include <map>

namespace wgsld::rust {

/// At most one of these is set. Neither is, if the path cannot be followed.
struct Meaning {
  explicit operator bool() const { return item || !foreign.empty(); }

  /// An item of the crate, a variant of its enums, or the root of one of its files.
  Node item;
  /// The path of something that the crate does not declare, with its imports written out.
  Path foreign;
};

/// Whether a crate is glam, or passes its types on.
inline bool hasGlamTypes(llvm::StringRef crate) {
  return crate == "glam" || crate == "bevy" || crate == "bevy_math";
}

class Names {
public:
  Names(Sources &sources, host::Budget &budget) : sources_(sources), budget_(budget) {}

  /// For a path in an expression.
  Meaning ofValue(llvm::ArrayRef<llvm::StringRef> path, Node from) {
    return resolve(path, from, Space::Values);
  }
  /// It sees through the crate's aliases.
  Meaning ofType(Node path);
  /// A function or a constant of a struct or an enum, from the `impl` blocks in its file or in that
  /// of `user`. None unless there is just one.
  Node memberOf(Node type, llvm::StringRef name, Node user);

  /// Whether a macro's path or import says so. A project may have one of the same name.
  bool isFromWgpu(Node macro);

  /// Empty if no `Cargo.toml` is above the file.
  llvm::StringRef crateFolderOf(Node node);

private:
  /// A module and a function may share a name.
  enum class Space : uint8_t { Values, Types };

  Meaning resolve(llvm::ArrayRef<llvm::StringRef> path, Node from, Space space);
  Meaning resolveStart(llvm::ArrayRef<llvm::StringRef> path, Node from, Space space);
  Meaning step(Meaning outer, llvm::StringRef name, Node from, Space space);
  /// None if the scope lacks the name.
  std::optional<Meaning> findIn(Node scope, llvm::StringRef name, Space space);
  std::optional<Meaning> lookUp(Node scope, llvm::StringRef name, Space space);
  std::optional<Meaning> findThroughGlobs(Node scope, llvm::StringRef name, Space space);
  Meaning throughAliases(Meaning type);

  // modules.cpp
  /// Of a `mod` item or a file: the node that holds its items.
  Node bodyOf(Node module);
  Node parentOf(Node module);
  /// A package may have several crates. This is the first root that declares a name.
  Node crateRootFor(Node from, llvm::StringRef name);
  Node readFile(llvm::StringRef path);

  Sources &sources_;
  host::Budget &budget_;
  std::map<std::tuple<std::pair<const host::Script *, uint32_t>, std::string, Space>,
           std::optional<Meaning>>
      lookups_;
};

} // namespace wgsld::rust
