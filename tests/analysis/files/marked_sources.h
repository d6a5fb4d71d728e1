#pragma once

#include "analysis/files/sources.h"
#include "tests/analysis/files/marked_files.h"

namespace wgsld::testing {

using Strings = std::vector<std::string>;

/// Marked files, as the layers below `Project` read them.
struct MarkedSources : MarkedFiles {
  using MarkedFiles::MarkedFiles;

  const SourceFile &file(llvm::StringRef name) { return *sources.read(pathOf(name)); }
  const MarkedText &marksOf(llvm::StringRef name) const { return files.at(pathOf(name)); }

  FileTable table{disk};
  Drafts drafts;
  Sources sources{table, drafts};
};

/// A file that is in no table. The path must outlive it.
inline SourceFile fileWith(llvm::StringRef text, llvm::StringRef path = "/app/main.wgsl") {
  return {FileId(), path, chooseLanguage(path), text.str()};
}

} // namespace wgsld::testing
