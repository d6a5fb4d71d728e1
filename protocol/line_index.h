#pragma once

#include "protocol/position.h"

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace wgsld::protocol {

/// The length of valid UTF-8 text, in the units of an encoding.
uint32_t countUnits(llvm::StringRef text, PositionEncoding encoding);

/// Converts between positions and byte offsets into valid UTF-8 text. Lines end in LF, CR or CRLF.
///
/// The text belongs to someone else and moves when it is edited, so each call is handed it.
class LineIndex {
public:
  LineIndex(llvm::StringRef text, PositionEncoding encoding);

  /// Records that `removed` bytes at `offset` gave way to `inserted` bytes, making `text`. Reads
  /// only the new bytes and their neighbours.
  void edit(llvm::StringRef text, uint32_t offset, uint32_t removed, uint32_t inserted);

  /// A position past the end of its line or of the text means that end. One inside a character
  /// means the start of that character.
  uint32_t offsetOf(llvm::StringRef text, Position position) const;
  Position positionOf(llvm::StringRef text, uint32_t offset) const;

  /// The slice of `text` that is this line, without its line break.
  llvm::StringRef line(llvm::StringRef text, uint32_t number) const;

private:
  PositionEncoding encoding_;
  std::vector<uint32_t> lineStarts_{0};

  /// The last answer of `positionOf`. Counting on from it keeps a series of conversions linear in
  /// minified text, which is one long line.
  mutable uint32_t lastOffset_ = 0;
  mutable Position lastPosition_;
};

} // namespace wgsld::protocol
