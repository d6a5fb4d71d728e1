#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace wgsld::protocol {

/// Only declared here: the definition costs seconds in each file that includes it.
using Json = nlohmann::json;

/// The library recurses to copy or print a value, and spends tens of bytes on each.
constexpr size_t maxJsonDepth = 128;
constexpr size_t maxJsonValues = 2'000'000;

/// Parses `text` into `result`, mending the ill-formed Unicode that editors send. Throws `Error`
/// for bad or excessive JSON, leaving in `result` what came before the fault.
void parseJson(std::string text, Json &result);

/// Never fails: bytes that are not UTF-8 are replaced.
std::string printJson(const Json &value);

} // namespace wgsld::protocol
