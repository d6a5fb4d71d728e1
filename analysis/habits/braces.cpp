// Braces that C lets one leave out, and those that are simply forgotten.

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/habits/remedies.h"

namespace wgsld::habits {
namespace {

/// How many more braces open than close.
ptrdiff_t unclosedBraces(const Passage &passage) {
  ptrdiff_t balance = 0;
  for (size_t index = 0; index < passage.size(); ++index)
    balance += (passage.kindAt(index) == TokenKind::LeftBrace) -
               (passage.kindAt(index) == TokenKind::RightBrace);
  return balance;
}

/// Whether a token is the last before the place of a block.
bool endsHeader(const Passage &passage, size_t last) {
  using enum TokenKind;
  if (passage.isAnyOf(last + 1, {LeftBrace, At, EndOfText}))
    return false;
  if (passage.kindAt(last) == Else)
    return passage.kindAt(last + 1) != If;
  std::optional<size_t> open =
      passage.kindAt(last) == RightParen ? passage.partnerOf(last) : std::nullopt;
  if (open && passage.isAnyOf(*open - 1, {If, For, While, Switch}))
    return true;
  size_t first = passage.skipBackward(last + 1);
  return passage[last + 1].startsLine() && first <= last &&
         passage.isAnyOf(first, {If, Else, While, Loop, Switch, Case, Default, Continuing, Fn, At});
}

/// Puts a closing brace on a new line after that of `last`, indented like the line of `header`.
Fix closeBelow(const Passage &passage, size_t header, size_t last) {
  uint32_t tokenEnd = passage[last].span.end;
  uint32_t lineEnd = lineAt(passage.text, tokenEnd).end;
  // The end of the line may be within a comment that goes on.
  if (passage.textOf(Span{tokenEnd, lineEnd}).contains("/*"))
    lineEnd = tokenEnd;
  return {{lineEnd, lineEnd},
          format("{0}{1}}", lineEnding(passage.text), passage.indentationAt(header))};
}

/// The first token after `opening` whose line is indented no further than the line of that.
size_t endOfIndented(const Passage &passage, size_t opening) {
  size_t indent = passage.indentationAt(opening).size();
  size_t end = opening + 1;
  while (end < passage.size() && passage[end].indent > indent)
    ++end;
  return end;
}

/// Whether the indentation says that a `}` closes what a token opens.
bool looksClosed(const Passage &passage, size_t opening) {
  size_t end = endOfIndented(passage, opening);
  return passage.kindAt(end) == TokenKind::RightBrace &&
         passage[end].indent == passage.indentationAt(opening).size();
}

/// The `}` of the block that follows the header at a token, if that has a block.
std::optional<size_t> endOfBlockAfter(const Passage &passage, size_t header) {
  // The block of a header further on is not this one's.
  auto beginsOther = [&](size_t token) {
    return token > header &&
           passage.isAnyOf(token, {TokenKind::If, TokenKind::For, TokenKind::While,
                                   TokenKind::Switch, TokenKind::Loop});
  };
  size_t index = passage.skipForward(header, beginsOther);
  if (passage.kindAt(index) != TokenKind::LeftBrace)
    return std::nullopt;
  for (size_t depth = 0; index < passage.size(); ++index) {
    depth += passage.kindAt(index) == TokenKind::LeftBrace;
    if (passage.kindAt(index) == TokenKind::RightBrace && --depth == 0)
      return index;
  }
  return std::nullopt;
}

/// The last token of the statement that begins at `first`. One with blocks must have its braces.
std::optional<size_t> endOfStatement(const Passage &passage, size_t first) {
  using enum TokenKind;
  if (!passage.isAnyOf(first, {If, For, While})) {
    size_t last = passage.skipForward(first);
    return passage.kindAt(last) == Semicolon && last != first ? std::optional(last) : std::nullopt;
  }
  std::optional<size_t> last = endOfBlockAfter(passage, first);
  // As in C, an `else` belongs to the nearest `if` that has none.
  for (size_t keyword = first;
       last && passage.kindAt(keyword) == If && passage.kindAt(*last + 1) == Else;) {
    keyword = *last + 2;
    bool hasBlock = passage.isAnyOf(keyword, {If, LeftBrace});
    last = hasBlock ? endOfBlockAfter(passage, keyword) : std::nullopt;
  }
  return last;
}

MaybeRemedy wrapStatement(const Passage &passage, size_t header) {
  // All that follows C's `case` belongs to it, and runs on into the next.
  if (passage.isAnyOf(passage.skipBackward(header + 1), {TokenKind::Case, TokenKind::Default}))
    return Remedy{
        "put the statements of each case in braces. A case never runs on into the next, "
        "so it needs no `break`, and several values can share one, as in `case 1, 2 { … }`"};
  size_t first = header + 1;
  std::optional<size_t> end = endOfStatement(passage, first);
  if (!end)
    return std::nullopt;
  size_t last = *end;

  Token next = passage[last + 1];
  bool isOnOwnLines = passage[first].startsLine() && next.startsLine();
  Fix closing = isOnOwnLines ? closeBelow(passage, header, last)
                             : Fix({passage[last].span.end, passage[last].span.end}, " }");
  Span body{passage[header].span.end, closing.span.end};
  // The author may think that all which is indented alike belongs to the block.
  bool seemsToGoOn = isOnOwnLines && next.indent >= passage[first].indent;
  return Remedy{"WGSL needs braces even for one statement",
                Fix(body, format(" {{{0}{1}", passage.textOf(body), closing.text), !seemsToGoOn)};
}

} // namespace

MaybeRemedy addOpeningBrace(const Passage &passage, size_t error) {
  // The error is on the header if that ends its line, and else on what follows.
  for (size_t header : {error, error - 1}) {
    if (!endsHeader(passage, header) || (header != error && passage[error].startsLine()))
      continue;
    if (unclosedBraces(passage) >= 0)
      return wrapStatement(passage, header);
    // The `}` that is left over may be a slip of its own.
    uint32_t place = passage[header].span.end;
    return Remedy{"add `{`", Fix({place, place}, " {", looksClosed(passage, header))};
  }
  return std::nullopt;
}

MaybeRemedy addClosingBrace(const Passage &passage, size_t error) {
  if (passage.kindAt(error) != TokenKind::LeftBrace || unclosedBraces(passage) <= 0 ||
      looksClosed(passage, error))
    return std::nullopt;
  return Remedy{"add `}` where the indentation says that the block ends",
                closeBelow(passage, error, endOfIndented(passage, error) - 1)};
}

} // namespace wgsld::habits
