// How text and failures cross between C++ and JavaScript. server/npm/src/core.ts has the other
// side.

#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ErrorOr.h"
#include "llvm/Support/raw_ostream.h"

#include <emscripten/val.h>

namespace wgsld {

using JsValue = emscripten::val;

/// A `Uint8Array` that holds only during the call that it is passed to.
inline JsValue bytesOf(llvm::StringRef text) {
  return JsValue(emscripten::typed_memory_view(text.size(), text.bytes_begin()));
}

/// An outcome is `{ value }`, or `{ error }` with the name of an `errno` value.
inline llvm::ErrorOr<JsValue> valueOf(const JsValue &outcome) {
  if (outcome["error"].isUndefined())
    return outcome["value"];
  return llvm::StringSwitch<std::errc>(outcome["error"].as<std::string>())
      .Case("EACCES", std::errc::permission_denied)
      .Case("EBUSY", std::errc::device_or_resource_busy)
      .Case("EISDIR", std::errc::is_a_directory)
      .Case("ELOOP", std::errc::too_many_symbolic_link_levels)
      .Case("ENAMETOOLONG", std::errc::filename_too_long)
      .Case("ENOENT", std::errc::no_such_file_or_directory)
      .Case("ENOSPC", std::errc::no_space_on_device)
      .Case("ENOTDIR", std::errc::not_a_directory)
      .Case("ENOTSUP", std::errc::not_supported)
      .Case("EPERM", std::errc::operation_not_permitted)
      .Case("EROFS", std::errc::read_only_file_system)
      .Default(std::errc::io_error);
}

/// For an outcome whose value is a string, or bytes.
inline llvm::ErrorOr<std::string> textOf(const JsValue &outcome) {
  llvm::ErrorOr<JsValue> value = valueOf(outcome);
  if (!value)
    return value.getError();
  return value->as<std::string>();
}

/// Writes to an `Output`. It has no buffer, so that two of them keep their order.
class JsStream final : public llvm::raw_ostream {
public:
  explicit JsStream(JsValue output)
      : raw_ostream(/*unbuffered=*/true), output_(std::move(output)) {}

  bool is_displayed() const override { return output_["isTerminal"].isTrue(); }
  bool has_colors() const override { return output_["hasColors"].isTrue(); }

private:
  void write_impl(const char *bytes, size_t size) override {
    output_.call<void>("write", bytesOf({bytes, size}));
    written_ += size;
  }
  uint64_t current_pos() const override { return written_; }

  JsValue output_;
  uint64_t written_ = 0;
};

} // namespace wgsld
