#include "analysis/imports/formatting.h"
#include "protocol/uri.h"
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
protocol::WorkspaceEdit workspaceEditOf(llvm::ArrayRef<SourceEdit> edits, Session &session) {
  protocol::WorkspaceEdit result{.isVersioned = session.client.checksEditVersions};
  FileId last;
  for (const auto &[place, text] : edits) {
    if (std::exchange(last, place.file) != place.file)
      result.documents.push_back(
          {session.documents.uriOf(place.file), session.documents.versionOf(place.file)});
    result.documents.back().edits.push_back({session.rangeOf(place), text});
  }
  std::ranges::sort(result.documents, {}, &protocol::DocumentEdit::uri);
  return result;
}

std::vector<SourceAction> findActions(Session &session, const protocol::CodeActionParams &params) {
  auto isCancelled = [&] { return session.dispatcher.isCancelled(); };
  std::vector<SourceAction> found =
      codeActions(session.project, session.analysedSpan(params.uri, params.range), isCancelled);
  if (isCancelled())
    throw protocol::Error::cancelled();
  return found;
}

/// Asking for a kind also asks for those below it.
bool isWanted(StringRef kind, llvm::ArrayRef<std::string> only) {
  return only.empty() || llvm::any_of(only, [&](StringRef wanted) {
           StringRef rest = kind;
           return wanted.empty() ||
                  (rest.consume_front(wanted) && (rest.empty() || rest.starts_with(".")));
         });
}

/// A script's own formatter keeps the document, so its shaders are formatted by an action. Editors
/// ask for actions at every move of the cursor, but for those of this kind only on request.
std::optional<protocol::CodeAction> formattingAction(Session &session,
                                                     const protocol::CodeActionParams &params) {
  if (params.only.empty() || !isWanted(formattingKind, params.only))
    return std::nullopt;
  FileId file = session.analysedFile(params.uri);
  std::vector<SourceEdit> edits;
  for (TextEdit &edit :
       formatTemplates(session.project, file, session.workspace.settings.settingsFor(file).format))
    edits.push_back({{file, edit.span}, std::move(edit.text)});
  if (edits.empty())
    return std::nullopt;
  return protocol::CodeAction{.title = "Format the shaders in this file",
                              .kind = formattingKind,
                              .edit = workspaceEditOf(edits, session)};
}

/// Adds the shader files that go with a file or folder, and the hosts, whose paths go with them.
void addMoves(Workspace &workspace, const protocol::FileRename &rename,
              std::vector<FileMove> &moves) {
  std::optional<std::string> from = protocol::pathOfUri(rename.oldUri);
  std::optional<std::string> to = protocol::pathOfUri(rename.newUri);
  if (!from || !to)
    return;
  FileTable &files = workspace.files;
  std::string oldPath = normalPath(*from);
  std::string newPath = files.pathOf(files.idOf(folderOf(normalPath(*to)))).str();
  newPath = joinPath(newPath, fileNameOf(normalPath(*to)));
  if (files.kindAt(oldPath) == FileKind::Folder) {
    for (const FoundFile &found : workspace.folders.filesUnder(oldPath, Search::Wanted))
      if (found.file)
        moves.push_back({found.file, joinPath(newPath, *pathWithin(oldPath, found.path))});
  } else if (FileId file = files.find(oldPath); file) {
    moves.push_back({file, newPath});
  }
}

} // namespace

std::optional<protocol::WorkspaceEdit> willRenameFiles(Session &session,
                                                       const protocol::RenameFilesParams &params) {
  session.needsReview |= session.workspace.files.recheckAll();
  session.needsReview |= session.workspace.files.rereadHeld();
  std::vector<FileMove> moves;
  for (const protocol::FileRename &rename : params.files)
    addMoves(session.workspace, rename, moves);
  std::vector<SourceEdit> edits = followMoves(session.project, moves);
  return edits.empty() ? std::nullopt : std::optional(workspaceEditOf(edits, session));
}

std::optional<protocol::Range> prepareRename(Session &session,
                                             const DocumentPositionParams &params) {
  SourceOffset at = session.analysedOffset(params);
  // Elsewhere a rename is meant for another language's server, and must not be refused.
  if (!isOurs(session.project, at))
    return std::nullopt;
  return session.rangeOf({at.file, valueOrRefusal(prepareRename(session.project, at))});
}

std::optional<protocol::WorkspaceEdit> rename(Session &session,
                                              const protocol::RenameParams &params) {
  // An edit that is computed from an outdated text would land in the wrong place.
  session.needsReview |= session.workspace.files.recheckAll();
  session.needsReview |= session.workspace.files.rereadHeld();
  SourceOffset at = session.analysedOffset(params.at);
  session.workspace.finishSearch(at.file);
  if (!isOurs(session.project, at))
    return std::nullopt;
  return workspaceEditOf(valueOrRefusal(rename(session.project, at, params.newName)), session);
}

std::vector<protocol::CodeAction> codeActions(Session &session,
                                              const protocol::CodeActionParams &params) {
  // Editors ask at every move of the cursor, so the texts are read again only if it matters.
  std::vector<SourceAction> candidates = findActions(session, params);
  if (!candidates.empty() && session.workspace.files.rereadHeld()) {
    session.needsReview = true;
    candidates = findActions(session, params);
  }

  std::vector<protocol::CodeAction> actions;
  std::vector<protocol::Diagnostic> lastFixed;
  for (SourceAction &found : candidates) {
    protocol::CodeAction action{.title = std::move(found.title),
                                .kind = found.fixes ? quickFixKind : refactoringKind,
                                .disabledReason = std::move(found.obstacle)};
    if (!isWanted(action.kind, params.only) ||
        (found.createsFile && !session.client.createsFiles) ||
        (!action.disabledReason.empty() && !session.client.showsDisabledActions))
      continue;
    if (found.fixes) {
      action.diagnostics = {toProtocol(*found.fixes, session)};
      action.isPreferred = std::exchange(lastFixed, action.diagnostics) != action.diagnostics;
    }
    action.edit = workspaceEditOf(found.edits, session);
    action.edit.createsDocuments = found.createsFile;
    action.edit.isVersioned |= found.createsFile;
    actions.push_back(std::move(action));
  }
  if (std::optional<protocol::CodeAction> action = formattingAction(session, params))
    actions.push_back(std::move(*action));
  return actions;
}

std::optional<std::vector<protocol::TextEdit>>
formatting(Session &session, const protocol::FormattingParams &params) {
  FileId file = session.file(params.uri);
  Workspace &workspace = session.workspace;
  std::shared_ptr<const SourceFile> source = workspace.files.read(file);
  if (source->language() != Language::Wgsl || source->refusal())
    return std::nullopt;
  Settings editorOptions{.format = {.indentWidth = std::clamp(params.tabSize, 1U, maxIndentWidth),
                                    .useTabs = !params.insertSpaces}};
  FormatOptions options = workspace.settings.settingsFor(file, editorOptions).format;
  std::optional<Span> within;
  if (params.range)
    within = workspace.positions.spanOf(file, *params.range).span;

  std::vector<TextEdit> changes =
      imports::formatDialect(*source, workspace.dialectOf(file), options, within);
  // Small edits keep the cursor in place, but each takes a hundred bytes of JSON.
  if (changes.size() >= options.mostEdits)
    changes = {{source->whole(), applyEdits(source->text(), changes)}};
  std::vector<protocol::TextEdit> edits;
  edits.reserve(changes.size());
  for (TextEdit &edit : changes)
    edits.push_back({session.rangeOf({file, edit.span}), std::move(edit.text)});
  return edits;
}

} // namespace wgsld::lsp
