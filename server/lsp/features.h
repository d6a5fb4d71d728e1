// The handlers of the language features. Each group is a file of the same name.

#pragma once

#include "server/lsp/session.h"

namespace wgsld::lsp {

using protocol::DocumentParams;
using protocol::DocumentPositionParams;
using protocol::DocumentRangeParams;

/// An editor that asks several servers takes the first answer that is not null.
template <typename Element>
std::optional<std::vector<Element>> nullIfEmpty(std::vector<Element> elements) {
  return elements.empty() ? std::nullopt : std::optional(std::move(elements));
}

// navigation
std::optional<protocol::Hover> hover(Session &session, const DocumentPositionParams &params);
std::optional<protocol::Location> definition(Session &session,
                                             const DocumentPositionParams &params);
std::optional<protocol::Location> typeDefinition(Session &session,
                                                 const DocumentPositionParams &params);
std::vector<protocol::Location> references(Session &session,
                                           const protocol::ReferenceParams &params);
std::optional<std::vector<protocol::DocumentHighlight>>
highlights(Session &session, const DocumentPositionParams &params);

// typing
protocol::CompletionList completion(Session &session, const protocol::CompletionParams &params);
std::optional<protocol::SignatureHelp> signatureHelp(Session &session,
                                                     const DocumentPositionParams &params);

// edits
constexpr const char *quickFixKind = "quickfix";
constexpr const char *refactoringKind = "refactor.rewrite";
constexpr const char *formattingKind = "source.formatShaders";
std::optional<protocol::WorkspaceEdit> willRenameFiles(Session &session,
                                                       const protocol::RenameFilesParams &params);
std::optional<protocol::Range> prepareRename(Session &session,
                                             const DocumentPositionParams &params);
std::optional<protocol::WorkspaceEdit> rename(Session &session,
                                              const protocol::RenameParams &params);
std::vector<protocol::CodeAction> codeActions(Session &session,
                                              const protocol::CodeActionParams &params);
std::optional<std::vector<protocol::TextEdit>> formatting(Session &session,
                                                          const protocol::FormattingParams &params);

// symbols
protocol::SymbolKind symbolKindOf(NameKind kind, bool acceptsAnyKind);
protocol::DocumentSymbols documentSymbols(Session &session, const DocumentParams &params);
std::optional<std::vector<protocol::CallHierarchyItem>>
prepareCallHierarchy(Session &session, const DocumentPositionParams &params);
std::vector<protocol::Calls> incomingCalls(Session &session, const protocol::CallsParams &params);
std::vector<protocol::Calls> outgoingCalls(Session &session, const protocol::CallsParams &params);

// structure
std::optional<std::vector<protocol::FoldingRange>> foldingRanges(Session &session,
                                                                 const DocumentParams &params);
std::optional<std::vector<protocol::SelectionRange>>
selectionRanges(Session &session, const protocol::SelectionRangeParams &params);

// annotations
std::vector<protocol::InlayHint> inlayHints(Session &session, const DocumentRangeParams &params);
std::vector<protocol::CodeLens> codeLenses(Session &session, const DocumentParams &params);

// semantic_tokens
void addTokenLegend(protocol::ServerCapabilities &capabilities);
std::optional<protocol::SemanticTokens> allTokens(Session &session, const DocumentParams &params);
std::optional<protocol::SemanticTokens> tokensInRange(Session &session,
                                                      const DocumentRangeParams &params);
std::variant<std::optional<protocol::SemanticTokens>, protocol::SemanticTokensDelta>
changedTokens(Session &session, const protocol::SemanticTokensDeltaParams &params);

} // namespace wgsld::lsp
