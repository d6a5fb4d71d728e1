#pragma once

#include "analysis/project/features.h"
#include "tests/analysis/marked_text.h"

#include <catch2/catch.hpp>

#include <map>

namespace wgsld::testing {

/// Marked files in one text, in which a line `--- NAME` starts another. The first is `main.ts`
/// unless it is named. Shader files are for wgpu, and those in `lib/` are the package `lib`.
class ProjectFixture final : Files {
public:
  explicit ProjectFixture(llvm::StringRef marked, imports::Flags flags = {});

  Spot cursor() { return {project, cursorPath_, files_.at(cursorPath_).cursor}; }
  /// The places that a feature found must be the marked ones.
  void checkPlaces(llvm::ArrayRef<SourceSpan> found) const;
  /// Applies them, as an editor would.
  void edit(llvm::ArrayRef<SourceEdit> edits);
  /// Of all files, in the order of their names.
  std::vector<SourceDiagnostic> problems();
  std::string text() const;

  Project project{*this};

private:
  std::optional<std::string> read(llvm::StringRef path) override;
  imports::Setup setupOf(llvm::StringRef path) override;
  std::shared_ptr<const imports::Catalog> catalogFor(llvm::StringRef path) override;
  std::vector<std::string> joinedWith(llvm::StringRef /*path*/) override { return {}; }

  std::map<std::string, MarkedText, std::less<>> files_;
  imports::Flags flags_;
  std::string cursorPath_;
  Catch::ScopedMessage context_;
};

/// The errors and warnings must be at the marked spans, and have these codes in this order.
void checkProblems(const std::string &marked, llvm::StringRef codes = "",
                   imports::Flags flags = {});
/// Applies the action at the cursor whose title begins so. The files must then hold `expected`.
void checkAction(llvm::StringRef title, const std::string &marked, const std::string &expected);
void checkDefinition(const std::string &marked);
/// The marked spans are the references of the word at the cursor, and what a rename changes.
void checkOccurrences(const std::string &marked);
void checkLabels(const std::string &marked, const std::string &firstLabels);

} // namespace wgsld::testing
