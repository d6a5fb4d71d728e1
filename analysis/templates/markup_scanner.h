// The scanner behind `scanMarkup`. Its parts are in the files named below.

#pragma once

#include "analysis/templates/markup.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <optional>

namespace wgsld::templates {

/// Each `read` function looks at the start of the text that is left. If it knows what stands there,
/// it moves past that and returns true.
class MarkupScanner {
public:
  struct Delimiters {
    llvm::StringRef open;
    llvm::StringRef close;
  };

  MarkupScanner(llvm::StringRef text, ScanMode mode) : text_(text), rest_(text), mode_(mode) {}

  std::vector<Markup> run() &&;

private:
  /// A delimiter that is further away than this belongs to something else.
  static constexpr size_t longestTag = 2000;

  static bool isNameByte(char byte) { return llvm::isAlnum(byte) || byte == '_'; }
  static bool isLineEnd(char byte) { return byte == '\n' || byte == '\r'; }

  // markup.cpp
  Span spanOf(llvm::StringRef part) const;
  bool startsLine() const;
  llvm::StringRef restOfLine() const;
  std::optional<llvm::StringRef> inside(Delimiters tag);
  /// Adds the next bytes as markup, and moves past them. It always returns true.
  bool take(size_t length, Markup::Kind kind, llvm::StringRef argument,
            Markup::Syntax syntax = Markup::Syntax::Directive);
  bool readChoice();
  bool readComment();
  void skipComment(size_t length);
  bool readIncludeComment();

  // markup_tags.cpp
  bool readDirective();
  bool readJinja();
  bool takeJinjaStatement(size_t length, llvm::StringRef statement);
  bool readMustache();

  // markup_placeholders.cpp
  bool readPlaceholder();
  bool readName(Delimiters tag);
  static llvm::StringRef nameAtStartOf(llvm::StringRef inner, Delimiters tag);
  bool readUnderscored();
  bool readCapitals();
  bool readAuto();

  llvm::StringRef text_;
  llvm::StringRef rest_;
  ScanMode mode_;
  std::vector<Markup> found_;
  /// By closing delimiter: where it was last found.
  llvm::StringMap<size_t> nextClosers_;
};

} // namespace wgsld::templates
