#include "analysis/base/lines.h"

namespace wgsld {
namespace {

llvm::StringRef endingAt(llvm::StringRef text, size_t offset) {
  return text.substr(offset, text.substr(offset).starts_with("\r\n") ? 2 : 1);
}

} // namespace

Span lineAt(llvm::StringRef text, uint32_t offset) {
  return {static_cast<uint32_t>(text.find_last_of("\r\n", offset) + 1),
          static_cast<uint32_t>(std::min(text.find_first_of("\r\n", offset), text.size()))};
}

size_t lineNumber(llvm::StringRef text, uint32_t offset) {
  llvm::StringRef before = text.take_front(offset);
  return 1 + before.count('\n') + before.count('\r') - before.count("\r\n");
}

llvm::StringRef lineEnding(llvm::StringRef text) {
  llvm::StringRef first = endingAt(text, lineAt(text, 0).end);
  return first.empty() ? "\n" : first;
}

Span withOwnLines(llvm::StringRef text, Span span) {
  Span lines = lineAt(text, span.begin).through(lineAt(text, span.end));
  if (text.slice(lines.begin, lines.end).trim().size() != span.size())
    return span;
  return {lines.begin, static_cast<uint32_t>(lines.end + endingAt(text, lines.end).size())};
}

} // namespace wgsld
