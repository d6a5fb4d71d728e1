#include "analysis/format/line_breaking.h"

namespace wgsld {
namespace {

using enum TokenKind;

class LineBreaker {
public:
  LineBreaker(llvm::ArrayRef<Piece> pieces, const Layout &layout, const FormatOptions &options)
      : pieces_(pieces), layout_(layout), options_(options), spacings_(pieces.size()) {
    states_.resize(layout.groups.size());
    Position position;
    positions_.reserve(pieces.size());
    for (auto [piece, gap] : llvm::zip(pieces, layout.gaps)) {
      position.column += gap.hasSpace;
      position.forcedBreaks += gap.when == BreakRule::Always;
      positions_.push_back(position);
      position.column += piece.width;
    }
  }

  std::vector<Spacing> run() {
    for (uint32_t index = 0; index < pieces_.size(); ++index) {
      if (index > 0)
        decideGap(index);
      for (; nextGroup_.index < states_.size() && layout_.groups[nextGroup_].firstPiece == index;
           ++nextGroup_.index)
        states_[nextGroup_] = {indent_, !fits(layout_.groups[nextGroup_], index, column_)};

      const Piece &piece = pieces_[index];
      if (piece.kind == Piece::Kind::LineComment && index > 0 && spacings_[index].lineBreaks == 0)
        addTrailingComment(index);
      holdsOnlyClosers_ &= piece.is(RightParen) || piece.is(RightBracket);
      column_ += piece.width;
    }
    alignTrailingComments();
    return std::move(spacings_);
  }

private:
  /// Where a piece would begin if the whole text were one line.
  struct Position {
    uint32_t column = 0;
    uint32_t forcedBreaks = 0;
  };

  struct GroupState {
    uint32_t indent = 0;
    bool isBroken = false;
  };

  /// Comments that end consecutive lines, and will begin in one column.
  struct CommentRun {
    struct Comment {
      uint32_t piece;
      size_t column;
    };

    std::vector<Comment> comments;
    size_t column = 0;
    size_t width = 0;
    uint32_t lastLine = 0;
    uint32_t indent = 0;
  };

  bool fits(uint32_t first, uint32_t last, size_t column) const {
    size_t width = positions_[last].column + pieces_[last].width - positions_[first].column;
    return positions_[last].forcedBreaks == positions_[first].forcedBreaks &&
           column + width <= options_.lineWidth;
  }

  /// Whether a group's pieces from `first` on fit on one line.
  bool fits(const Group &group, uint32_t first, size_t column) const {
    return fits(first, group.endPiece - 1, column + group.precedesComma);
  }

  bool shouldHang(uint32_t index, size_t here, size_t below) const {
    const Group &value = layout_.groups[nextGroup_];
    if (below >= here || fits(value, index, here))
      return false;
    uint32_t last = index;
    while (layout_.gaps[last + 1].when == BreakRule::Never && !pieces_[last + 1].isComment())
      ++last;
    return fits(value, index, below) || !fits(index, last, here);
  }

  bool shouldBreak(uint32_t index) {
    const Gap &gap = layout_.gaps[index];
    GroupState &state = states_[gap.group];
    size_t here = column_ + gap.hasSpace;
    switch (gap.when) {
    case BreakRule::Never:
      return false;
    case BreakRule::BeforeOperator:
      if (holdsOnlyClosers_ && indent_ == state.indent &&
          fits(layout_.groups[gap.group], index, here))
        state.isBroken = false;
      return state.isBroken;
    case BreakRule::WithGroup:
      return state.isBroken;
    case BreakRule::Fill:
      return !fits(layout_.groups[nextGroup_], index, here);
    case BreakRule::Hang:
      return shouldHang(index, here, columnOf(state.indent + gap.indent));
    case BreakRule::Always:
      return true;
    }
    llvm_unreachable("every kind of break is handled");
  }

  void decideGap(uint32_t index) {
    const Gap &gap = layout_.gaps[index];
    Spacing &spacing = spacings_[index];
    spacing.hasComma = gap.hasTrailingComma && states_[gap.group].isBroken;
    column_ += spacing.hasComma;
    if (!shouldBreak(index)) {
      spacing.spaces = gap.hasSpace;
      column_ += gap.hasSpace;
      return;
    }
    const Piece &piece = pieces_[index];
    bool endsSomething = piece.is(RightBrace) || piece.is(RightParen) || piece.is(EndOfText);
    bool keepsBlankLine =
        gap.when == BreakRule::Always && piece.lineBreaksBefore > 1 && !endsSomething;
    spacing.lineBreaks = keepsBlankLine ? 2 : 1;
    spacing.indent = indent_ = states_[gap.group].indent + gap.indent;
    line_ += spacing.lineBreaks;
    column_ = columnOf(indent_);
    holdsOnlyClosers_ = true;
  }

  size_t columnOf(uint32_t indent) const { return size_t{indent} * options_.indentWidth; }

  void addTrailingComment(uint32_t index) {
    size_t width = pieces_[index].width;
    if (line_ != run_.lastLine + 1 || indent_ != run_.indent ||
        std::max(run_.column, column_) + std::max(run_.width, width) > options_.lineWidth)
      alignTrailingComments();
    run_.comments.push_back({index, column_});
    run_.column = std::max(run_.column, column_);
    run_.width = std::max(run_.width, width);
    run_.lastLine = line_;
    run_.indent = indent_;
  }

  void alignTrailingComments() {
    for (auto [piece, column] : run_.comments)
      spacings_[piece].spaces += run_.column - column;
    run_ = {};
  }

  llvm::ArrayRef<Piece> pieces_;
  const Layout &layout_;
  const FormatOptions &options_;
  std::vector<Position> positions_;
  IdVector<GroupId, GroupState> states_;
  std::vector<Spacing> spacings_;
  GroupId nextGroup_{0};
  CommentRun run_;

  // The line that is being filled.
  uint32_t line_ = 0;
  uint32_t indent_ = 0;
  size_t column_ = 0;
  bool holdsOnlyClosers_ = false;
};

} // namespace

std::vector<Spacing> breakLines(llvm::ArrayRef<Piece> pieces, const Layout &layout,
                                const FormatOptions &options) {
  return LineBreaker(pieces, layout, options).run();
}

} // namespace wgsld
