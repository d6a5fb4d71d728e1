#pragma once

#include "analysis/project/project.h"
#include "server/workspace/queries.h"
#include "server/workspace/workspace.h"

namespace wgsld {

/// Finds the files behind the paths in a project's answers about one file.
class Placer {
public:
  Placer(Workspace &workspace, FileRef subject, llvm::StringRef path)
      : workspace_(workspace), path_(path), files_{{path, std::move(subject)}} {}

  /// What the project calls the file that is asked about.
  llvm::StringRef path() const { return path_; }

  FileSpan place(SourceSpan source);
  FileDiagnostic place(const SourceDiagnostic &diagnostic);
  std::vector<FileEdit> place(llvm::ArrayRef<SourceEdit> edits);

private:
  Workspace &workspace_;
  std::string path_;
  llvm::StringMap<FileRef> files_;
};

/// The project must be up to date.
std::unique_ptr<Queries> makeProjectQueries(Project &project, Placer placer);

} // namespace wgsld
