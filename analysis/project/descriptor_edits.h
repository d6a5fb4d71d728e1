// Changing the names of entry points and overrides, as far as hosts are concerned.

#pragma once

#include "analysis/project/descriptor_words.h"
#include "analysis/project/refusals.h"

namespace wgsld {

/// Writes another name or id for some words that have one text. It refuses if that is computed, or
/// if the script also has another use for it.
llvm::Expected<std::vector<SourceEdit>> respell(Project &project, const Refusals &refusals,
                                                llvm::ArrayRef<DescriptorWord> words,
                                                llvm::StringRef newName);

/// An entry point, or the key of an override.
struct PipelineName {
  friend auto operator<=>(PipelineName, PipelineName) = default;

  SourceSpan declaration;
  bool isKey = false;
  /// Of an override whose key is its `@id` instead.
  std::optional<uint32_t> id;
};

/// Refuses if a host may give the name to a pipeline in a way that cannot be followed.
llvm::Error unlessNamedUnseen(Project &project, const Refusals &refusals, PipelineName name);

/// A Rust file, and the others of its crate.
std::vector<std::shared_ptr<const SourceFile>> crateAround(Project &project, FileId file);

} // namespace wgsld
