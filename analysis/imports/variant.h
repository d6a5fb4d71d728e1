#pragma once

#include "analysis/imports/dialect_file.h"
#include "analysis/imports/superposition.h"
#include "analysis/syntax/tree.h"

namespace wgsld::imports {

/// A name or path that a declaration leaves to module scope.
struct Use {
  WrittenName word;
  /// Null for a lone name.
  const Path *path = nullptr;
};

/// A module-scope declaration.
struct Item {
  NodeKind kind{};
  /// With the comments before it.
  Span extent;
  /// Empty if it has none.
  WrittenName name;
  /// In the order of the text.
  std::vector<Use> uses;
  std::vector<llvm::StringRef> locals;
  /// The attribute that makes it an entry point. Empty if it has none.
  Span stage;
  /// That of a function which parses. Otherwise empty.
  Span body;
  /// The next of the same name, in another branch.
  const Item *nextRival = nullptr;
};

/// A file with one choice of its branches, or with those that unset flags leave open superposed.
struct Variant : Superposition {
  Variant(const DialectFile &file, Superposition branches);

  /// The first of that name.
  const Item *find(llvm::StringRef name) const;
  const Item &itemAt(uint32_t offset) const;
  bool isActive(uint32_t branch) const { return branch == Branch::none || active[branch]; }

  const DialectFile &file;
  /// Whether a gap may declare further items.
  bool isOpen = false;
  /// Directives and inactive code, in order and apart.
  std::vector<Span> hidden;
  /// They tile the text.
  std::vector<Item> items;
  llvm::StringMap<const Import *> imports;

private:
  llvm::StringMap<size_t> itemsByName_;
};

} // namespace wgsld::imports
