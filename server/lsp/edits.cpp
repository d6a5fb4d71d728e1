#include "analysis/imports/formatting.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/features.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld::lsp {
namespace {

using llvm::StringRef;

template <typename Value>
Value valueOrRefusal(llvm::Expected<Value> result) {
  if (!result)
    throw protocol::Error(protocol::ErrorCode::RequestFailed, llvm::toString(result.takeError()));
  return std::move(*result);
}

/// The edits of each file stand together.
protocol::WorkspaceEdit workspaceEditOf(llvm::ArrayRef<FileEdit> edits,
                                        const protocol::ClientCapabilities &client) {
  protocol::WorkspaceEdit result{.isVersioned = client.checksEditVersions};
  for (const auto &[place, text] : edits) {
    if (result.documents.empty() || result.documents.back().uri != place.file->name)
      result.documents.push_back({place.file->name, place.file->version});
    result.documents.back().edits.push_back({place.range(), text});
  }
  return result;
}

/// Asking for a kind also asks for those below it.
bool isWanted(StringRef kind, llvm::ArrayRef<std::string> only) {
  return only.empty() || llvm::any_of(only, [&](StringRef wanted) {
           StringRef rest = kind;
           return wanted.empty() ||
                  (rest.consume_front(wanted) && (rest.empty() || rest.starts_with(".")));
         });
}

} // namespace

std::optional<protocol::Range> prepareRename(Session &session,
                                             const DocumentPositionParams &params) {
  Subject subject = session.subject(params.uri);
  uint32_t offset = subject.offsetOf(params.position);
  if (!subject || !subject->isOurs(offset))
    return std::nullopt;
  return subject.rangeOf(valueOrRefusal(subject->prepareRename(offset)));
}

std::optional<protocol::WorkspaceEdit> rename(Session &session,
                                              const protocol::RenameParams &params) {
  Subject subject = session.subject(params.at.uri, Patience::Full);
  uint32_t offset = subject.offsetOf(params.at.position);
  if (!subject || !subject->isOurs(offset))
    return std::nullopt;
  return workspaceEditOf(valueOrRefusal(subject->rename(offset, params.newName)), session.client);
}

std::vector<protocol::CodeAction> codeActions(Session &session,
                                              const protocol::CodeActionParams &params) {
  Subject subject = session.subject(params.uri);
  if (!subject)
    return {};
  Settings settings = session.settings.settingsFor(subject.file->path);
  std::vector<protocol::CodeAction> actions;
  std::vector<protocol::Diagnostic> lastFixed;
  for (FileAction &found : subject->codeActions(subject.document().spanOf(params.range))) {
    protocol::CodeAction action{.title = std::move(found.title),
                                .kind = found.fixes ? quickFixKind : refactoringKind,
                                .disabledReason = std::move(found.obstacle)};
    if (!isWanted(action.kind, params.only) ||
        (found.createsFile && !session.client.createsFiles) ||
        (!action.disabledReason.empty() && !session.client.showsDisabledActions) ||
        (found.fixes && settings.silencedAdvice.contains(found.fixes->kind)))
      continue;
    if (found.fixes) {
      action.diagnostics = {toProtocol(*found.fixes, session.client)};
      action.isPreferred = std::exchange(lastFixed, action.diagnostics) != action.diagnostics;
    }
    action.edit = workspaceEditOf(found.edits, session.client);
    action.edit.createsDocuments = found.createsFile;
    action.edit.isVersioned |= found.createsFile;
    actions.push_back(std::move(action));
  }
  return actions;
}

std::optional<std::vector<protocol::TextEdit>>
formatting(Session &session, const protocol::FormattingParams &params) {
  FileRef file = session.file(params.uri);
  const Document &document = file->document;
  if (!document.module())
    return std::nullopt;
  Settings editorOptions{.format = {.indentWidth = std::clamp(params.tabSize, 1U, maxIndentWidth),
                                    .useTabs = !params.insertSpaces}};
  FormatOptions options = session.settings.settingsFor(file->path, editorOptions).format;
  std::optional<Span> within;
  if (params.range)
    within = document.spanOf(*params.range);

  std::vector<TextEdit> changes =
      imports::formatDialect(document.text(), session.project.dialectOf(*file), options, within);
  // Small edits keep the cursor in place, but each takes a hundred bytes of JSON.
  constexpr size_t mostEdits = 100'000;
  if (changes.size() > mostEdits)
    changes = {{document.wholeSpan(), applyEdits(document.text(), changes)}};
  std::vector<protocol::TextEdit> edits;
  edits.reserve(changes.size());
  for (TextEdit &edit : changes)
    edits.push_back({document.rangeOf(edit.span), std::move(edit.text)});
  return edits;
}

} // namespace wgsld::lsp
