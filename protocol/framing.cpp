#include "protocol/framing.h"

#include "protocol/error.h"

#include "llvm/ADT/Twine.h"

#include <utility>

namespace wgsld::protocol {
namespace {

using llvm::StringRef;

constexpr size_t maxFieldSize = 256;
constexpr llvm::StringLiteral lengthField = "Content-Length:";

size_t parseLength(const std::optional<std::string> &field) {
  if (!field)
    throw Error(ErrorCode::ParseError, "the header has no Content-Length");
  size_t length = 0;
  if (StringRef(*field).trim().getAsInteger(10, length))
    throw Error(ErrorCode::ParseError, "Content-Length is not a number of bytes");
  if (length > maxMessageSize)
    throw Error(ErrorCode::InvalidRequest, "the message is larger than the limit of " +
                                               std::to_string(maxMessageSize >> 20) + " MiB");
  return length;
}

} // namespace

std::string frame(StringRef body) {
  return (lengthField + " " + llvm::Twine(body.size()) + "\r\n\r\n" + body).str();
}

std::optional<std::string> FrameDecoder::next(StringRef &bytes) {
  takeHeader(bytes);
  if (!length_)
    return std::nullopt;
  StringRef piece = bytes.take_front(*length_ - body_.size());
  bytes = bytes.drop_front(piece.size());
  body_ += piece;
  if (body_.size() < *length_)
    return std::nullopt;
  length_.reset();
  return std::exchange(body_, {});
}

void FrameDecoder::takeHeader(StringRef &bytes) {
  while (!length_ && takeLine(bytes)) {
    std::string line = std::exchange(line_, {});
    StringRef field = StringRef(line).trim();
    bool endsHeader = field.empty() && hasField_;
    hasField_ = !field.empty();
    if (endsHeader) {
      size_t length = parseLength(std::exchange(lengthField_, std::nullopt));
      body_.reserve(length);
      length_ = length;
    }
    // A body ends without a line break, so after a bad length its remains precede this field.
    if (size_t at = field.rfind_insensitive(lengthField); at != StringRef::npos)
      lengthField_ = field.drop_front(at + lengthField.size()).str();
  }
}

/// Tells whether the line is whole. Only its end is kept, so that skipping a body takes no memory.
bool FrameDecoder::takeLine(StringRef &bytes) {
  size_t end = bytes.find('\n');
  line_ += bytes.take_front(end).take_back(maxFieldSize);
  if (line_.size() > maxFieldSize)
    line_.erase(0, line_.size() - maxFieldSize);
  bytes = bytes.split('\n').second;
  return end != StringRef::npos;
}

} // namespace wgsld::protocol
