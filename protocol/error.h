#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace wgsld::protocol {

enum class ErrorCode : int32_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  /// The request is well formed, and the message tells the user why it is refused.
  RequestFailed = -32803,
};

/// Thrown while a message is read or handled. It becomes the response to a request, and a line of
/// the log for a notification.
class Error : public std::runtime_error {
public:
  Error(ErrorCode code, const std::string &message) : std::runtime_error(message), code_(code) {}

  static Error cancelled() { return {ErrorCode::RequestCancelled, "the request was cancelled"}; }

  ErrorCode code() const { return code_; }

private:
  ErrorCode code_;
};

} // namespace wgsld::protocol
