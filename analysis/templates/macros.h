// The names that stand for some text, by a `#define` or by the settings.

#pragma once

#include "analysis/compose/text_view.h"

#include "llvm/ADT/StringMap.h"

namespace wgsld::templates {

/// The name that a text begins with. It may be empty.
llvm::StringRef macroNameAt(llvm::StringRef text);

class Macros {
public:
  /// Each use of one without a value becomes a hole.
  void define(llvm::StringRef name, std::optional<std::string> value) {
    values_[name] = std::move(value);
  }
  void undefine(llvm::StringRef name) { values_.erase(name); }
  bool contains(llvm::StringRef name) const { return values_.contains(name); }

  /// Adds a span of a text to a view, with each macro in it replaced.
  void appendReplaced(TextView &view, const TextView &text, Span span);
  /// Adds what a macro stands for, with the macros in that replaced too.
  void appendValue(TextView &view, llvm::StringRef name, SourceSpan use);

private:
  llvm::StringMap<std::optional<std::string>> values_;
  /// As in C, a macro is not replaced within its own value.
  llvm::SmallVector<llvm::StringRef> beingReplaced_;
};

} // namespace wgsld::templates
