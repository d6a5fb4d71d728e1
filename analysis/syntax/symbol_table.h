#pragma once

#include "analysis/syntax/token.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

namespace wgsld {

/// Interns the words of a module, so that comparing or looking up a name costs an integer.
class SymbolTable {
public:
  struct Word {
    Symbol symbol;
    TokenKind kind = TokenKind::Identifier;
  };

  Word intern(llvm::StringRef text) {
    auto [entry, isNew] = words_.try_emplace(text);
    if (isNew)
      entry->second = {spellings_.add(entry->first()), classifyWord(text)};
    return entry->second;
  }

  /// None if the module has never held this word.
  Symbol find(llvm::StringRef text) const { return words_.lookup(text).symbol; }

  llvm::StringRef operator[](Symbol symbol) const { return spellings_[symbol]; }
  size_t size() const { return spellings_.size(); }

private:
  llvm::StringMap<Word, llvm::BumpPtrAllocator> words_{128};
  IdVector<Symbol, llvm::StringRef> spellings_;
};

} // namespace wgsld
