// The keys and entry point names in pipeline descriptors, as words that name declarations.

#pragma once

#include "analysis/ide/completion.h"
#include "analysis/project/project.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {

struct DescriptorWord {
  const host::PipelineStage *stage = nullptr;
  const host::Mention *mention = nullptr;
  llvm::StringRef text;
  /// Null for the name of an entry point.
  const host::StageConstant *setting = nullptr;

  bool isId() const { return !text.empty() && llvm::isDigit(text.front()); }
  /// The name that it means, in the view of the stage's shader.
  std::optional<Span> target() const;
  /// Where that name is written.
  std::optional<SourceSpan> declaration() const;
  /// Where its letters are written, or else what stands for them.
  SourceSpan place() const { return mention->spelling.value_or(mention->word); }
  /// Whether it is written at an offset of a file, and if so the span that is.
  std::optional<Span> at(SourceOffset cursor) const;
};

/// Of all the stages that a file may have a part in.
std::vector<DescriptorWord> descriptorWords(Project &project, FileId file);
std::vector<DescriptorWord> descriptorWords(const host::PipelineStage &stage);
/// The one at an offset, if it names something.
std::optional<DescriptorWord> descriptorWordAt(Project &project, SourceOffset at);

/// None unless the offset is where a key or the name of an entry point goes.
std::optional<Completions> completeDescriptor(Project &project, SourceOffset at);

} // namespace wgsld
