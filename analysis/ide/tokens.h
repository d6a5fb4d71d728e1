// The tokens and comments of a module, for the features that its trees cannot serve.

#pragma once

#include "analysis/module/analysis.h"
#include "analysis/syntax/token.h"

namespace wgsld {

/// Spans are in the module's text. `<` and `>` are not paired.
struct Tokens {
  std::vector<Token> tokens;
  std::vector<Span> comments;
};

/// Those that begin within a span, which must not itself begin inside a token or comment.
Tokens tokensIn(const Analysis &analysis, Span span);

} // namespace wgsld
