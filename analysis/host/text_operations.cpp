#include "analysis/host/text_operations.h"

namespace wgsld::host {

using llvm::StringRef;

Value trim(const Text &text, bool atStart, bool atEnd, ShaderMaker &maker) {
  StringRef whole = maker.read(text.view);
  StringRef kept = atStart ? whole.ltrim() : whole;
  kept = atEnd ? kept.rtrim() : kept;
  auto begin = static_cast<uint32_t>(kept.begin() - whole.begin());
  TextBuilder builder;
  builder.append(text, {begin, static_cast<uint32_t>(begin + kept.size())});
  return std::move(builder).finish();
}

Value join(llvm::ArrayRef<Value> parts, const Value &separator, SourceSpan place, Budget &budget) {
  TextBuilder builder;
  for (auto [index, part] : llvm::enumerate(parts)) {
    if (index > 0)
      builder.append(separator, place);
    builder.append(part, place);
  }
  return budget.finish(std::move(builder));
}

Value replace(const Text &text, const Replacement &replacement, ShaderMaker &maker,
              Budget &budget) {
  const auto &[sought, given, isOfAll] = replacement;
  if (sought.empty())
    return Text{text.view, Handling::Rewritten};
  StringRef whole = maker.read(text.view);
  TextBuilder builder;
  uint32_t copied = 0;
  for (size_t at = whole.find(sought); at != StringRef::npos && Budget::Step(budget);
       at = isOfAll ? whole.find(sought, copied) : StringRef::npos) {
    Span match{static_cast<uint32_t>(at), static_cast<uint32_t>(at + sought.size())};
    builder.append(text, {copied, match.begin});
    builder.append(given, text.view->toSource(match));
    copied = match.end;
  }
  builder.append(text, {copied, static_cast<uint32_t>(whole.size())});
  return Budget::Step(budget) ? budget.finish(std::move(builder)) : Value();
}

} // namespace wgsld::host
