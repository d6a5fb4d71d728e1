#pragma once

#include "analysis/module/pipeline.h"
#include "server/commands/inputs.h"
#include "server/commands/progress_line.h"

namespace wgsld {

struct CheckOptions {
  std::optional<PipelineRequest> pipeline;
  bool listsUnchecked = false;
  /// Hints are then reported last, and only if there is no error.
  bool holdsHintsBack = false;
};

/// One run of `check`. Files are analysed on all cores, and reported in order.
class CheckRun {
public:
  CheckRun(const Console &console, Inputs &inputs, Report &report, CheckOptions options)
      : console_(console), inputs_(inputs), report_(report), options_(std::move(options)) {}

  /// `operand` is the first of those that the files were found by.
  void run(llvm::ArrayRef<Input> files, llvm::StringRef operand);
  void runOnUnsaved(llvm::StringRef path);

  void finishReport();
  void printSummary() const;
  ExitStatus status(bool deniesWarnings, bool deniesUnchecked) const;

private:
  void analyseInBatches(llvm::ArrayRef<Input> files,
                        llvm::function_ref<void(const Input &)> finish);
  void reportFile(const Input &input);
  void reportUnsearchedPieces(FileId host);
  void reportCoverage(FileId file);
  void reportPipeline(const Input &input);
  void reportUsers(llvm::ArrayRef<Input> files);
  void add(const SourceDiagnostic &diagnostic);
  void addOnce(const SourceDiagnostic &diagnostic);

  const Console &console_;
  Inputs &inputs_;
  Workspace &workspace_ = inputs_.workspace();
  Report &report_;
  CheckOptions options_;
  ProgressLine progress_{console_.err};

  /// Those that were named or found.
  llvm::DenseSet<FileId> checked_;
  /// Of the problems that several files may lead to.
  std::set<std::tuple<SourceSpan, DiagnosticKind, std::string>> reported_;
  /// A shader may be in several files.
  std::set<std::pair<SourceSpan, uint64_t>> counted_;
  std::vector<SourceDiagnostic> heldHints_;
  ShaderCounts shaders_;
  size_t files_ = 0;
  size_t errors_ = 0;
  size_t warnings_ = 0;
};

} // namespace wgsld
