// What may be written at a cursor.

#pragma once

#include "analysis/ide/cursor.h"

namespace wgsld {

enum class Slot : uint8_t {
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

struct Site {
  Slot slot = Slot::Nothing;
  /// Of an expression: how late its value may be known.
  Stage latest = Stage::Runtime;
  /// Of an attribute or term.
  std::vector<Term> choices;
};

Site siteAt(const Cursor &cursor);

} // namespace wgsld
