#pragma once

#include "analysis/base/hole.h"
#include "analysis/imports/dialect_file.h"
#include "tests/analysis/files/marked_sources.h"

#include "llvm/ADT/StringExtras.h"

#include <catch2/catch.hpp>

namespace wgsld::testing {

/// One marked text, as the reader of a dialect sees it.
struct DialectFixture : MarkedText {
  DialectFixture(imports::Dialect dialect, llvm::StringRef marked)
      : MarkedText(marked), source(fileWith(text)), file(source, dialect) {}

  SourceFile source;
  imports::DialectFile file;
};

/// From a text such as `SHADOWS COUNT=4 FOG=false`.
inline imports::Flags flagsFrom(llvm::StringRef text) {
  imports::Flags flags;
  for (llvm::StringRef each : llvm::split(text, ' '))
    if (auto [name, value] = each.split('='); !name.empty())
      flags[name.str()] = imports::parseFlag(value).value();
  return flags;
}

/// A view with single spaces, and with `?` for each hole.
inline std::string readable(llvm::StringRef view) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(view, words);
  std::string text = llvm::join(words, " ");
  std::ranges::replace(text, holeByte, '?');
  return text;
}

} // namespace wgsld::testing
