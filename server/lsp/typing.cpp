#include "server/lsp/features.h"

#include "llvm/Support/ErrorHandling.h"

namespace wgsld::lsp {
namespace {

protocol::CompletionKind completionKindOf(NameKind kind, bool acceptsAnyKind) {
  using enum protocol::CompletionKind;
  switch (kind) {
  case NameKind::Const:
  case NameKind::Override:
    return acceptsAnyKind ? Constant : Value;
  case NameKind::Let:
  case NameKind::Variable:
  case NameKind::Resource:
  case NameKind::Parameter:
    return Variable;
  case NameKind::Function:
  case NameKind::EntryPoint:
  case NameKind::BuiltinFunction:
    return Function;
  case NameKind::Struct:
    return acceptsAnyKind ? Struct : Class;
  case NameKind::Alias:
  case NameKind::BuiltinType:
    return Class;
  case NameKind::Member:
    return Field;
  case NameKind::Enumerant:
    return acceptsAnyKind ? EnumMember : Value;
  case NameKind::Attribute:
    return Property;
  case NameKind::Keyword:
    return Keyword;
  case NameKind::Snippet:
    return Snippet;
  case NameKind::Module:
    return Module;
  }
  llvm_unreachable("unknown kind of name");
}

protocol::Signature::Parameter parameterOf(llvm::StringRef label, Span span,
                                           const protocol::ClientCapabilities &client) {
  if (!client.acceptsParameterOffsets)
    return label.slice(span.begin, span.end).str();
  return std::vector{countUnits(label.take_front(span.begin), client.positionEncoding),
                     countUnits(label.take_front(span.end), client.positionEncoding)};
}

} // namespace

protocol::CompletionList completion(Session &session, const protocol::CompletionParams &params) {
  SourceOffset at = session.analysedOffset(params.at);
  Completions found = complete(session.project, at, params.trigger);
  protocol::CompletionList list{found.isIncomplete, session.rangeOf({at.file, found.replaced})};
  list.items.reserve(found.items.size());
  // Clients compare `sortText` as text, so all have the same number of digits.
  size_t rank = 100'000;
  for (Completion &item : found.items) {
    bool isSnippet = session.client.expandsSnippets && !item.snippet.empty();
    if (item.kind == NameKind::Snippet && !isSnippet)
      continue;
    list.items.push_back(
        {.label = item.label,
         .kind = completionKindOf(item.kind, session.client.acceptsAnyCompletionKind),
         .detail = std::move(item.detail),
         .documentation = std::move(item.documentation),
         .sortText = std::to_string(rank++),
         .newText = std::move(isSnippet ? item.snippet : item.label),
         .isSnippet = isSnippet});
    if (item.import)
      list.items.back().additionalEdits = {
          {session.rangeOf({at.file, item.import->span}), item.import->text}};
  }
  return list;
}

std::optional<protocol::SignatureHelp> signatureHelp(Session &session,
                                                     const DocumentPositionParams &params) {
  std::optional<SignatureHelp> found =
      signatureHelp(session.project, session.analysedOffset(params));
  if (!found)
    return std::nullopt;
  protocol::SignatureHelp help{.activeSignature = found->activeForm,
                               .activeParameter = found->activeParameter};
  for (const CallForm &form : found->forms) {
    help.signatures.push_back({form.label, found->documentation});
    for (Span parameter : form.parameters)
      help.signatures.back().parameters.push_back(
          parameterOf(form.label, parameter, session.client));
  }
  return help;
}

} // namespace wgsld::lsp
