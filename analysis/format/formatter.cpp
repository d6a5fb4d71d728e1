// The whole text is always laid out. Broken declarations, `format off` and a range only select
// among the edits, so they cannot disagree with a full run.

#include "analysis/format/formatter.h"

#include "analysis/base/lines.h"
#include "analysis/format/line_breaking.h"
#include "analysis/format/style.h"
#include "analysis/syntax/parse.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

constexpr llvm::StringLiteral lineEndCharacters = "\r\n";

struct Declaration {
  bool isBroken() const { return !tree.errors.empty() || !tree.damage.empty(); }

  uint32_t offset;
  Tree tree;
};

struct Source {
  uint32_t begin = 0;
  SymbolTable symbols;
  std::vector<Piece> pieces;
  std::vector<Declaration> declarations;
  /// No edit may touch these.
  std::vector<Span> frozen;
};

void readDeclarations(llvm::StringRef text, Source &source) {
  auto end = static_cast<uint32_t>(text.size());
  for (uint32_t offset = source.begin;;) {
    Tree tree = parseDeclaration(text.substr(offset), source.symbols);
    Span span{offset, offset + tree.length};
    size_t intactPieces = source.pieces.size();
    if (!appendPieces(text, span, source.symbols, source.pieces)) {
      source.frozen.push_back({offset, end});
      source.pieces.resize(intactPieces);
      source.pieces.push_back({.span = {end, end}});
      return;
    }
    if (tree.kind(tree.root) == NodeKind::Absent)
      return;
    if (source.declarations.emplace_back(offset, std::move(tree)).isBroken())
      source.frozen.push_back(span);
    offset = span.end;
  }
}

/// Whether a comment says `wgsld format off` or `wgsld format on`, perhaps followed by a reason.
bool isSwitch(llvm::StringRef comment, llvm::StringRef state) {
  comment = comment.drop_front(2).ltrim();
  return comment.consume_front("wgsld format ") && comment.take_while(llvm::isAlnum) == state;
}

void freezeSwitchedOff(llvm::StringRef text, Source &source) {
  bool isOff = false;
  for (const Piece &piece : source.pieces) {
    if (!piece.isComment() ||
        !isSwitch(text.slice(piece.span.begin, piece.span.end), isOff ? "on" : "off"))
      continue;
    isOff = !isOff;
    if (isOff)
      source.frozen.push_back({piece.span.end, static_cast<uint32_t>(text.size())});
    else // The closing comment is indented like the opening one.
      source.frozen.back().end = text.take_front(piece.span.begin).rtrim(" \t").size() - 1;
  }
  llvm::sort(source.frozen);
}

/// What stands between a piece and the one before it.
Span gapBefore(const Source &source, size_t piece) {
  return {piece == 0 ? source.begin : source.pieces[piece - 1].span.end,
          source.pieces[piece].span.begin};
}

/// The commonest one. Those inside comments never change, so they do not count.
llvm::StringRef lineEndingOf(llvm::StringRef text, const Source &source) {
  auto count = [&](llvm::StringRef ending) {
    size_t sum = 0;
    for (size_t piece = 0; piece < source.pieces.size(); ++piece) {
      Span gap = gapBefore(source, piece);
      sum += text.slice(gap.begin, gap.end).count(ending);
    }
    return sum;
  };
  size_t lineFeeds = count("\n");
  if (lineFeeds == 0)
    return count("\r") > 0 ? "\r" : "\n";
  return 2 * count("\r\n") > lineFeeds ? "\r\n" : "\n";
}

Layout layOut(Source &source) {
  LayoutBuilder builder(source.pieces);
  for (const Declaration &declaration : std::exchange(source.declarations, {})) {
    builder.advanceTo(declaration.offset);
    if (declaration.isBroken())
      builder.addBreak(BreakRule::Always, 0);
    else
      layOutDeclaration(declaration.tree, declaration.offset, source.symbols, builder);
  }
  return builder.finish();
}

/// The lines that a span touches, without the last one's ending. A selection of whole lines ends at
/// the start of the next, and does not touch that.
Span linesOf(llvm::StringRef text, Span span) {
  llvm::StringRef selected = text.slice(span.begin, span.end);
  selected.consume_back("\n");
  selected.consume_back("\r");
  return lineAt(text, span.begin).through(lineAt(text, span.begin + selected.size()));
}

/// Turns the gaps, in order, into edits.
class GapEditor {
public:
  GapEditor(llvm::StringRef text, const FormatOptions &options, llvm::StringRef lineEnding,
            Span editable, llvm::ArrayRef<Span> frozen)
      : text_(text), options_(options), lineEnding_(lineEnding), editable_(editable),
        frozen_(frozen) {}

  void rewrite(Span gap, const Spacing &spacing) {
    llvm::StringRef old = text_.slice(gap.begin, gap.end);
    // A comment here may be a directive in disguise, behind which the list goes on.
    bool keepsComma =
        old.contains(',') && (spacing.lineBreaks > 0 || text_.substr(gap.end).starts_with("/"));
    std::string comma(options_.changesCommas ? spacing.hasComma : keepsComma, ',');
    std::string lineBreaks;
    for (unsigned count = 0; count < spacing.lineBreaks; ++count)
      lineBreaks += lineEnding_;
    std::string blanks = options_.useTabs
                             ? std::string(spacing.indent, '\t')
                             : std::string(size_t{spacing.indent} * options_.indentWidth, ' ');
    blanks.append(spacing.spaces, ' ');
    if (spacing.lineBreaks > 0)
      blanks.insert(0, options_.margin);

    // The end of one line and the indentation of the next are edited apart, as a range may hold
    // only one of them. A comma that moves must come and go in one edit.
    size_t firstBreak = old.find_first_of(lineEndCharacters);
    if (lineBreaks.empty() || firstBreak == llvm::StringRef::npos ||
        old.substr(firstBreak).contains(',')) {
      replace(gap, comma + lineBreaks + blanks);
      return;
    }
    Span between{static_cast<uint32_t>(gap.begin + firstBreak),
                 static_cast<uint32_t>(gap.begin + old.find_last_of(lineEndCharacters) + 1)};
    replace({gap.begin, between.begin}, comma);
    replace(between, lineBreaks);
    replace({between.end, gap.end}, blanks);
  }

  std::vector<TextEdit> takeEdits() { return std::move(edits_); }

private:
  void replace(Span span, const std::string &replacement) {
    frozen_ = frozen_.drop_while([&](Span frozen) { return frozen.end < span.begin; });
    bool isFrozen = !frozen_.empty() && frozen_.front().begin <= span.end;
    if (isFrozen || !editable_.contains(span) || text_.slice(span.begin, span.end) == replacement)
      return;
    // Small edits keep an editor's cursor in place, but each takes far more memory than its text.
    bool joinsLast = !edits_.empty() &&
                     (edits_.back().span.end == span.begin || edits_.size() >= options_.mostEdits);
    if (joinsLast) {
      TextEdit &last = edits_.back();
      last.text += text_.slice(last.span.end, span.begin);
      last.text += replacement;
      last.span.end = span.end;
    } else {
      edits_.push_back({span, replacement});
    }
  }

  llvm::StringRef text_;
  const FormatOptions &options_;
  llvm::StringRef lineEnding_;
  Span editable_;
  llvm::ArrayRef<Span> frozen_;
  std::vector<TextEdit> edits_;
};

} // namespace

std::vector<TextEdit> formatText(llvm::StringRef text, const FormatOptions &options,
                                 std::optional<Span> within) {
  Source source;
  source.begin = text.starts_with(utf8ByteOrderMark) ? utf8ByteOrderMark.size() : 0;
  readDeclarations(text, source);
  freezeSwitchedOff(text, source);

  std::vector<Spacing> spacings = breakLines(source.pieces, layOut(source), options);

  Span editable = within ? linesOf(text, *within) : Span{0, static_cast<uint32_t>(text.size())};
  GapEditor editor(text, options, lineEndingOf(text, source), editable, source.frozen);
  for (auto [piece, spacing] : llvm::enumerate(spacings))
    editor.rewrite(gapBefore(source, piece), spacing);
  return editor.takeEdits();
}

} // namespace wgsld
