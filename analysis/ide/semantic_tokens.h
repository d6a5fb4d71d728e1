#pragma once

#include "analysis/ide/name_kind.h"
#include "analysis/module/module.h"

#include <vector>

namespace wgsld {

struct SemanticToken {
  Span span;
  NameKind kind{};
  bool isDeclaration = false;
  bool isWritten = false;
  /// A value, or memory that the shader cannot write.
  bool isReadOnly = false;
};

/// The names that touch a span, in order. Keywords, numbers and comments are left to a grammar.
std::vector<SemanticToken> semanticTokens(const Module &module, Span within);

} // namespace wgsld
