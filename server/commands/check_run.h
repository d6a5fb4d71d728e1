#pragma once

#include "analysis/module/pipeline.h"
#include "server/commands/inputs.h"
#include "server/commands/progress_line.h"

namespace wgsld {

/// One run of `check`. Files are analysed on all cores, and reported in order.
class CheckRun {
public:
  CheckRun(const Console &console, Inputs &inputs, Report &report,
           std::optional<PipelineRequest> pipeline, bool listsUnchecked)
      : console_(console), inputs_(inputs), report_(report), pipeline_(std::move(pipeline)),
        listsUnchecked_(listsUnchecked) {}

  void run(llvm::ArrayRef<llvm::StringRef> operands);
  void runOnUnsaved(llvm::StringRef path);

  void printSummary() const;
  ShaderCounts shaderCounts() const { return shaders_; }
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
  std::optional<PipelineRequest> pipeline_;
  bool listsUnchecked_;
  ProgressLine progress_{console_.err};

  /// Those that were named or found.
  llvm::DenseSet<FileId> checked_;
  /// Of the problems that several files may lead to.
  std::set<std::tuple<SourceSpan, DiagnosticKind, std::string>> reported_;
  /// A shader may be in several files.
  std::set<std::pair<SourceSpan, uint64_t>> counted_;
  ShaderCounts shaders_;
  size_t files_ = 0;
  size_t errors_ = 0;
  size_t warnings_ = 0;
};

} // namespace wgsld
