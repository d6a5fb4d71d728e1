#include "analysis/rust/name_uses.h"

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

/// A string that takes in a name, as `"{name}.bin"` does.
Node captureOf(Node name, Node scope) {
  std::string field = ("{" + name.text()).str();
  for (Node node : scope.subtree())
    if (node.is("string_content") && fieldAround(node) != "label" &&
        (node.text().contains(field + "}") || node.text().contains(field + ":")))
      return node;
  return {};
}

/// Whether a word only declares or imports a name, or makes a label, which means nothing to the
/// program.
bool isHarmless(Node word) {
  Node outer = word.parent();
  while (outer.is("scoped_identifier", "use_list", "scoped_use_list"))
    outer = outer.parent();
  return outer.is("use_declaration") || fieldAround(word) == "label" ||
         (word.field() == "name" && word.parent().kind().ends_with("_item"));
}

/// Of the variable, constant or function that a step of a route reads.
Node otherUseOf(Node step, llvm::ArrayRef<Node> steps, Crate crate) {
  Node name = step.is("identifier") ? step : step[step.is("field_expression") ? "field" : "name"];
  if (!name)
    return step;
  auto isOther = [&](Node word) {
    return !llvm::is_contained(steps, word) && !llvm::is_contained(steps, word.parent()) &&
           !isHarmless(word);
  };
  auto findAmong = [&](llvm::ArrayRef<Node> words, Node scope) {
    const Node *found = llvm::find_if(words, isOther);
    return found != words.end() ? *found : captureOf(name, scope);
  };
  const File &own = File::of(step);
  if (Node local = step.is("identifier") ? own.localFor(name.text(), name) : Node())
    return findAmong(own.usesOf(local), local.function());

  if (Node other = findAmong(own.wordsNamed(name.text()), own.root()))
    return other;
  for (const std::shared_ptr<const SourceFile> &source : crate) {
    if (!source->text().contains(name.text()) || !host::Script::isWorthParsing(source->text()))
      continue;
    const auto &file = source->parsed<File>();
    if (Node other = findAmong(file.wordsNamed(name.text()), file.root()))
      return other;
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

std::optional<SourceSpan> findOtherUse(llvm::ArrayRef<const host::Mention *> mentions,
                                       Crate crate) {
  std::vector<Node> steps;
  for (const host::Mention *mention : mentions)
    llvm::append_range(steps, mention->route);
  // A helper may be given another shader by a caller that is not followed. That does not matter if
  // its own code tells the shader.
  if (llvm::none_of(mentions,
                    [](const host::Mention *mention) { return mention->callers.empty(); }))
    for (const host::Mention *mention : mentions)
      llvm::append_range(steps, mention->callers);
  for (Node step : steps)
    if (Node other = otherUseOf(step, steps, crate))
      return other.place();
  return std::nullopt;
}

} // namespace wgsld::rust
