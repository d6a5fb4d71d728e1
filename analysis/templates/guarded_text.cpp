#include "analysis/templates/guarded_text.h"

#include "analysis/imports/superposition.h"
#include "analysis/syntax/lexer.h"

namespace wgsld::templates {
namespace {

using imports::Branch;
using imports::Superposition;

/// Puts some text in place of a span.
struct Replacement {
  Span span;
  std::string text;
  Cause cause = Cause::None;
  /// The branch that it is due to, if any.
  const OpenBranch *branch = nullptr;
};

bool mayBeginDeclaration(TokenKind kind) {
  using enum TokenKind;
  return llvm::is_contained({At, Alias, Const, ConstAssert, DiagnosticWord, Enable, Fn, Hole,
                             Override, Requires, Struct, Var, Identifier},
                            kind);
}

/// A mark holds only to the end of its module-scope declaration, so the next needs its own.
void repeatMarks(llvm::ArrayRef<Token> tokens, const Superposition &superposed,
                 std::vector<Replacement> &replacements) {
  using enum TokenKind;
  for (auto [last, next] : llvm::zip(tokens, tokens.drop_front())) {
    const Guard &guard = superposed.guardAt(last.span.end - 1);
    bool mayEndDeclaration = last.kind == Semicolon || last.kind == RightBrace ||
                             (last.kind == Hole && next.startsLine());
    if (!guard.isAlways() && mayEndDeclaration && mayBeginDeclaration(next.kind))
      replacements.push_back({{last.span.end, last.span.end}, guard.mark()});
  }
}

/// Branches within a comment have no tokens. A mark there would be taken for part of the comment.
bool holdsCode(llvm::ArrayRef<Token> tokens, Span body) {
  const Token *first = llvm::partition_point(
      tokens, [&](const Token &token) { return token.span.end <= body.begin; });
  return first->span.begin < body.end && first->kind != TokenKind::EndOfText;
}

/// In the result an opener is the branch's number, since the directives themselves are gone.
std::vector<Branch> measureBranches(llvm::ArrayRef<Token> tokens,
                                    llvm::ArrayRef<OpenBranch> openBranches, bool hidesChoices) {
  std::vector<Branch> branches;
  for (const OpenBranch &open : openBranches) {
    auto number = static_cast<uint32_t>(branches.size());
    branches.emplace_back(open.branch).opener = {number, number + 1};
  }
  imports::measureFit(tokens, branches);
  // Partial branches are not superposed, but get a hole.
  for (auto [branch, open] : llvm::zip(branches, openBranches))
    if (hidesChoices && open.cause == Cause::Choice && branch.fit == Branch::Fit::Whole)
      branch.fit = Branch::Fit::Partial;
  return branches;
}

void addMarksAndHoles(llvm::ArrayRef<Token> tokens, const Superposition &superposed,
                      llvm::ArrayRef<OpenBranch> openBranches,
                      std::vector<Replacement> &replacements) {
  for (const Superposition::Mark &mark : superposed.marks) {
    const OpenBranch *branch = mark.opener.empty() ? nullptr : &openBranches[mark.opener.begin];
    bool matters = branch != nullptr && holdsCode(tokens, branch->branch.body);
    replacements.push_back({{mark.offset, mark.offset},
                            mark.guard.mark(),
                            matters ? branch->cause : Cause::None,
                            branch});
  }
  for (const Superposition::Hole &hole : superposed.holes) {
    const OpenBranch &branch = openBranches[hole.opener.begin];
    Cause cause = branch.cause == Cause::Choice ? Cause::Choice : Cause::PartialBranches;
    replacements.push_back({{hole.offset, hole.offset}, hole.text.str(), cause, &branch});
  }
}

TextView withReplacements(const TextView &view, std::vector<Replacement> replacements) {
  // What is inserted at the start of a branch must come before the branch is taken out.
  std::ranges::stable_sort(replacements, {}, [](const Replacement &each) {
    return std::pair(each.span.begin, !each.span.empty());
  });
  TextView replaced;
  uint32_t copied = 0;
  for (const auto &[span, text, cause, branch] : replacements) {
    if (span.begin < copied)
      continue;
    replaced.append(view, Span{copied, span.begin});
    copied = span.end;
    if (span.empty())
      replaced.appendDerived(text, branch != nullptr ? branch->opener : view.toSource(span), cause);
    else
      replaced.appendRuledOut(view, span);
  }
  replaced.append(view, Span{copied, static_cast<uint32_t>(view.text().size())});
  return replaced;
}

} // namespace

TextView withGuards(const TextView &view, llvm::ArrayRef<OpenBranch> openBranches,
                    bool hidesChoices) {
  SymbolTable symbols;
  llvm::SmallVector<Token, 0> tokens;
  Lexer(view.text(), symbols).readAll(tokens);
  std::vector<Branch> branches = measureBranches(tokens, openBranches, hidesChoices);
  Superposition superposed(branches, {});

  std::vector<Replacement> replacements;
  repeatMarks(tokens, superposed, replacements);
  addMarksAndHoles(tokens, superposed, openBranches, replacements);
  for (auto [index, branch] : llvm::enumerate(branches))
    if (!superposed.active[index] && !branch.body.empty())
      replacements.push_back({branch.body});
  return withReplacements(view, std::move(replacements));
}

} // namespace wgsld::templates
