// WESL's imports and `@if`, with what Bevy adds: `@elif`, `@else`, conditional imports, and
// conditional blocks that open no scope.

#include "analysis/base/wording.h"
#include "analysis/imports/dialect_reader.h"

#include "llvm/ADT/DenseMap.h"

namespace wgsld::imports {
namespace {

using llvm::StringRef;

class WeslReader : DialectReader {
  using enum TokenKind;
  using Condition = std::vector<ConditionStep>;

public:
  explicit WeslReader(DialectFile &file) : DialectReader(file), closers_(tokens_.size()) {
    matchBrackets();
  }

  void run() {
    while (kindAt(next_) != EndOfText) {
      if (!mattersToStructure(next_)) {
        ++next_;
        continue;
      }
      while (!openBranches_.empty() &&
             file_.branches[currentBranch()].body.end <= token(next_).span.begin) {
        uint32_t closed = openBranches_.pop_back_val();
        endingAt_[file_.branches[closed].body.end] = closed;
      }
      while (!lists_.empty() && closers_[lists_.back().first] <= next_)
        lists_.pop_back();

      if (kindAt(next_) == At) {
        readAttributes();
      } else if (textAt(next_).starts_with("#")) {
        readPlaceholder();
      } else if (isVisibility(next_)) {
        readVisibility();
      } else if (textAt(next_) == "import") {
        readImport();
      } else {
        if (kindAt(next_) == LeftParen || kindAt(next_) == LeftBrace)
          lists_.emplace_back(next_,
                              kindAt(next_ - 2) == (kindAt(next_) == LeftParen ? Fn : Struct));
        readCode();
      }
    }
    std::ranges::sort(file_.directives);
  }

private:
  /// Half of all tokens are operators and literals, which this reader has no use for.
  bool mattersToStructure(size_t index) const {
    TokenKind kind = kindAt(index);
    return isWordAt(index) || kind == At || kind == Fn || kind == LeftParen || kind == LeftBrace ||
           kind == RightBrace || kind == InvalidCharacter;
  }

  /// One that is never closed reaches the end of the text.
  void matchBrackets() {
    std::vector<size_t> open;
    for (size_t index = 0; index < tokens_.size(); ++index) {
      closers_[index] = index;
      TokenKind kind = kindAt(index);
      if (kind == LeftParen || kind == LeftBrace || kind == LeftBracket) {
        closers_[open.emplace_back(index)] = tokens_.size() - 1;
      } else if (kind == RightParen || kind == RightBrace || kind == RightBracket) {
        while (kind == RightBrace && !open.empty() && kindAt(open.back()) != LeftBrace) {
          closers_[open.back()] = open.back();
          open.pop_back();
        }
        if (!open.empty() && (kind == RightBrace) == (kindAt(open.back()) == LeftBrace)) {
          closers_[open.back()] = index;
          open.pop_back();
        }
      }
    }
  }

  size_t closerOf(size_t index) const { return closers_[std::min(index, closers_.size() - 1)]; }
  size_t afterAttribute(size_t at) const {
    return kindAt(at + 2) == LeftParen ? closerOf(at + 2) + 1 : at + 2;
  }

  bool isCondition(size_t at) const {
    return kindAt(at) == At && llvm::is_contained({"if", "elif", "else"}, textAt(at + 1));
  }

  void readAttributes() {
    size_t first = next_;
    size_t subject = first;
    while (kindAt(subject) == At)
      subject = afterAttribute(subject);
    bool isConditional = false;
    for (size_t at = first; at < subject; at = afterAttribute(at)) {
      if (textAt(at + 1) == "publish" && textAt(subject) == "import") {
        file_.directives.push_back(token(at).span.through(token(at + 1).span));
        publicImport_ = subject;
      }
      if (!isCondition(at))
        continue;
      if (!std::exchange(isConditional, true))
        last_ = kindAt(subject) == LeftBrace ? closerOf(subject) : lastTokenOf(subject);
      readBranch(at, first);
    }
    for (next_ = first; next_ < subject && kindAt(next_) != EndOfText;)
      readCode();
    if (isConditional && kindAt(subject) == LeftBrace && kindAt(last_) == RightBrace) {
      file_.directives.push_back(token(subject).span);
      file_.directives.push_back(token(last_).span);
      followFunctions(next_++);
    }
  }

  void readBranch(size_t at, size_t firstAttribute) {
    Span attribute = token(at).span.through(token(afterAttribute(at) - 1).span);
    file_.directives.push_back(attribute);
    uint32_t previous = Branch::none;
    if (textAt(at + 1) != "if") {
      if (auto earlier = endingAt_.find(token(firstAttribute - 1).span.end);
          earlier != endingAt_.end())
        previous = earlier->second;
      else
        fail(attribute, format("this `@{0}` follows no `@if`", textAt(at + 1)));
    }
    Condition condition;
    next_ = at + 2;
    if (textAt(at + 1) != "else" && (kindAt(next_) != LeftParen || !readOperand(condition, 0))) {
      fail(attribute,
           "a condition is made of flags, `true`, `false`, `!`, `&&`, `||` and parentheses");
      condition.clear();
    }
    openBranch(attribute, token(firstAttribute).span.through(token(last_).span),
               std::move(condition), previous);
  }

  bool readOperand(Condition &condition, unsigned depth) {
    constexpr unsigned deepest = 128;
    using Kind = ConditionStep::Kind;
    if (depth > deepest)
      return false;
    if (accept(Bang)) {
      bool isSound = readOperand(condition, depth + 1);
      condition.push_back({Kind::Not});
      return isSound;
    }
    if (accept(LeftParen)) {
      bool isSound = readChain(condition, depth + 1, PipePipe);
      accept(Comma);
      return isSound && accept(RightParen);
    }
    TokenKind kind = kindAt(next_);
    condition.push_back({isWordAt(next_) ? Kind::Test : Kind::True, textAt(next_)});
    if (kind == False)
      condition.push_back({Kind::Not});
    return isWordAt(next_++) || kind == True || kind == False;
  }

  bool readChain(Condition &condition, unsigned depth, TokenKind op) {
    for (bool isFirst = true; isFirst || accept(op); isFirst = false) {
      if (!(op == PipePipe ? readChain(condition, depth, AmpAmp) : readOperand(condition, depth)))
        return false;
      if (!isFirst)
        condition.push_back({op == PipePipe ? ConditionStep::Kind::Or : ConditionStep::Kind::And});
    }
    return true;
  }

  /// `private` is an address space too, and neither word is reserved against being a member's name.
  bool isVisibility(size_t at) const {
    return (textAt(at) == "public" || textAt(at) == "private") &&
           (textAt(at + 1) == "import" ||
            llvm::is_contained({Fn, Struct, Alias, Const, Override, Var, At}, kindAt(at + 1)));
  }

  void readVisibility() {
    size_t word = next_++;
    file_.directives.push_back(token(word).span);
    if (textAt(word) == "public") {
      publicImport_ = next_;
      return;
    }
    size_t name = next_;
    while (kindAt(name) == At)
      name = afterAttribute(name);
    // Past the keyword, and any `<uniform>` or `<storage, read>`.
    if (kindAt(++name) == Less)
      name += kindAt(name + 2) == Comma ? 5 : 3;
    file_.privateNames.insert(textAt(name));
  }

  /// Of the member, parameter, statement or declaration that starts at a token.
  size_t lastTokenOf(size_t first) const {
    first += isVisibility(first);
    bool isListed = !lists_.empty() && lists_.back().second;
    bool endsWithBlock = llvm::is_contained(
        {Fn, Struct, If, Switch, Case, Default, Loop, For, While, Continuing}, kindAt(first));
    int templates = 0;
    for (size_t at = first;; at = closerOf(at) + 1) {
      TokenKind kind = kindAt(at);
      if (kind == EndOfText || kind == RightBrace || kind == RightParen || isCondition(at))
        return at - 1;
      templates += (kind == Less) - (kind == Greater) - 2 * (kind == GreaterGreater);
      if (kind == Semicolon || (isListed && kind == Comma && templates <= 0))
        return at;
      if (kind == LeftBrace && endsWithBlock && kindAt(closerOf(at) + 1) != Else)
        return closerOf(at);
    }
  }

  void readImport() {
    size_t keyword = next_++;
    // While it is being typed, it must not swallow what comes after it.
    size_t end = next_;
    while (isWordAt(end)
               ? !token(end).startsLine() || textAt(end) != "import"
               : llvm::is_contained({ColonColon, LeftBrace, RightBrace, Comma}, kindAt(end)))
      ++end;
    size_t earlier = file_.imports.size();
    if (readImportTree({}, end) && (next_ != end || kindAt(end) != Semicolon))
      fail(token(next_ - 1).span, "expected `;` after this import");
    for (Import &import : llvm::drop_begin(file_.imports, earlier))
      import.isPublic = keyword == publicImport_;
    next_ = end;
    accept(Semicolon);
    file_.importStatements.push_back(token(keyword).span.through(token(next_ - 1).span));
    file_.directives.push_back(file_.importStatements.back());
  }

  /// By token: the one that closes it, or else itself.
  std::vector<size_t> closers_;
  /// The open parentheses and braces, and whether commas part what each holds.
  std::vector<std::pair<size_t, bool>> lists_;
  /// The outermost branch that ends at each offset.
  llvm::DenseMap<uint32_t, uint32_t> endingAt_;
  /// The last token of what the attributes being read apply to.
  size_t last_ = 0;
  /// The token after the last `public` or `@publish`.
  size_t publicImport_ = SIZE_MAX;
};

} // namespace

void readWesl(DialectFile &file) { WeslReader(file).run(); }

} // namespace wgsld::imports
