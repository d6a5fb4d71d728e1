#include "analysis/imports/formatting.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld::imports {
namespace {

using llvm::StringRef;

bool isLineBreak(char byte) { return byte == '\n' || byte == '\r'; }

/// WGSL with the same offsets, in which directives are comments and paths are names.
std::string disguise(const DialectFile &file) {
  std::string text = file.text.str();
  auto fill = [&](Span span) {
    std::replace_if(text.begin() + span.begin, text.begin() + span.end, std::not_fn(isLineBreak),
                    'q');
  };
  for (const Path &path : file.paths)
    fill(spanOf(path));
  for (const WrittenName &placeholder : file.placeholders)
    fill(placeholder.span);
  // The braces of a conditional block stay, as those of a plain one.
  for (Span span : file.directives) {
    if (span.size() < 4)
      continue;
    fill(span);
    StringRef written = file.text.slice(span.begin, span.end);
    bool isLine = written.starts_with("#") && llvm::none_of(written, isLineBreak);
    text.replace(span.begin, 2, isLine ? "//" : "/*");
    if (!isLine)
      text.replace(span.end - 2, 2, "*/");
  }
  return text;
}

} // namespace

std::vector<TextEdit> formatDialect(const SourceFile &source, Dialect dialect,
                                    const FormatOptions &options, std::optional<Span> within) {
  StringRef text = source.text();
  if (dialect == Dialect::Wgsl)
    return formatText(text, options, within);
  const auto &file = source.parsed<DialectFile>(dialect);
  if (!file.errors.empty())
    return {};
  FormatOptions keepingCommas = options;
  keepingCommas.changesCommas = false;
  // An edit that took in text would copy the disguise.
  keepingCommas.mostEdits = SIZE_MAX;
  std::vector<TextEdit> edits = formatText(disguise(file), keepingCommas, within);
  std::erase_if(edits, [&](const TextEdit &edit) {
    auto next = llvm::partition_point(file.directives,
                                      [&](Span each) { return each.end <= edit.span.begin; });
    bool indentsDirective =
        next != file.directives.end() && next->begin == edit.span.end && text[next->begin] == '#';
    return indentsDirective || (next != file.directives.end() && next->begin < edit.span.end);
  });
  return edits;
}

} // namespace wgsld::imports
