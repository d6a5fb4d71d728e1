#pragma once

#include "analysis/project/queries.h"
#include "server/workspace/workspace.h"
#include "tests/analysis/files/marked_files.h"

#include <catch2/catch.hpp>

namespace wgsld::testing {

using Texts = std::vector<std::string>;

/// A workspace that shows the folder `/app`. Unless the files have a `Cargo.toml` there, shader
/// files are for wgpu. Those in `lib/` are the WESL package `lib`. Each failure within its lifetime
/// shows the text.
class ProjectFixture : MarkedFiles {
public:
  /// `flags` are the lines of the table `[flags]`.
  explicit ProjectFixture(llvm::StringRef marked, llvm::StringRef flags = "");

  FileId file(llvm::StringRef name) { return workspace.files.idOf(pathOf(name)); }
  SourceOffset cursor() { return {workspace.files.idOf(cursorPath), files.at(cursorPath).cursor}; }
  SourceSpan whole(FileId file) { return {file, project.read(file)->whole()}; }
  /// Of all files, in the order of their names.
  std::string text() const;
  std::vector<SourceDiagnostic> problems();
  std::vector<SourceAction> actions();

  /// The places that a feature found must be the marked ones.
  void checkPlaces(llvm::ArrayRef<SourceSpan> found);
  /// Applies them and saves the files, as an editor would.
  void edit(llvm::ArrayRef<SourceEdit> edits);
  /// The same, and no problem may be new, however the flags `A`, `B` and `C` are set.
  void editSafely(llvm::ArrayRef<SourceEdit> edits);
  /// Types a line into the first template that is given as `code`, if there is one. The problems
  /// must then be those that a new search finds.
  void checkTyping();

  Workspace workspace{disk, testUser, protocol::PositionEncoding::Utf8};
  Project &project = workspace.project;

private:
  void save(const std::string &path, const std::string &text);
  void setFlags(llvm::StringRef flags);
  void finishSearches();
  Texts problemsUnderEachSetting();

  std::string flags_;
  Catch::ScopedMessage context_;
};

/// The files of a project that has only this shader, for the browser.
inline std::string alone(const std::string &shader) {
  return "--- Cargo.toml\n--- main.wgsl\n" + shader;
}

/// A line of a script that makes a compute pipeline.
inline std::string kernel(const std::string &code, const std::string &stage) {
  return "device.createComputePipeline({ compute: { module: device.createShaderModule({ code: " +
         code + " }), " + stage + " } });\n";
}

/// The errors and warnings must be at the marked spans, and have these codes in this order.
void checkProblems(const std::string &marked, llvm::StringRef codes = "",
                   llvm::StringRef flags = "");
/// Applies the action at the cursor whose title begins so. The files must then hold `expected`.
void checkAction(llvm::StringRef title, const std::string &marked, const std::string &expected);
void checkDefinition(const std::string &marked);
/// The marked spans are the references of the word at the cursor, and what a rename changes.
void checkOccurrences(const std::string &marked);
void checkLabels(const std::string &marked, const std::string &firstLabels);

} // namespace wgsld::testing
