// The editor features for shaders that are made of pieces, and for pipeline descriptors.
//
// Each is like its namesake in analysis/ide, with offsets into the file at `path`, and gives
// nothing outside shaders and descriptors. They serve any file that the project `involves`, even a
// `.wgsl` file that is a whole module: there `hover`, `references` and `rename` add what hosts
// know.

#pragma once

#include "analysis/host/project.h"
#include "analysis/ide/code_actions.h"
#include "analysis/ide/completion.h"
#include "analysis/ide/hover.h"
#include "analysis/ide/inlay_hints.h"
#include "analysis/ide/references.h"
#include "analysis/ide/semantic_tokens.h"
#include "analysis/ide/signature_help.h"

#include "llvm/Support/Error.h"

namespace wgsld::host {

struct SourceReference {
  SourceSpan place;
  Reference::Role role{};
};

std::optional<Hover> hover(Project &project, llvm::StringRef path, uint32_t offset);
std::optional<SourceSpan> definition(Project &project, llvm::StringRef path, uint32_t offset);
std::optional<SourceSpan> typeDefinition(Project &project, llvm::StringRef path, uint32_t offset);
Completions complete(Project &project, llvm::StringRef path, uint32_t offset);
std::optional<SignatureHelp> signatureHelp(Project &project, llvm::StringRef path, uint32_t offset);
std::vector<SemanticToken> semanticTokens(Project &project, llvm::StringRef path, Span within);
std::vector<InlayHint> inlayHints(Project &project, llvm::StringRef path, Span within);

/// Quick fixes for the diagnostics that touch a span, then refactorings at its start. All their
/// edits are in the same file.
std::vector<CodeAction> codeActions(Project &project, llvm::StringRef path, Span within);

/// Across all the shaders that share the word, and their pipelines. Sorted by file and offset.
std::vector<SourceReference> references(Project &project, llvm::StringRef path, uint32_t offset);

/// Whether an offset is in WGSL, or on a key or `entryPoint`. Elsewhere a request to rename is
/// meant for another server, and should get an empty answer instead of the error that those below
/// give.
bool isOurs(Project &project, llvm::StringRef path, uint32_t offset);
llvm::Expected<Span> prepareRename(Project &project, llvm::StringRef path, uint32_t offset);
/// Sorted by file and offset.
llvm::Expected<std::vector<SourceEdit>> rename(Project &project, llvm::StringRef path,
                                               uint32_t offset, llvm::StringRef newName);

} // namespace wgsld::host
