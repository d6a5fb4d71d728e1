#include "analysis/syntax/symbol_table.h"

#include "analysis/base/hole.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

#include <array>

namespace wgsld {

static constexpr llvm::StringLiteral reservedWords =
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await "
    "become cast catch class co_await co_return co_yield coherent column_major common compile "
    "compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype "
    "delete demote demote_to_helper do dynamic_cast enum explicit export extends extern "
    "external fallthrough filter final finally friend from fxgroup get goto groupshared highp "
    "impl implements import inline instanceof interface layout lowp macro macro_rules match "
    "mediump meta mod module move mut mutable namespace new nil noexcept noinline "
    "nointerpolation non_coherent noncoherent noperspective null nullptr of operator package "
    "packoffset partition pass patch pixelfragment precise precision premerge priv protected "
    "pub public readonly ref regardless register reinterpret_cast require resource restrict "
    "self set shared sizeof smooth snorm static static_assert static_cast std subroutine super "
    "target template this thread_local throw trait try type typedef typeid typename typeof "
    "union unless unorm unsafe unsized use using varying virtual volatile wgsl where with "
    "writeonly yield";

HashedWord::HashedWord(llvm::StringRef word) : text(word) {
  for (size_t start = 0; start <= word.size(); start += chunkSize) {
    std::array<char, chunkSize> chunk{};
    llvm::copy(word.substr(start, chunkSize), chunk.begin());
    hash = extend(hash, llvm::support::endian::read64le(chunk.data()));
  }
}

TokenKind classifyWord(const HashedWord &word) {
  using Kinds = llvm::DenseMap<HashedWord, TokenKind, HashedWord>;
  static const Kinds special = [] {
    Kinds words = {
        {HashedWord("_"), TokenKind::Underscore},
#define KEYWORD(Name, Spelling) {HashedWord(Spelling), TokenKind::Name},
#include "analysis/syntax/tokens.def"
    };
    for (llvm::StringRef reserved : llvm::split(reservedWords, ' '))
      words[HashedWord(reserved)] = TokenKind::ReservedWord;
    return words;
  }();
  auto found = special.find(word);
  if (found != special.end())
    return found->second;
  if (hasHole(word.text))
    return TokenKind::Hole;
  return word.text.starts_with("__") ? TokenKind::ReservedWord : TokenKind::Identifier;
}

SymbolTable::Entry SymbolTable::add(llvm::StringRef text, uint64_t hash) {
  HashedWord kept(text.copy(arena_), hash);
  Entry word{spellings_.add(kept.text), classifyWord(kept)};
  words_.try_emplace(kept, word);
  return word;
}

} // namespace wgsld
