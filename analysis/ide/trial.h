// Tries edits on a copy of a module, so that no action has to predict the checker.

#pragma once

#include "analysis/module/module.h"

namespace wgsld {

class Trial {
public:
  explicit Trial(const Module &module);

  struct Outcome {
    /// The errors that the edits would cause, placed in the original text.
    std::vector<Diagnostic> added;
    std::vector<Diagnostic> removed;
  };

  /// The edits are in the order of the text.
  Outcome attempt(llvm::ArrayRef<TextEdit> edits);
  /// The module as the last attempt left it.
  const Analysis &result() const { return copy_.analysis(); }

private:
  const Module &original_;
  std::vector<Diagnostic> errors_;
  /// Analyzed on the first attempt, and incrementally from then on.
  Module copy_;
};

} // namespace wgsld
