#pragma once

#include "analysis/base/diagnostic_kind.h"
#include "analysis/base/text_edit.h"

#include <optional>
#include <string>
#include <vector>

namespace wgsld {

/// An error means that the target rejects the code, and a warning in a shader is one that the
/// target gives. Our own advice is `Info` or `Hint`.
enum class Severity : uint8_t { Error, Warning, Info, Hint };

struct Note {
  Span span;
  std::string message;

  friend bool operator==(const Note &, const Note &) = default;
};

/// The edit that a help describes.
struct Fix : TextEdit {
  Fix(TextEdit edit) : TextEdit(std::move(edit)) {}
  Fix(Span span, std::string text, bool isCertain = false)
      : TextEdit{span, std::move(text)}, isCertain(isCertain) {}

  static Fix certain(Span span, std::string text) { return {span, std::move(text), true}; }
  static Fix certainInsertion(uint32_t offset, std::string text) {
    return certain({offset, offset}, std::move(text));
  }

  friend bool operator==(const Fix &, const Fix &) = default;

  /// The mistake has only this reading, so the edit may be made without asking.
  bool isCertain = false;
};

/// What to do about a mistake.
struct Remedy {
  std::string help;
  std::optional<Fix> fix;
};

/// Messages are plain text in lower case without a final stop. Backticks mark code.
struct Diagnostic {
  DiagnosticKind kind{};
  Severity severity = Severity::Error;
  Span span;
  std::string message;
  std::vector<Note> notes;
  /// What to do about it. May be empty, or hold several lines.
  std::string help;
  /// None unless a single edit does it.
  std::optional<Fix> fix;

  friend bool operator==(const Diagnostic &, const Diagnostic &) = default;
};

} // namespace wgsld
