#include "analysis/syntax/token.h"

namespace wgsld {

llvm::StringRef spelling(TokenKind kind) {
  switch (kind) {
#define KEYWORD(Name, Spelling)                                                                    \
  case TokenKind::Name:                                                                            \
    return Spelling;
#define PUNCTUATOR KEYWORD
#include "analysis/syntax/tokens.def"
  case TokenKind::TemplateOpen:
    return spelling(TokenKind::Less);
  case TokenKind::TemplateClose:
    return spelling(TokenKind::Greater);
  default:
    return "";
  }
}

} // namespace wgsld
