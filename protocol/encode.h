// Results and notifications as JSON text.

#pragma once

#include "protocol/types.h"

#include <cstddef>

namespace wgsld::protocol {

inline std::string encode(std::nullptr_t) { return "null"; }
std::string encode(const InitializeResult &result);
std::string encode(const Location &location);
std::string encode(const Hover &hover);
std::string encode(const FullDiagnosticReport &report);
std::string encode(const PublishDiagnosticsParams &params);
std::string encode(const CheckPipelineResult &result);

template <typename Value>
std::string encode(const std::optional<Value> &value) {
  return value ? encode(*value) : encode(nullptr);
}

} // namespace wgsld::protocol
