#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace wgsld::protocol {

constexpr size_t maxMessageSize = 128 << 20;

/// Puts the header before a message's body.
std::string frame(llvm::StringRef body);

/// Cuts a stream of bytes, which may come in pieces of any size, into the bodies of messages.
class FrameDecoder {
public:
  /// Takes from the front of `bytes` until a body is whole. Gives nothing if they run out first.
  /// Throws `Error` for a header without a usable length, and then skips to the next header.
  std::optional<std::string> next(llvm::StringRef &bytes);

private:
  bool takeLine(llvm::StringRef &bytes);
  void takeHeader(llvm::StringRef &bytes);

  // Of the header that is being read.
  std::string line_;
  std::optional<std::string> lengthField_;
  bool hasField_ = false;

  /// Known once the header is whole.
  std::optional<size_t> length_;
  std::string body_;
};

} // namespace wgsld::protocol
