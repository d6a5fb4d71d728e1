#include "protocol/framing.h"

#include "protocol/error.h"

#include "llvm/ADT/Twine.h"

namespace wgsld::protocol {
namespace {

using llvm::StringRef;

constexpr size_t bufferSize = 64 << 10;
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

FrameReader::FrameReader(Source source) : source_(std::move(source)), buffer_(bufferSize) {}

std::optional<std::string> FrameReader::next() {
  std::optional<size_t> length = readHeader();
  return length ? readBody(*length) : std::nullopt;
}

bool FrameReader::hasNext() const {
  constexpr llvm::StringLiteral headerEnd = "\r\n\r\n";
  size_t end = unread_.take_front(maxFieldSize).find(headerEnd);
  if (end == StringRef::npos)
    return false;
  StringRef digits = unread_.take_front(end).rsplit(lengthField).second.ltrim();
  size_t length = 0;
  return !digits.consumeInteger(10, length) && length <= unread_.size() - end - headerEnd.size();
}

std::optional<size_t> FrameReader::readHeader() {
  std::optional<std::string> length;
  bool started = false;
  while (std::optional<std::string> line = readLineEnd()) {
    StringRef field = StringRef(*line).trim();
    if (field.empty() && started)
      return parseLength(length);
    started |= !field.empty();
    // A body ends without a line break, so after a bad length its remains precede this field.
    if (size_t at = field.rfind_insensitive(lengthField); at != StringRef::npos)
      length = field.drop_front(at + lengthField.size()).str();
  }
  return std::nullopt;
}

/// Keeps only the end of a long line, so that skipping a body takes no memory.
std::optional<std::string> FrameReader::readLineEnd() {
  std::string line;
  while (true) {
    size_t end = unread_.find('\n');
    line += unread_.take_front(end).take_back(maxFieldSize);
    if (line.size() > maxFieldSize)
      line.erase(0, line.size() - maxFieldSize);
    if (end != StringRef::npos) {
      unread_ = unread_.drop_front(end + 1);
      return line;
    }
    unread_ = StringRef(buffer_.data(), source_(buffer_));
    if (unread_.empty())
      return std::nullopt;
  }
}

std::optional<std::string> FrameReader::readBody(size_t length) {
  std::string body = unread_.take_front(length).str();
  size_t filled = body.size();
  unread_ = unread_.drop_front(filled);
  body.resize(length);
  while (filled < length) {
    size_t count = source_({body.data() + filled, length - filled});
    if (count == 0)
      return std::nullopt;
    filled += count;
  }
  return body;
}

} // namespace wgsld::protocol
