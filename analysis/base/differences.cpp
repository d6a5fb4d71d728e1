#include "analysis/base/differences.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld {
namespace {

constexpr unsigned never = newestNaga + 1;

constexpr DifferenceRow differenceRows[] = {
#define NAGA_REJECTS(name, first, last, what, help) {{first, last}, what, help},
#define NAGA_ALLOWS(name, first, last) {{first, last}},
#include "analysis/base/differences.def"
};

constexpr UnevaluatedRow unevaluatedRows[] = {
#define UNEVALUATED(builtin, last, abstract) {builtin, last, abstract},
#include "analysis/base/differences.def"
};

constexpr WordRow wordRows[] = {
#define BROWSER_WORD(kind, word, first)                                                            \
  {WordKind::kind, word, true, {first, newestNaga}, "", never},
#define WGPU_WORD(kind, word, first, last, extension, from)                                        \
  {WordKind::kind, word, false, {first, last}, extension, from},
#include "analysis/base/differences.def"
};

bool standsFor(llvm::StringRef pattern, llvm::StringRef word) {
  // Nearly all rows fail at the first letter.
  if (word.empty() || (pattern.front() != word.front() && pattern.front() != '*'))
    return false;
  return pattern.back() == '*' ? word.starts_with(pattern.drop_back()) : word == pattern;
}

} // namespace

const DifferenceRow &rowOf(Difference difference) {
  return differenceRows[static_cast<size_t>(difference)];
}

const UnevaluatedRow *findUnevaluated(llvm::StringRef builtin, unsigned nagaVersion) {
  for (const UnevaluatedRow &row : unevaluatedRows)
    if (nagaVersion <= row.lastVersion && standsFor(row.word, builtin))
      return &row;
  return nullptr;
}

const WordRow *findWordRow(WordKind kind, llvm::StringRef word) {
  for (const WordRow &row : wordRows)
    if (row.kind == kind && standsFor(row.word, word))
      return &row;
  return nullptr;
}

bool isAccepted(WordKind kind, llvm::StringRef word, const Conventions &conventions) {
  const WordRow *row = findWordRow(kind, word);
  if (row == nullptr)
    return true;
  if (conventions.target == Target::Browser)
    return row->isInBrowser;
  return row->versions.contains(conventions.nagaVersion) &&
         (row->isInBrowser || !conventions.isPortable);
}

} // namespace wgsld
