#include "protocol/line_index.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <algorithm>

namespace wgsld::protocol {
namespace {

using llvm::StringRef;

/// The starts of the lines that follow the line breaks ending within [begin, end).
std::vector<uint32_t> findLineStarts(StringRef text, size_t begin, size_t end) {
  // Two searches for one byte are several times as fast as one search for either.
  StringRef searched = text.take_front(end);
  std::vector<uint32_t> starts;
  for (size_t at = searched.find('\n', begin); at < end; at = searched.find('\n', at + 1))
    starts.push_back(at + 1);
  auto lineFeeds = std::ssize(starts);
  for (size_t at = searched.find('\r', begin); at < end; at = searched.find('\r', at + 1))
    if (!text.substr(at).starts_with("\r\n"))
      starts.push_back(at + 1);
  std::ranges::inplace_merge(starts, starts.begin() + lineFeeds);
  return starts;
}

} // namespace

uint32_t countUnits(StringRef text, PositionEncoding encoding) {
  if (encoding == PositionEncoding::Utf8)
    return text.size();
  uint32_t characters = 0;
  uint32_t surrogatePairs = 0;
  for (uint8_t byte : text.bytes()) {
    characters += (byte & 0xC0) != 0x80;
    surrogatePairs += byte >= 0xF0;
  }
  return encoding == PositionEncoding::Utf16 ? characters + surrogatePairs : characters;
}

LineIndex::LineIndex(StringRef text, PositionEncoding encoding) : encoding_(encoding) {
  edit(text, 0, 0, text.size());
}

void LineIndex::edit(StringRef text, uint32_t offset, uint32_t removed, uint32_t inserted) {
  // The byte before the edit counts as edited: it may be a CR that gains or loses its LF.
  uint32_t begin = offset == 0 ? 0 : offset - 1;
  auto firstStale = llvm::upper_bound(lineStarts_, begin);
  auto firstKept = llvm::upper_bound(lineStarts_, offset + removed);
  for (uint32_t &start : llvm::make_range(firstKept, lineStarts_.end()))
    start += inserted - removed;

  std::vector<uint32_t> fresh = findLineStarts(text, begin, offset + inserted);
  lineStarts_.insert(lineStarts_.erase(firstStale, firstKept), fresh.begin(), fresh.end());
  lastOffset_ = 0;
  lastPosition_ = {};
}

uint32_t LineIndex::offsetOf(StringRef text, Position position) const {
  if (position.line >= lineStarts_.size())
    return text.size();
  StringRef rest = line(text, position.line);
  for (uint32_t unitsLeft = position.character; !rest.empty();) {
    StringRef character = rest.take_front(llvm::getNumBytesForUTF8(rest.front()));
    uint32_t units = countUnits(character, encoding_);
    if (units > unitsLeft)
      break;
    unitsLeft -= units;
    rest = rest.drop_front(character.size());
  }
  return rest.begin() - text.begin();
}

Position LineIndex::positionOf(StringRef text, uint32_t offset) const {
  uint32_t number = llvm::upper_bound(lineStarts_, offset) - lineStarts_.begin() - 1;
  offset = std::min<uint32_t>(offset, line(text, number).end() - text.begin());
  if (number != lastPosition_.line) {
    lastOffset_ = lineStarts_[number];
    lastPosition_ = {number, 0};
  }
  if (offset >= lastOffset_)
    lastPosition_.character += countUnits(text.slice(lastOffset_, offset), encoding_);
  else
    lastPosition_.character -= countUnits(text.slice(offset, lastOffset_), encoding_);
  lastOffset_ = offset;
  return lastPosition_;
}

StringRef LineIndex::line(StringRef text, uint32_t number) const {
  size_t end = number + 1 < lineStarts_.size() ? lineStarts_[number + 1] : text.size();
  return text.slice(lineStarts_[number], end).rtrim("\r\n");
}

} // namespace wgsld::protocol
