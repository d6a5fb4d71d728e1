#include "analysis/habits/habits.h"

#include "analysis/base/wording.h"
#include "analysis/habits/remedies.h"

namespace wgsld::habits {
namespace {

MaybeRemedy explainSyntax(const Passage &passage, size_t error) {
  for (auto *recognise :
       {rewritePrefixIncrement, rewriteAttributeList, respellKeyword, respellMethod, rewriteCast,
        rewriteArrayConstructor, rewriteInitializerList, addOpeningBrace, rewriteDeclaration,
        rewriteMemberSemicolons, addClosingBrace})
    if (MaybeRemedy remedy = recognise(passage, error))
      return remedy;
  return std::nullopt;
}

MaybeRemedy explainReservedWord(const Passage &passage, size_t word, Diagnostic &diagnostic) {
  MaybeRemedy remedy = respellName(passage, word);
  if (!remedy)
    return respellKeyword(passage, word);
  // The author does not mean to name anything so, and need not hear that the word is reserved.
  diagnostic.message = format("WGSL has no `{0}`", passage.textAt(word));
  return remedy;
}

MaybeRemedy findRemedy(const Passage &passage, size_t error, Diagnostic &diagnostic) {
  switch (diagnostic.kind) {
  case DiagnosticKind::Syntax:
    return diagnostic.fix ? std::nullopt : explainSyntax(passage, error);
  case DiagnosticKind::InvalidCharacter:
    return rewriteConditional(passage, error);
  case DiagnosticKind::ReservedWord:
    return explainReservedWord(passage, error, diagnostic);
  case DiagnosticKind::NoOverload:
    return respellCall(passage, error);
  default:
    return respellName(passage, error);
  }
}

} // namespace

Remedy propose(const Passage &passage, llvm::StringRef rule, TokenRange old,
               const std::string &text, bool isCertain) {
  Remedy remedy{format("{0}; write `{1}`", rule, excerpt(text))};
  if (!passage.hasComment(old))
    remedy.fix = {passage.spanOf(old), text, isCertain};
  return remedy;
}

bool mayExplain(DiagnosticKind kind) {
  using enum DiagnosticKind;
  return llvm::is_contained({Syntax, InvalidCharacter, ReservedWord, NoOverload, UnknownName,
                             UnknownEnumerant, UnknownAttribute, TemplateArguments},
                            kind);
}

bool explain(const Passage &passage, Diagnostic &diagnostic) {
  std::optional<size_t> error = passage.tokenAt(diagnostic.span.begin);
  MaybeRemedy remedy = error ? findRemedy(passage, *error, diagnostic) : std::nullopt;
  if (!remedy)
    return false;
  diagnostic.help = std::move(remedy->help);
  diagnostic.fix = std::move(remedy->fix);
  return true;
}

} // namespace wgsld::habits
