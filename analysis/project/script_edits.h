// Small edits of a script's lists and objects, which keep to the way that those are laid out.

#pragma once

#include "analysis/host/script.h"
#include "analysis/pipeline/field.h"
#include "analysis/project/project.h"

namespace wgsld {

class ScriptEdits {
public:
  explicit ScriptEdits(Project &project) : project_(project) {}

  /// The outermost node that is written just there, or none.
  host::Node nodeAt(SourceSpan place) const;

  /// Adds elements at the end of a list, or properties at the end of an object.
  std::optional<SourceEdit> append(SourceSpan container, llvm::ArrayRef<std::string> items) const;
  std::optional<SourceEdit> remove(SourceSpan list, SourceSpan element) const;
  /// Gives a field a new expression, or adds it if it is left out.
  std::optional<SourceEdit> set(const pipeline::FieldSite &field,
                                const std::string &expression) const;

  /// Indents the further lines of a text as the line of a place is, and gives them its line ending.
  std::string fitTo(SourceSpan place, llvm::StringRef text) const;

private:
  Project &project_;
};

} // namespace wgsld
