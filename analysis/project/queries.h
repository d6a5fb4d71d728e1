// All that editors and commands ask of a project. Each group is in the file that it names.
//
// Offsets and plain spans are in the file that is asked about, so an asker need not know what else
// its shaders are made of. Outside shaders and pipeline descriptors there is no answer. An error
// holds a sentence for the user, which says why not.

#pragma once

#include "analysis/compose/from_view.h"
#include "analysis/format/formatter.h"
#include "analysis/ide/semantic_tokens.h"
#include "analysis/project/project.h"

#include "llvm/Support/Error.h"

namespace wgsld {

// diagnostics.cpp

/// The problems written in a file, whichever shader or pipeline brings them about. With advice, in
/// the order of the text. The hints about coverage come last.
std::vector<SourceDiagnostic> diagnostics(Project &project, FileId file);
/// The errors and warnings, in any file, of the joined shaders and the pipelines that a file is
/// part of.
std::vector<SourceDiagnostic> problemsAround(Project &project, FileId file);

// coverage.cpp

/// How much of one shader is checked.
struct Coverage {
  enum class Level : uint8_t { Full, Part, None };

  Level level{};
  /// The same whichever of the shader's files is asked about.
  std::pair<SourceSpan, uint64_t> identity;
  /// Why it is not checked fully, and which setting would help. It may be in another of the
  /// shader's files.
  std::optional<SourceDiagnostic> cause;
};

/// Of the shaders that a file is part of, and of those in it that cannot be followed.
std::vector<Coverage> coverage(Project &project, FileId file);
/// A hint on each pipeline, bind group and layout of a file that has an unknown field.
std::vector<SourceDiagnostic> descriptorCoverage(Project &project, FileId file);
/// The causes as an editor shows them in the file itself.
std::vector<SourceDiagnostic> coverageHints(Project &project, FileId file);

// whole_module.cpp

/// The one module that a file stands for, with nothing unknown in it.
llvm::Expected<Shader &> wholeModuleOf(Project &project, FileId file);
/// Those of the module itself, in any of its files.
std::vector<SourceDiagnostic> verdictOf(Shader &module);
/// Of a pipeline made from that module. They are placed in the file, with a note where they lie in
/// another.
std::vector<SourceDiagnostic> checkPipeline(Project &project, FileId file,
                                            const PipelineRequest &request);

// navigation.cpp

/// Whether an offset is in WGSL, or on a key or `entryPoint`.
bool isOurs(Project &project, SourceOffset at);
std::optional<Hover> hover(Project &project, SourceOffset at);
std::optional<SourceSpan> definition(Project &project, SourceOffset at);
std::optional<SourceSpan> typeDefinition(Project &project, SourceOffset at);

// occurrences.cpp

struct Reference {
  enum class Role : uint8_t { Declaration, Read, Write };

  SourceSpan place;
  Role role{};
};

struct References {
  /// Sorted by path and offset.
  std::vector<Reference> found;
  /// Why some may be missing. Usually empty.
  std::string shortfall;
};

/// In every shader, branch and pipeline that shares the word.
References references(Project &project, SourceOffset at);
/// Those in the same file, without a search for others.
std::vector<Reference> highlights(Project &project, SourceOffset at);

// call_hierarchy.cpp

/// A function at the other end of some calls.
struct Calls {
  InFile<DeclaredSymbol> function;
  /// The callee's name in each call, in the caller's file.
  std::vector<Span> sites;
};

// Each takes the offset of a function's name, where it is declared or called.
std::optional<InFile<DeclaredSymbol>> functionAt(Project &project, SourceOffset at);
std::vector<Calls> incomingCalls(Project &project, SourceOffset at);
std::vector<Calls> outgoingCalls(Project &project, SourceOffset at);

// typing.cpp

/// `trigger` is the character whose typing has the editor ask, if one does.
Completions complete(Project &project, SourceOffset at, llvm::StringRef trigger = "");
std::optional<SignatureHelp> signatureHelp(Project &project, SourceOffset at);

// annotations.cpp

std::vector<SemanticToken> semanticTokens(Project &project, SourceSpan within);
std::vector<InlayHint> inlayHints(Project &project, SourceSpan within);
std::vector<CodeLens> codeLenses(Project &project, FileId file);

// structure.cpp

/// The module-scope declarations of a shader file, in all its branches.
std::vector<DeclaredSymbol> documentSymbols(Project &project, FileId file);
/// Each lies within the next.
std::vector<Span> selectionSpans(Project &project, SourceOffset at);

// rename.cpp

/// The word at an offset, if it can be renamed.
llvm::Expected<Span> prepareRename(Project &project, SourceOffset at);
/// Sorted by file and offset. Refuses a name that would change what any word means.
llvm::Expected<std::vector<SourceEdit>> rename(Project &project, SourceOffset at,
                                               llvm::StringRef newName);

// code_actions.cpp

/// The quick fixes for the diagnostics that touch a span, the likeliest first, and the refactorings
/// at its start. The result is of no use if `cancelled` has said yes.
std::vector<SourceAction> codeActions(Project &project, SourceSpan within,
                                      llvm::function_ref<bool()> cancelled = nullptr);
/// The fixes for a file's first errors that have only one reading. Each has been tried alone.
std::vector<SourceAction> certainFixes(Project &project, FileId file);

// template_formatting.cpp

/// Lays out the templates of a script that hold shaders and span several lines.
std::vector<TextEdit> formatTemplates(Project &project, FileId script,
                                      const FormatOptions &options);

// moves.cpp

struct FileMove {
  FileId file;
  std::string newPath;
};

/// The edits that keep imports and includes leading to shader files that are about to be moved.
/// They are sorted, and are for the files in their old places.
std::vector<SourceEdit> followMoves(Project &project, llvm::ArrayRef<FileMove> moves);

} // namespace wgsld
