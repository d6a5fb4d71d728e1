#include "analysis/imports/path_target.h"

namespace wgsld::imports {
namespace {

std::optional<PathTarget> lead(Span word, const Resolution &found) {
  // Like a namespace, a mere folder leads to the first file that is in it.
  if (found.firstFile)
    return PathTarget{word, {found.firstFile, {}}};
  if (found.module == nullptr || found.kind == Resolution::Kind::MissingItem)
    return std::nullopt;
  const DialectFile &file = found.module->file;
  if (found.item != nullptr)
    return PathTarget{word, {file.id, found.item->name.span}};
  if (found.kind == Resolution::Kind::InactiveItem)
    for (DeclaredWord declared : file.declarationsOf(found.word.text))
      if (declared.isModuleScope)
        return PathTarget{word, {file.id, declared.span}};
  return PathTarget{word, {file.id, {}}};
}

/// The words of a path up to the one at an offset. Empty if none is there.
llvm::ArrayRef<WrittenName> wordsThrough(const Path &path, uint32_t offset) {
  const WrittenName *last =
      llvm::find_if(path, [&](const WrittenName &word) { return word.span.touches(offset); });
  return {path.begin(), last == path.end() ? path.begin() : last + 1};
}

} // namespace

std::optional<PathTarget> pathTargetAt(Resolver &resolver, const Variant &from, uint32_t offset) {
  for (const Import &import : from.file.imports) {
    if (import.name.span.touches(offset))
      return lead(import.name.span, resolver.resolve(from, import.path));
    if (llvm::ArrayRef<WrittenName> words = wordsThrough(import.path, offset); !words.empty())
      return lead(words.back().span, resolver.resolve(from, words));
  }
  for (const Path &path : from.file.paths) {
    if (llvm::ArrayRef<WrittenName> words = wordsThrough(path, offset); !words.empty()) {
      Resolution found = resolver.resolveInCode(from, words);
      return found.kind == Resolution::Kind::Item ? std::nullopt : lead(words.back().span, found);
    }
  }
  return std::nullopt;
}

} // namespace wgsld::imports
