#include "analysis/rust/name_uses.h"

#include "analysis/rust/file.h"

namespace wgsld::rust {
namespace {

using llvm::StringRef;

/// The field of the innermost struct expression that a node is in, or empty.
StringRef fieldAround(Node node) {
  while (node && !node.is("field_initializer", "shorthand_field_initializer", "block"))
    node = node.parent();
  return (node.is("field_initializer") ? node["field"] : node.is("block") ? Node() : node).text();
}

bool isInDescriptor(Node node) {
  return llvm::is_contained({"entry_point", "constants"}, fieldAround(node));
}

/// Of the variable, constant or field that a step of a route reads.
Node otherUseOf(Node step, llvm::ArrayRef<Node> steps) {
  const File &file = File::of(step);
  Node name = step.is("identifier") ? step : step[step.is("field_expression") ? "field" : "name"];
  Node local = step.is("identifier") ? file.localFor(name.text(), name) : Node();
  // Other files could use a constant that is not this file's own.
  auto isPrivate = [](Node item) { return !item.firstChild().is("visibility_modifier"); };
  llvm::ArrayRef<Node> items = file.itemsNamed(name.text());
  if (!local && (items.size() != 1 || !isPrivate(items.front())))
    return step;

  std::vector<Node> uses = local ? file.usesOf(local) : file.wordsNamed(name.text()).vec();
  for (Node use : uses) {
    bool isStep = llvm::is_contained(steps, use) || llvm::is_contained(steps, use.parent());
    // A label means nothing to the program.
    if (!isStep && fieldAround(use) != "label" && !llvm::is_contained(items, use.parent()))
      return use;
  }
  return {};
}

} // namespace

std::vector<host::NameUse> findNameUses(const SourceFile &host, StringRef name) {
  std::vector<host::NameUse> uses;
  if (!host::Script::isWorthParsing(host.text()))
    return uses;
  for (Node node : host.parsed<File>().root().subtree()) {
    if (!node.is("string_content") || fieldAround(node) == "label")
      continue;
    // As `fs_{kind}` may be completed to `fs_main`.
    StringRef start = node.text().split('{').first;
    if (node.text() == name)
      uses.push_back({node.place(), isInDescriptor(node)});
    else if (start != node.text() && !start.empty() && name.starts_with(start))
      uses.push_back({node.place(), /*isInDescriptor=*/false});
  }
  return uses;
}

std::optional<SourceSpan> findOtherUse(llvm::ArrayRef<const host::Mention *> mentions) {
  std::vector<Node> steps;
  for (const host::Mention *mention : mentions)
    llvm::append_range(steps, mention->route);
  for (Node step : steps)
    if (Node other = otherUseOf(step, steps))
      return other.place();
  return std::nullopt;
}

} // namespace wgsld::rust
