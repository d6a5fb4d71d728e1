#include "analysis/project/quoted_paths.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using llvm::StringRef;
using Base = QuotedPath::Base;

/// The word that leads up to a quotation mark, as `import` does in `import("`. A directive's has
/// its `#`.
StringRef leadingWord(StringRef before) {
  before = before.rtrim(" \t\r\n(!=\\");
  size_t begin = before.size();
  while (begin > 0 &&
         (llvm::isAlnum(before[begin - 1]) || StringRef("_#").contains(before[begin - 1])))
    --begin;
  return before.drop_front(begin);
}

std::optional<Base> baseAfter(StringRef word, Language language) {
  if (language == Language::Wgsl || word == "#include" || word == "#import")
    return Base::Search;
  if (language == Language::Rust)
    return word.starts_with("include_") ? Base::File : Base::Assets;
  if (llvm::is_contained({"from", "import", "require", "URL"}, word))
    return Base::File;
  if (word == "fetch" || word == "src")
    return language == Language::Page ? Base::File : Base::Page;
  return std::nullopt;
}

/// The text from a quotation mark on its line to the end of a shader file's extension.
std::optional<Span> pathWithExtensionAt(StringRef text, size_t dot) {
  constexpr size_t longestPath = 1024;
  constexpr StringRef quotes = "\"'`";
  StringRef rest = text.drop_front(dot);
  if (!rest.consume_front(".wgsl") && !rest.consume_front(".wesl"))
    return std::nullopt;
  if (rest.empty() || (rest.front() != '?' && !quotes.contains(rest.front())))
    return std::nullopt;
  StringRef before = text.take_front(dot).take_back(longestPath);
  size_t quote = before.find_last_of("\"'`\r\n");
  if (quote == StringRef::npos || !quotes.contains(before[quote]))
    return std::nullopt;
  return Span{static_cast<uint32_t>(dot - before.size() + quote + 1),
              static_cast<uint32_t>(text.size() - rest.size())};
}

} // namespace

std::vector<QuotedPath> quotedShaderPaths(const SourceFile &file) {
  StringRef text = file.text();
  std::vector<QuotedPath> found;
  for (size_t dot = text.find(".w"); dot != StringRef::npos; dot = text.find(".w", dot + 1)) {
    std::optional<Span> span = pathWithExtensionAt(text, dot);
    if (!span)
      continue;
    StringRef word = leadingWord(text.take_front(span->begin - 1));
    if (std::optional<Base> base = baseAfter(word, file.language()))
      found.push_back({*span, *base});
  }
  return found;
}

} // namespace wgsld
