#pragma once

#include "llvm/ADT/StringRef.h"

#include <memory>
#include <optional>

namespace wgsld {

/// A file as analysis reads it. It stays as it is while anything holds it.
class SourceFile {
public:
  SourceFile(llvm::StringRef path, std::string text) : path_(path), text_(std::move(text)) {}

  /// Outlives the file.
  llvm::StringRef path() const { return path_; }
  llvm::StringRef text() const { return text_; }

  /// What some reader makes of the file, which is made only once.
  template <typename Parsed, typename... Arguments>
  Parsed &parsed(Arguments &&...arguments) const {
    if (!parsed_)
      parsed_ = std::make_shared<Parsed>(path_, text_, std::forward<Arguments>(arguments)...);
    return *static_cast<Parsed *>(parsed_.get());
  }

private:
  llvm::StringRef path_;
  std::string text_;
  /// A file's extension decides which reader it has, so there is only one.
  mutable std::shared_ptr<void> parsed_;
};

/// Gives the files that one shader or host leads to, and notes that it depends on them.
class Sources {
public:
  virtual ~Sources() = default;

  /// Null if there is no such file. Many paths are guesses at what an import means.
  virtual const SourceFile *read(llvm::StringRef path) = 0;
  /// Why a file that exists is not read, with its name. Empty for any other path.
  virtual std::string whyUnread(llvm::StringRef path) = 0;
};

} // namespace wgsld
