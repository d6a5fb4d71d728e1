#include "analysis/project/script_edits.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using llvm::StringRef;

SourceEdit insertion(FileId file, uint32_t offset, std::string text) {
  return {{file, {offset, offset}}, std::move(text)};
}

bool startsItsLine(host::Node node) {
  StringRef text = node.script().text();
  return text.slice(lineAt(text, node.span().begin).begin, node.span().begin).trim().empty();
}

} // namespace

host::Node ScriptEdits::nodeAt(SourceSpan place) const {
  for (host::Node node : project_.read(place.file)->parsed<host::Script>().root().subtree())
    if (node.span() == place.span && node.parent() && !node.is("program", "expression_statement"))
      return node;
  return {};
}

std::string ScriptEdits::fitTo(SourceSpan place, StringRef text) const {
  StringRef whole = project_.textOf(place.file);
  StringRef indent = whole.substr(lineAt(whole, place.span.begin).begin).take_while([](char byte) {
    return byte == ' ' || byte == '\t';
  });
  return llvm::join(llvm::split(text, '\n'), format("{0}{1}", lineEnding(whole), indent));
}

std::optional<SourceEdit> ScriptEdits::append(SourceSpan container,
                                              llvm::ArrayRef<std::string> items) const {
  host::Node node = nodeAt(container).unwrapped();
  if (!node.is("array", "object", "arguments"))
    return std::nullopt;
  if (!node.firstChild()) {
    StringRef padding = node.is("object") ? " " : "";
    return insertion(container.file, node.span().begin + 1,
                     fitTo(container, format("{0}{1}{0}", padding, llvm::join(items, ", "))));
  }
  // A comma that ends the list then ends it still.
  host::Node last = node.children().back();
  std::string added;
  for (const std::string &item : items)
    added += (startsItsLine(last) ? ",\n" : ", ") + item;
  return insertion(container.file, last.span().end, fitTo(last.place(), added));
}

std::optional<SourceEdit> ScriptEdits::remove(SourceSpan list, SourceSpan element) const {
  llvm::SmallVector<host::Node> elements = nodeAt(list).children();
  const host::Node *found =
      llvm::find_if(elements, [&](host::Node each) { return each.place() == element; });
  if (found == elements.end())
    return std::nullopt;
  StringRef text = project_.textOf(list.file);
  Span removed = element.span;
  if (StringRef after = text.substr(removed.end).ltrim(); after.starts_with(","))
    removed.end = after.begin() + 1 - text.begin();

  StringRef rest = text.substr(removed.end).ltrim(" \t");
  if (startsItsLine(*found) && (rest.consume_front("\r\n") || rest.consume_front("\n")))
    removed.begin = lineAt(text, removed.begin).begin;
  removed.end = rest.begin() - text.begin();
  return SourceEdit{{list.file, removed}, ""};
}

std::optional<SourceEdit> ScriptEdits::set(const pipeline::FieldSite &field,
                                           const std::string &expression) const {
  std::string property = format("{0}: {1}", field.key, expression);
  if (!field.expression)
    return field.holder ? append(*field.holder, property) : std::nullopt;
  host::Node old = nodeAt(*field.expression);
  if (old.is("method_definition"))
    return std::nullopt;
  return SourceEdit{
      *field.expression,
      fitTo(*field.expression, old.is("shorthand_property_identifier") ? property : expression)};
}

} // namespace wgsld
