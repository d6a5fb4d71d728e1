#include "analysis/base/decimal.h"

#include <fast_float/fast_float.h>

#include <charconv>

namespace wgsld {
namespace {

std::string shortestDigits(auto value) {
  char digits[32];
  return {digits, std::to_chars(digits, std::end(digits), value).ptr};
}

} // namespace

std::string shortestDecimal(double value) { return shortestDigits(value); }
std::string shortestDecimal(float value) { return shortestDigits(value); }

std::optional<double> parseDecimal(llvm::StringRef text) {
  double value = 0;
  auto [end, error] = fast_float::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end())
    return std::nullopt;
  return value;
}

} // namespace wgsld
