#pragma once

#include "analysis/ide/name_kind.h"
#include "analysis/module/module.h"

#include <string>
#include <vector>

namespace wgsld {

/// A declaration, as outlines and searches list it.
struct DeclaredSymbol {
  std::string name;
  NameKind kind{};
  /// A type or signature.
  std::string detail;
  Span span;
  Span nameSpan;
  /// The members of a struct.
  std::vector<DeclaredSymbol> children;
};

struct Place;

DeclaredSymbol declaredSymbol(const Analysis &analysis, Place declaration);

/// The module-scope declarations, in the order of the text.
std::vector<DeclaredSymbol> documentSymbols(const Module &module);

} // namespace wgsld
