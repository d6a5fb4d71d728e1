#pragma once

#include "protocol/framing.h"

#include <algorithm>
#include <string>
#include <vector>

namespace wgsld::testing {

/// Yields `bytes`, at most `chunkSize` at a time.
inline protocol::FrameReader::Source sourceOf(std::string bytes, size_t chunkSize = SIZE_MAX) {
  return [bytes = std::move(bytes), chunkSize,
          offset = size_t{0}](llvm::MutableArrayRef<char> buffer) mutable {
    size_t count = bytes.copy(buffer.data(), std::min(buffer.size(), chunkSize), offset);
    offset += count;
    return count;
  };
}

/// The bodies of the well-formed messages in `bytes`.
inline std::vector<std::string> bodiesIn(std::string bytes) {
  protocol::FrameReader reader(sourceOf(std::move(bytes)));
  std::vector<std::string> bodies;
  while (std::optional<std::string> body = reader.next())
    bodies.push_back(std::move(*body));
  return bodies;
}

} // namespace wgsld::testing
