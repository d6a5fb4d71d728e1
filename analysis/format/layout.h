// Where lines may break. Pieces form nested groups, as in Oppen's pretty printer: a group that fits
// stays on one line, and one that does not takes its breaks.

#pragma once

#include "analysis/format/pieces.h"

#include "llvm/ADT/ArrayRef.h"

namespace wgsld {

using GroupId = Id<struct GroupTag>;

/// When a gap becomes a line break.
enum class BreakRule : uint8_t {
  Never,
  /// If its group does not fit.
  WithGroup,
  /// Likewise, unless the rest of the group fits after a bracket that closes a broken list.
  BeforeOperator,
  /// If the group that follows does not fit.
  Fill,
  /// If that lets the group that follows stay on one line, or even its beginning does not fit.
  Hang,
  Always,
};

/// What stands before a piece.
struct Gap {
  BreakRule when = BreakRule::Never;
  bool hasSpace = false;
  /// Levels of indentation after a break, beyond those of the line where the group begins.
  uint8_t indent = 0;
  /// The gap begins with a comma if the group does not fit.
  bool hasTrailingComma = false;
  GroupId group;
};

struct Group {
  uint32_t firstPiece = 0;
  /// Past the group's pieces, and past what must follow them on the same line.
  uint32_t endPiece = 0;
  /// A trailing comma follows too.
  bool precedesComma = false;
};

struct Layout {
  /// One for each piece.
  std::vector<Gap> gaps;
  /// In the order of their beginnings.
  IdVector<GroupId, Group> groups;
};

/// Walks the tokens once. It settles spaces and places comments; its user adds groups and breaks.
class LayoutBuilder {
public:
  explicit LayoutBuilder(llvm::ArrayRef<Piece> pieces);

  /// Passes the tokens that begin before `offset`.
  void advanceTo(uint32_t offset);
  /// Passes the tokens up to and including the next one of this kind.
  void advancePast(TokenKind kind);

  /// Puts a break of the innermost group before the next token. Call it before opening a group
  /// there.
  void addBreak(BreakRule when, uint8_t indent);
  /// Ends the innermost group's list, before its closing bracket.
  void addTrailingComma();

  void openGroup();
  void closeGroup();

  /// The most line breaks that the author put between any two pieces from the token before `offset`
  /// to the token at it.
  uint8_t lineBreaksBefore(uint32_t offset) const;
  bool hasCommentBefore(uint32_t offset) const;

  Layout finish();

private:
  void advance();
  void findNextToken();
  void placeNextToken(BreakRule when, uint8_t indent);
  void placeNextToken();
  void endClosedGroups();
  bool needsSpace() const;
  size_t pieceAt(uint32_t offset) const;

  llvm::ArrayRef<Piece> pieces_;
  Layout layout_;
  std::vector<GroupId> open_;
  /// Closed groups, until a break of a group around them shows how much must fit after them.
  std::vector<GroupId> closed_;

  /// The comments before the next token begin at `gapBegin_`. Those from `lead_` on stand before
  /// it on its line, and move with it.
  uint32_t gapBegin_ = 0;
  uint32_t lead_ = 0;
  uint32_t next_ = 0;
  bool isNextPlaced_ = false;
  TokenKind previous_ = TokenKind::EndOfText;
  bool followsPrefixOperator_ = false;
};

} // namespace wgsld
