#pragma once

#include "analysis/ide/code_lens.h"
#include "analysis/ide/completion.h"
#include "analysis/ide/hover.h"
#include "analysis/ide/inlay_hints.h"
#include "analysis/ide/references.h"
#include "analysis/ide/semantic_tokens.h"
#include "analysis/ide/signature_help.h"
#include "server/workspace/file.h"

#include "llvm/Support/Error.h"

namespace wgsld {

struct FileReference {
  FileSpan place;
  Reference::Role role{};
};

struct FileReferences {
  /// Sorted by file and offset.
  std::vector<FileReference> found;
  /// Why some may be missing. Usually empty.
  std::string shortfall;
};

/// The questions whose answers depend on the whole of a shader, asked of one file. Offsets and
/// plain spans are in that file, so an asker need not know what else the shader is made of.
class Queries {
public:
  virtual ~Queries() = default;

  virtual std::optional<Hover> hover(uint32_t offset) = 0;
  virtual std::optional<FileSpan> definition(uint32_t offset) = 0;
  virtual std::optional<FileSpan> typeDefinition(uint32_t offset) = 0;
  virtual FileReferences references(uint32_t offset) = 0;
  /// At least those in this file.
  virtual std::vector<FileReference> nearReferences(uint32_t offset) = 0;

  virtual Completions complete(uint32_t offset) = 0;
  virtual std::optional<SignatureHelp> signatureHelp(uint32_t offset) = 0;
  virtual std::vector<SemanticToken> semanticTokens(Span within) = 0;
  virtual std::vector<InlayHint> inlayHints(Span within) = 0;
  virtual std::vector<CodeLens> codeLenses() = 0;
  virtual std::vector<FileAction> codeActions(Span within) = 0;

  /// Elsewhere a rename is meant for another language's server, and must not be refused.
  virtual bool isOurs(uint32_t offset) = 0;
  virtual llvm::Expected<Span> prepareRename(uint32_t offset) = 0;
  /// Sorted by file and offset.
  virtual llvm::Expected<std::vector<FileEdit>> rename(uint32_t offset,
                                                       llvm::StringRef newName) = 0;
};

} // namespace wgsld
