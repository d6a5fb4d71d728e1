#pragma once

#include "protocol/event_loop.h"
#include "protocol/framing.h"

#include <algorithm>
#include <string>
#include <vector>

namespace wgsld::testing {

/// Yields `bytes`, at most `chunkSize` at a time.
inline protocol::ByteSource sourceOf(std::string bytes, size_t chunkSize = SIZE_MAX) {
  return [bytes = std::move(bytes), chunkSize,
          offset = size_t{0}](llvm::MutableArrayRef<char> buffer) mutable {
    size_t count = bytes.copy(buffer.data(), std::min(buffer.size(), chunkSize), offset);
    offset += count;
    return count;
  };
}

/// Gives the bodies of the messages from a source, one at a time.
class FrameReader {
public:
  explicit FrameReader(protocol::ByteSource source) : source_(std::move(source)) {}

  /// Nothing at the end of input.
  std::optional<std::string> next() {
    do {
      if (std::optional<std::string> body = decoder_.next(unread_))
        return body;
      unread_ = {buffer_.data(), source_(buffer_)};
    } while (!unread_.empty());
    return std::nullopt;
  }

private:
  protocol::ByteSource source_;
  protocol::FrameDecoder decoder_;
  std::vector<char> buffer_ = std::vector<char>(64 << 10);
  llvm::StringRef unread_;
};

/// The bodies of the well-formed messages in `bytes`.
inline std::vector<std::string> bodiesIn(std::string bytes) {
  FrameReader reader(sourceOf(std::move(bytes)));
  std::vector<std::string> bodies;
  while (std::optional<std::string> body = reader.next())
    bodies.push_back(std::move(*body));
  return bodies;
}

} // namespace wgsld::testing
