#pragma once

#include "analysis/ide/name_kind.h"
#include "analysis/module/module.h"

#include <string>
#include <vector>

namespace wgsld {

/// What sort of thing may be written at a cursor.
enum class SiteKind : uint8_t {
  /// A name that is being declared, or a place for punctuation.
  Nothing,
  ModuleScope,
  Statement,
  SwitchCase,
  Expression,
  Type,
  Member,
  Attribute,
  /// One of a few words, such as address spaces.
  Term,
};

struct Completion {
  std::string label;
  NameKind kind{};
  /// A type or signature.
  std::string detail;
  /// Plain text, which may be the author's.
  std::string documentation;
  /// What to insert instead of the label, in the snippet syntax of LSP and TextMate. May be empty.
  std::string snippet;
  /// The edit of the file that brings the name into scope, if it needs one.
  std::optional<TextEdit> import;
};

struct Completions {
  /// The part of a word that has been typed.
  Span replaced;
  /// The best first.
  std::vector<Completion> items;
  /// More would match than are listed, so typing on should ask again.
  bool isIncomplete = false;
  SiteKind site = SiteKind::Nothing;
};

Completions complete(const Module &module, uint32_t offset);

} // namespace wgsld
