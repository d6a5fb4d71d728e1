#include "analysis/templates/macros.h"

#include "analysis/base/limits.h"
#include "analysis/files/source_file.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::templates {
namespace {

using llvm::StringRef;

bool isMacroByte(char byte) { return llvm::isAlnum(byte) || byte == '_' || !llvm::isASCII(byte); }

/// Macros that each use the next several times grow exponentially.
bool hasGrownTooLarge(const TextView &view) {
  return view.text().size() > SourceFile::maxSize || view.segments().size() > limits::declarations;
}

} // namespace

StringRef macroNameAt(StringRef text) { return text.take_while(isMacroByte); }

void Macros::appendReplaced(TextView &view, const TextView &text, Span span) {
  uint32_t copied = span.begin;
  // Without macros there is nothing to look for.
  StringRef rest = values_.empty() ? "" : text.text().slice(span.begin, span.end);
  while (!(rest = rest.drop_until(isMacroByte)).empty()) {
    StringRef word = macroNameAt(rest);
    rest = rest.substr(word.size());
    if (!contains(word))
      continue;
    auto end = static_cast<uint32_t>(span.end - rest.size());
    Span use{static_cast<uint32_t>(end - word.size()), end};
    view.append(text, Span{copied, use.begin});
    appendValue(view, word, text.toSource(use));
    copied = end;
  }
  view.append(text, Span{copied, span.end});
}

void Macros::appendValue(TextView &view, StringRef name, SourceSpan use) {
  constexpr size_t deepestMacro = 8;
  const std::optional<std::string> &value = values_[name];
  if (!value || beingReplaced_.size() == deepestMacro || hasGrownTooLarge(view)) {
    view.appendHole(use, Cause::Placeholder);
    return;
  }
  beingReplaced_.push_back(name);
  for (StringRef rest = *value; !rest.empty();) {
    StringRef part = isMacroByte(rest.front()) ? macroNameAt(rest) : rest.take_until(isMacroByte);
    rest = rest.substr(part.size());
    if (contains(part) && !llvm::is_contained(beingReplaced_, part))
      appendValue(view, part, use);
    else
      view.appendDerived(part, use);
  }
  beingReplaced_.pop_back();
}

} // namespace wgsld::templates
