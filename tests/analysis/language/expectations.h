// The checks that the analyzer's tests go through. In their texts, `«…»` marks what is reported.

#pragma once

#include "analysis/module/module.h"

#include <catch2/catch.hpp>

#include <initializer_list>

namespace wgsld::testing {

/// Strings rather than pointers, so that a case may be computed.
using Cases = std::initializer_list<std::string>;

/// The diagnostics of a cold check.
std::vector<Diagnostic> diagnose(std::string text);

/// The code of an error, or else such as "warning unknown-rule".
std::string labelOf(const Diagnostic &diagnostic);

/// There is one diagnostic with this label at each mark, and no other.
void checkMarks(llvm::StringRef label, llvm::StringRef marked, llvm::ArrayRef<Diagnostic> found);

/// Each case is a module that breaks the rule where it is marked. One without marks is valid.
void checkRule(llvm::StringRef label, Cases cases);
/// Each case takes the place of the `$` in `frame`.
void checkRule(llvm::StringRef label, llvm::StringRef frame, Cases cases);
void checkValid(llvm::StringRef frame, Cases cases);

/// Here the places of notes are marked too. `expected` has a line for each message, note and help,
/// which begins with the number of its mark.
void checkWording(llvm::StringRef marked, llvm::StringRef expected);
void checkWording(llvm::StringRef marked, llvm::StringRef expected,
                  llvm::ArrayRef<Diagnostic> found);

std::string fill(llvm::StringRef frame, llvm::StringRef text);
/// In each copy, `#` stands for its number from 0, and `%` for the next number.
std::string repeat(llvm::StringRef text, size_t count);

} // namespace wgsld::testing
