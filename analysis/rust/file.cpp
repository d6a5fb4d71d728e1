#include "analysis/rust/file.h"

namespace wgsld::rust {
namespace {

using llvm::StringRef;

/// Real paths, patterns and lists of imports are far shallower.
constexpr unsigned deepest = 32;
constexpr size_t mostAttributes = 64;

bool isItem(Node node) {
  return node.is("function_item", "const_item", "static_item", "struct_item", "enum_item",
                 "type_item", "mod_item", "trait_item", "union_item");
}

/// The whole pattern that a name is bound in, or else the name.
Node patternAround(Node name) {
  Node pattern = name;
  for (unsigned depth = 0; depth < deepest; ++depth) {
    bool isPart = pattern.parent().kind().ends_with("_pattern") && pattern.field() != "type" &&
                  pattern.field() != "condition";
    if (!isPart)
      break;
    pattern = pattern.parent();
  }
  return pattern;
}

/// The `if`, `while` or arm of a `let` condition.
Node ownerOfCondition(Node condition) {
  while (condition.is("let_condition", "let_chain", "match_pattern"))
    condition = condition.parent();
  return condition;
}

/// Where the names of a pattern can be seen. None for a node that is no whole pattern.
std::optional<Span> reachOf(Node pattern) {
  Node owner = pattern.parent();
  if (owner.is("closure_parameters"))
    return owner.parent()["body"].span();
  if (owner.is("self_parameter"))
    return owner.parent().parent()["body"].span();
  if (pattern.field() != "pattern")
    return std::nullopt;
  if (owner.is("let_declaration"))
    return Span{owner.span().end, owner.parent().span().end};
  if (owner.is("parameter"))
    return owner.parent().parent()["body"].span();
  if (owner.is("for_expression"))
    return owner["body"].span();
  if (owner.is("match_arm"))
    return owner.span();
  Node branch = ownerOfCondition(owner);
  return Span{owner.span().end,
              (branch["consequence"] ? branch["consequence"] : branch).span().end};
}

} // namespace

Path pathOf(Node node) {
  Path path;
  for (unsigned depth = 0; node && depth < deepest; ++depth) {
    if (node.is("generic_function", "generic_type", "generic_type_with_turbofish")) {
      node = node[node.is("generic_function") ? "function" : "type"];
      continue;
    }
    bool isScoped = node.is("scoped_identifier", "scoped_type_identifier");
    if (!isScoped && !node.is("identifier", "type_identifier", "primitive_type", "crate", "self",
                              "super", "shorthand_field_identifier"))
      return {};
    path.insert(path.begin(), (isScoped ? node["name"] : node).text());
    node = isScoped ? node["path"] : Node();
  }
  return node ? Path() : path;
}

StringRef lastNameOf(Node path) {
  Path names = pathOf(path);
  return names.empty() ? "" : names.back();
}

llvm::SmallVector<Node, 2> attributesOf(Node node) {
  llvm::SmallVector<Node, 2> found;
  for (Node before = node.previous(); before.is("attribute_item") && found.size() < mostAttributes;
       before = before.previous())
    found.push_back(before.firstChild());
  // The grammar puts those of these within them.
  if (node.is("field_initializer", "shorthand_field_initializer", "match_arm"))
    for (Node child : node.children())
      if (child.is("attribute_item"))
        found.push_back(child.firstChild());
  return found;
}

Node findAttribute(Node node, StringRef name) {
  for (Node attribute : attributesOf(node))
    if (lastNameOf(attribute.firstChild()) == name)
      return attribute;
  return {};
}

bool derives(Node item, StringRef trait) {
  return llvm::any_of(attributesOf(item), [&](Node attribute) {
    return attribute.text().contains("derive") &&
           llvm::any_of(attribute.subtree(), [&](Node word) { return word.text() == trait; });
  });
}

bool hasMut(Node node) {
  return llvm::any_of(node.children(), [](Node child) { return child.is("mutable_specifier"); });
}

llvm::SmallVector<Node, 4> operandsOf(Node node) {
  if (node.is("call_expression"))
    node = node["arguments"];
  else if (node.is("macro_invocation"))
    node = node.lastChild();
  llvm::SmallVector<Node, 4> operands = node.children();
  llvm::erase_if(operands, [](Node each) { return each.is("attribute_item"); });
  return operands;
}

Node calledMethod(Node call) {
  Node callee = call.is("call_expression") ? call["function"] : Node();
  return (callee.is("generic_function") ? callee["function"] : callee)["field"];
}

Node selfOf(Node call) { return calledMethod(call).parent()["value"]; }

Node callOn(Node expression) {
  Node callee = expression.field() == "value" ? expression.parent() : Node();
  if (!callee.is("field_expression"))
    return {};
  if (callee.parent().is("generic_function"))
    callee = callee.parent();
  return callee.field() == "function" ? callee.parent() : Node();
}

Node repetitionAround(Node node, Node local) {
  Node found;
  for (; node && !node.contains(local); node = node.parent())
    if (node.is("for_expression", "while_expression", "loop_expression", "closure_expression"))
      found = node;
  return found;
}

File::File(const SourceFile &source) : root_(source.parsed<host::Script>().root().firstChild()) {
  for (Node node : root_.subtree()) {
    hasChildFiles_ |= node.is("mod_item") && !node["body"];
    if (isItem(node) || node.is("use_declaration"))
      declaringScopes_.insert(node.parent().key().second);
    if (node.is("identifier", "self", "shorthand_field_identifier", "field_identifier",
                "type_identifier"))
      addWord(node);
    else if (isItem(node))
      items_[node["name"].text()].push_back(node);
    else if (node.is("use_declaration"))
      addImports(node);
    else if (node.is("struct_expression"))
      structLiterals_.push_back(node);
  }
}

void File::addWord(Node word) {
  words_[word.text()].push_back(word);
  if (word.is("field_identifier", "type_identifier") || !isLocalName(word.text()))
    return;
  if (std::optional<Span> reach = reachOf(patternAround(word)))
    locals_[word.text()].push_back({word, *reach});
}

void File::addImports(Node declaration) {
  std::vector<std::pair<Node, Path>> pending{{declaration["argument"], {}}};
  while (!pending.empty()) {
    auto [tree, path] = std::move(pending.back());
    pending.pop_back();
    bool hasPrefix = tree.is("scoped_use_list", "use_as_clause");
    llvm::append_range(path, pathOf(hasPrefix                 ? tree["path"]
                                    : tree.is("use_wildcard") ? tree.firstChild()
                                                              : tree));
    if (tree.is("use_list", "scoped_use_list")) {
      if (path.size() < deepest)
        for (Node each : (tree.is("use_list") ? tree : tree["list"]).children())
          pending.emplace_back(each, path);
      continue;
    }
    if (path.size() > 1 && path.back() == "self")
      path.pop_back();
    if (path.empty())
      continue;
    StringRef name = tree.is("use_wildcard") ? "*"
                     : tree["alias"]         ? tree["alias"].text()
                                             : path.back();
    imports_[name].push_back({declaration.parent(), std::move(path), declaration});
  }
}

Node File::localFor(StringRef name, Node use) const {
  llvm::ArrayRef<Local> locals = at(locals_, name);
  const Local *end = llvm::partition_point(
      locals, [&](const Local &local) { return local.name.span().begin < use.span().begin; });
  // Only so many are tried, so that a thousand `let x` do not take a million steps.
  constexpr size_t mostTried = 256;
  for (const Local &local : llvm::reverse(llvm::ArrayRef(locals.begin(), end).take_back(mostTried)))
    if (local.reach.contains(use.span()))
      return local.name;
  return {};
}

std::vector<Node> File::usesOf(Node local) const {
  llvm::ArrayRef<Node> words = wordsNamed(local.text());
  auto firstAfter = [&](uint32_t offset) {
    return llvm::partition_point(words, [&](Node word) { return word.span().begin < offset; });
  };
  Span reach = reachOf(patternAround(local)).value_or(Span());
  // The next `let` of the name in the same block hides this one for good.
  llvm::ArrayRef<Local> namesakes = at(locals_, local.text());
  const Local *next = llvm::partition_point(
      namesakes, [&](const Local &other) { return other.name.span().begin <= local.span().begin; });
  if (next != namesakes.end() && next->reach.end == reach.end && next->reach.begin > reach.begin)
    reach.end = next->reach.begin;

  std::vector<Node> uses;
  for (Node word : llvm::make_range(firstAfter(reach.begin), firstAfter(reach.end)))
    if (word.is("identifier", "self") && !word.parent().is("scoped_identifier") &&
        localFor(word.text(), word) == local && !reachOf(patternAround(word)))
      uses.push_back(word);
  return uses;
}

} // namespace wgsld::rust
