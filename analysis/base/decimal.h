// Numbers in decimal, whatever the locale.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace wgsld {

// The fewest digits that give the same number.
std::string shortestDecimal(double value);
std::string shortestDecimal(float value);

/// None unless all of the text is a number, neither too large nor too small for a double.
std::optional<double> parseDecimal(llvm::StringRef text);

} // namespace wgsld
