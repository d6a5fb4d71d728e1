// The editor features for shaders that are made of pieces, and for pipeline descriptors.
//
// Each is like its namesake in analysis/ide, with offsets into the file at `path`, and gives
// nothing outside shaders and descriptors. The project must be up to date.

#pragma once

#include "analysis/ide/code_lens.h"
#include "analysis/ide/completion.h"
#include "analysis/ide/hover.h"
#include "analysis/ide/inlay_hints.h"
#include "analysis/ide/references.h"
#include "analysis/ide/semantic_tokens.h"
#include "analysis/ide/signature_help.h"
#include "analysis/project/pipeline_problems.h"

#include "llvm/Support/Error.h"

namespace wgsld {

/// An offset of a file.
struct Spot {
  Project &project;
  llvm::StringRef path;
  uint32_t offset = 0;
};

/// An offset of a shader's view.
struct ShaderSpot {
  const Module &module() const { return shader->module(); }

  Shader *shader = nullptr;
  uint32_t offset = 0;
};

// diagnostics.cpp
/// The problems written in a file, whichever host brings them about. With advice, in order.
std::vector<SourceDiagnostic> diagnostics(Project &project, llvm::StringRef path);
std::vector<SourceAction> codeActions(Project &project, llvm::StringRef path, Span within);

// features.cpp
/// In each shader that shows the spot, the best known first.
std::vector<ShaderSpot> shaderSpots(Spot spot);
/// The word of an import or path at a spot, and where it leads.
std::optional<std::pair<Span, SourceSpan>> pathTarget(Spot spot);
/// Whether a spot is in WGSL, or on a key or `entryPoint`.
bool isOurs(Spot spot);
std::optional<Hover> hover(Spot spot);
std::optional<SourceSpan> definition(Spot spot);
std::optional<SourceSpan> typeDefinition(Spot spot);
Completions complete(Spot spot);
std::optional<SignatureHelp> signatureHelp(Spot spot);
std::vector<SemanticToken> semanticTokens(Project &project, llvm::StringRef path, Span within);
std::vector<InlayHint> inlayHints(Project &project, llvm::StringRef path, Span within);

std::vector<CodeLens> codeLenses(Project &project, llvm::StringRef path);

// occurrences.cpp
struct SourceReference {
  SourceSpan place;
  Reference::Role role{};
};

struct SourceReferences {
  /// Sorted by file and offset.
  std::vector<SourceReference> found;
  /// Why some may be missing. Usually empty.
  std::string shortfall;
};

/// Across all the shaders that share the word, and their pipelines.
SourceReferences references(Spot spot);
/// At least those in the same file, without the search for others.
std::vector<SourceReference> nearReferences(Spot spot);
llvm::Expected<Span> prepareRename(Spot spot);
/// Sorted by file and offset.
llvm::Expected<std::vector<SourceEdit>> rename(Spot spot, llvm::StringRef newName);

} // namespace wgsld
