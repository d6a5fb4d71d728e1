#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace wgsld::protocol {

constexpr size_t maxMessageSize = 128 << 20;

/// Puts the header before a message's body.
std::string frame(llvm::StringRef body);

/// Cuts a stream of bytes into the bodies of messages.
class FrameReader {
public:
  /// Waits for some bytes, stores them and returns their number; zero at the end of input.
  using Source = std::function<size_t(llvm::MutableArrayRef<char>)>;

  explicit FrameReader(Source source);

  /// The next body, or nothing at the end of input. Throws `Error` for a header without a usable
  /// length; the following call skips to the next header.
  std::optional<std::string> next();
  /// Whether all of another message is known to have come, so that `next` would not wait.
  bool hasNext() const;

private:
  std::optional<size_t> readHeader();
  std::optional<std::string> readLineEnd();
  std::optional<std::string> readBody(size_t length);

  Source source_;
  std::vector<char> buffer_;
  /// The part of `buffer_` that is filled and not yet consumed.
  llvm::StringRef unread_;
};

} // namespace wgsld::protocol
