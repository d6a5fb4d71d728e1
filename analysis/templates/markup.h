// What preprocessors and template languages add to WGSL. None of it is ever valid WGSL, so one
// scanner can read all of their notations at once.

#pragma once

#include "analysis/base/span.h"

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace wgsld::templates {

// A host's `c ? a : b` is written as these bytes around `a` and `b`. UTF-8 has none of them.
constexpr llvm::StringLiteral choiceBegin = "\xFB";
/// In place of `choiceBegin`, where it may be that only one way is ever taken in this text.
constexpr llvm::StringLiteral undecidableChoiceBegin = "\xFA";
constexpr llvm::StringLiteral choiceElse = "\xFC";
constexpr llvm::StringLiteral choiceEnd = "\xFD";

inline bool hasChoice(llvm::StringRef text) { return text.contains(choiceEnd); }

struct Markup {
  enum class Kind : uint8_t {
    /// Its argument is the file's name.
    Include,
    /// Its argument is a condition.
    If,
    ElseIf,
    /// Their argument is a name.
    IfDefined,
    IfNotDefined,
    Else,
    EndIf,
    /// A branch that is never decided, such as the body of a loop. `EndIf` ends it.
    Undecidable,
    /// Its argument is the name and any value.
    Define,
    Undefine,
    /// It declares constants whose names begin with its argument, as blade's `#use` does.
    Use,
    /// Its argument is what it asks for.
    Placeholder,
    /// It leaves nothing behind.
    Comment,
  };

  enum class Syntax : uint8_t { Directive, Jinja, Choice };

  /// `text` is the one that was scanned.
  llvm::StringRef argumentIn(llvm::StringRef text) const {
    return text.slice(argument.begin, argument.end);
  }

  Kind kind{};
  Span span;
  Span argument;
  Syntax syntax = Syntax::Directive;
};

/// How readily text is taken for markup.
enum class ScanMode : uint8_t {
  /// The text goes to the compiler as it is, so only a host's choices count.
  Plain,
  Template,
  /// Also placeholders that could be slips in a whole shader, such as `{name}` and `%name%`.
  Lenient,
};

/// All that `ScanMode::Template` finds in a file holds one of these, or else `includeComment`.
constexpr llvm::StringRef markupOpeners[] = {"#", "$", "`", "{{", "{%"};
constexpr llvm::StringRef includeComment = "//!include ";

/// In the order of the text. A `//!include` of several files gives one for each.
std::vector<Markup> scanMarkup(llvm::StringRef text, ScanMode mode);

/// What kinds of markup a file has.
struct MarkupSigns {
  /// An include, or a template language's tag.
  bool hasTemplate = false;
  /// `#ifdef`, `#define` and the like.
  bool hasDirective = false;
};

MarkupSigns findMarkupSigns(llvm::StringRef text);

} // namespace wgsld::templates
