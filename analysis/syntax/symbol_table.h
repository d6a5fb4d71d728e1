#pragma once

#include "analysis/syntax/token.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

#include <bit>

namespace wgsld {

/// A word with its hash. The lexer hashes as it scans, and most words are so short that the hash
/// alone identifies them. `llvm::StringMap` would read each word twice more.
struct HashedWord {
  /// A word is hashed in chunks of eight bytes, the last of which is padded with zeros.
  static constexpr size_t chunkSize = sizeof(uint64_t);
  static constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;

  explicit HashedWord(llvm::StringRef word);
  HashedWord(llvm::StringRef word, uint64_t hashOfWord) : text(word), hash(hashOfWord) {}

  static uint64_t extend(uint64_t hash, uint64_t chunk) {
    return std::rotl(hash * goldenRatio, 32) ^ chunk;
  }

  // What `llvm::DenseMap` asks of a key. The empty word hashes to 0, so it is neither of these.
  static HashedWord getEmptyKey() { return {"", 1}; }
  static HashedWord getTombstoneKey() { return {"", 2}; }
  static unsigned getHashValue(const HashedWord &word) {
    // The table takes the low bits, but only the high bits of a product depend on every byte.
    return llvm::byteswap(word.hash * goldenRatio);
  }
  static bool isEqual(const HashedWord &left, const HashedWord &right) {
    return left.hash == right.hash && left.text.size() == right.text.size() &&
           (left.text.size() <= chunkSize || left.text == right.text);
  }

  llvm::StringRef text;
  uint64_t hash = 0;
};

/// A keyword's own kind, `ReservedWord`, `Hole` or `Identifier`.
TokenKind classifyWord(const HashedWord &word);

/// Interns the words of a module, so that comparing or looking up a name costs an integer.
class SymbolTable {
public:
  struct Entry {
    Symbol symbol;
    TokenKind kind = TokenKind::Identifier;
  };

  SymbolTable() { spellings_.reserve(usualSize); }

  Entry intern(HashedWord word) {
    auto known = words_.find(word);
    return known == words_.end() ? add(word.text, word.hash) : known->second;
  }
  Entry intern(llvm::StringRef text) { return intern(HashedWord(text)); }

  /// None if the module has never held this word.
  Symbol find(const HashedWord &word) const { return words_.lookup(word).symbol; }
  Symbol find(llvm::StringRef text) const { return find(HashedWord(text)); }

  llvm::StringRef operator[](Symbol symbol) const { return spellings_[symbol]; }
  size_t size() const { return spellings_.size(); }

private:
  /// Room for a small shader.
  static constexpr unsigned usualSize = 190;

  Entry add(llvm::StringRef text, uint64_t hash);

  llvm::BumpPtrAllocator arena_;
  llvm::DenseMap<HashedWord, Entry, HashedWord> words_{usualSize};
  IdVector<Symbol, llvm::StringRef> spellings_;
};

} // namespace wgsld
