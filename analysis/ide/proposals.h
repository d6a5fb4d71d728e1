// Edits that may serve as quick fixes or refactorings. None predicts the checker: whether one is
// offered is for a trial on the project to say.

#pragma once

#include "analysis/module/module.h"

namespace wgsld {

/// What becomes of the key by which a pipeline sets an override.
struct KeyChange {
  /// The override's name.
  Span name;
  /// None if it will have no key.
  std::optional<uint32_t> id;
};

struct Proposal {
  std::string title;
  /// In the order of the text.
  std::vector<TextEdit> edits;
  /// Not empty if it cannot be made, whatever a trial would say.
  std::string obstacle;
  std::vector<KeyChange> keyChanges;
  /// If the edits give an abstract `const` a concrete type: edits that do only that. Its uses are
  /// still const-expressions after these, so their values can be compared.
  std::vector<TextEdit> retyping;
  /// Of a fix, as `Fix` has it.
  bool isCertain = false;
};

/// The likeliest first.
std::vector<Proposal> proposeFixes(const Module &module, const Diagnostic &diagnostic);

/// For the `const` or override that is declared or named at an offset. Those with one title are
/// alternatives, and stand together, the best first.
std::vector<Proposal> proposeRefactorings(const Module &module, uint32_t offset);

/// The first expression that has another value in `after`, or another type at run time. Only the
/// declarations that have kept their shape are compared. The span is in `before`.
std::optional<Note> findChangedMeaning(const Analysis &before, const Analysis &after);

} // namespace wgsld
