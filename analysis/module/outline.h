// The declarations of a module in order. They tile its text.

#pragma once

#include "analysis/module/declaration.h"

#include "llvm/ADT/iterator.h"

#include <memory>

namespace wgsld {

/// Says that `oldText` is now `newSize` bytes long.
struct TextChange {
  Span oldText;
  uint32_t newSize = 0;
};

class Outline {
public:
  struct Change {
    std::vector<std::unique_ptr<Declaration>> removed;
    std::vector<Declaration *> added;
  };

  /// Parses from the first declaration that looked at changed text, until one ends where an old
  /// one did. Those that come out as they were are kept.
  Change reparse(llvm::StringRef text, TextChange change, SymbolTable &symbols);

  auto all() const { return llvm::make_pointee_range(declarations_); }
  uint32_t startOf(const Declaration &declaration) const { return starts_[declaration.position]; }
  /// The text before a declaration belongs to it, and so does the offset of its end.
  const Declaration &at(uint32_t offset) const;

private:
  std::vector<std::unique_ptr<Declaration>> declarations_;
  // Apart from the declarations, since every edit runs through them.
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> reaches_;
  ScopeResolver resolver_;
};

} // namespace wgsld
