#include "server/lsp/hover_markup.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using llvm::StringRef;

/// Escapes no more than it must, because some editors show the backslashes.
std::string escapeInline(StringRef text) {
  auto isInsideWord = [&](size_t at) {
    return at > 0 && at + 1 < text.size() && llvm::isAlnum(text[at - 1]) &&
           llvm::isAlnum(text[at + 1]);
  };
  std::string escaped;
  for (auto [at, character] : llvm::enumerate(text)) {
    if (StringRef("\\`*[]<&~|$").contains(character) || (character == '_' && !isInsideWord(at)))
      escaped += '\\';
    escaped += character;
  }
  return escaped;
}

/// Also disarms what would start a heading, a list, a quotation or indented code.
std::string escapeLine(StringRef line) {
  std::string escaped;
  for (; line.starts_with(" ") || line.starts_with("\t"); line = line.drop_front())
    escaped += "\u00A0";

  StringRef number = line.take_while(llvm::isDigit);
  StringRef rest = line.drop_front(number.size());
  escaped += number;
  bool startsBlock = number.empty() ? rest.find_first_of("#>+-=:") == 0
                                    : rest.find_first_of(".)") == 0 &&
                                          (rest.size() == 1 || llvm::isSpace(rest[1]));
  if (startsBlock)
    escaped += '\\';
  return escaped + escapeInline(rest);
}

std::string escapeComment(StringRef comment) {
  std::string escaped;
  while (true) {
    StringRef line = comment.take_front(comment.find_first_of("\r\n"));
    escaped += escapeLine(line.rtrim());
    comment = comment.drop_front(line.size());
    if (comment.empty())
      return escaped;
    comment = comment.drop_front(comment.starts_with("\r\n") ? 2 : 1);
    escaped += "  \n"; // A hard line break.
  }
}

/// Keeps the code between backticks as it is.
std::string escapeFact(StringRef fact) {
  std::string escaped;
  while (fact.count('`') >= 2) {
    auto [prose, afterProse] = fact.split('`');
    auto [code, rest] = afterProse.split('`');
    escaped += escapeInline(prose) + "`" + code.str() + "`";
    fact = rest;
  }
  return escaped + escapeInline(fact);
}

std::string codeBlock(StringRef code, StringRef language) {
  size_t longestRun = 0;
  size_t run = 0;
  for (char character : code) {
    run = character == '`' ? run + 1 : 0;
    longestRun = std::max(longestRun, run);
  }
  std::string fence(std::max<size_t>(3, longestRun + 1), '`');
  return (fence + language + "\n" + code + "\n" + fence).str();
}

} // namespace

std::string renderHover(const Hover &hover, protocol::MarkupKind kind) {
  std::vector<std::string> paragraphs;
  auto add = [&](StringRef text, auto toMarkdown) {
    text = text.rtrim();
    if (!text.empty())
      paragraphs.push_back(kind == protocol::MarkupKind::Markdown ? toMarkdown(text) : text.str());
  };
  add(hover.declaration, [](StringRef code) { return codeBlock(code, "wgsl"); });
  add(hover.comment, escapeComment);
  for (const std::string &fact : hover.facts)
    add(fact, escapeFact);
  add(hover.layout, [](StringRef table) { return codeBlock(table, "text"); });
  add(hover.link, [](StringRef link) { return ("[WGSL specification](" + link + ")").str(); });
  return llvm::join(paragraphs, "\n\n");
}

} // namespace wgsld
