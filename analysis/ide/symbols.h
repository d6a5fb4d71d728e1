#pragma once

#include "analysis/ide/name_kind.h"
#include "analysis/module/module.h"

#include <string>
#include <vector>

namespace wgsld {

/// A declaration, as outlines and searches list it.
struct DeclaredSymbol {
  friend bool operator==(const DeclaredSymbol &, const DeclaredSymbol &) = default;

  std::string name;
  NameKind kind{};
  /// A type or signature.
  std::string detail;
  Span span;
  Span nameSpan;
  /// The members of a struct.
  std::vector<DeclaredSymbol> children;
};

struct NodeRef;

DeclaredSymbol declaredSymbol(const Analysis &analysis, NodeRef declaration);

/// The module-scope declarations, in the order of the text.
std::vector<DeclaredSymbol> documentSymbols(const Module &module);

/// The same as far as the syntax tells, without details, for a text that is not analysed.
std::vector<DeclaredSymbol> writtenSymbols(llvm::StringRef text);

} // namespace wgsld
