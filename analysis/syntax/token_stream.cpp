#include "analysis/syntax/token_stream.h"

namespace wgsld {

using enum TokenKind;

static bool endsRun(TokenKind kind) {
  switch (kind) {
  case EndOfText:
  case Semicolon:
  case LeftBrace:
  case RightBrace:
  case Colon:
  case At:
  case Equal:
  case PlusEqual:
  case MinusEqual:
  case StarEqual:
  case SlashEqual:
  case PercentEqual:
  case AmpEqual:
  case PipeEqual:
  case CaretEqual:
  case LessLessEqual:
  case GreaterGreaterEqual:
    return true;
  default:
    return isKeyword(kind) && kind != True && kind != False;
  }
}

void TokenStream::split(TokenKind rest) {
  Token &token = tokens_[next_];
  token = {rest, Token::notFirstOnLine, {token.span.begin + 1, token.span.end}, {}};
}

void TokenStream::readRun() {
  tokens_.erase(tokens_.begin(), tokens_.begin() + next_);
  next_ = 0;

  struct Candidate {
    size_t token;
    unsigned depth;
  };
  llvm::SmallVector<Candidate, 8> pending;
  unsigned depth = 0;
  auto dropCandidatesAtThisDepth = [&] {
    while (!pending.empty() && pending.back().depth >= depth)
      pending.pop_back();
  };

  do {
    Token &token = tokens_.emplace_back();
    lexer_.read(token);
    switch (token.kind) {
    case Less:
      if (previous_ == Identifier || previous_ == ReservedWord || previous_ == Var)
        pending.push_back({tokens_.size() - 1, depth});
      break;
    case Greater:
    case GreaterEqual:
    case GreaterGreater:
    case GreaterGreaterEqual:
      if (!pending.empty() && pending.back().depth == depth) {
        tokens_[pending.pop_back_val().token].kind = TemplateOpen;
        token.kind = TemplateClose;
        token.span.end = token.span.begin + 1;
        lexer_.resumeAt(token.span.end);
      }
      break;
    case LeftParen:
    case LeftBracket:
      ++depth;
      break;
    case RightParen:
    case RightBracket:
      dropCandidatesAtThisDepth();
      depth -= depth > 0;
      break;
    case AmpAmp:
    case PipePipe:
      dropCandidatesAtThisDepth();
      break;
    default:
      break;
    }

    previous_ = token.kind;
  } while (!endsRun(previous_));
}

} // namespace wgsld
