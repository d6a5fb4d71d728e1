// Whether a script may change an object or a variable after making it.

#include "analysis/host/evaluator.h"

#include "analysis/host/typed_arrays.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SaveAndRestore.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;

Node withWrappers(Node node) {
  while (node.parent().isWrapper())
    node = node.parent();
  return node;
}

/// Each call makes such an object anew, and the caller's own uses of it are seen there.
bool isLocalResult(Node use) {
  const Variable *variable = use.script().variableOf(use);
  return use.is("object", "array") ||
         (variable != nullptr && use.function().contains(variable->name));
}

/// None for a list that is computed, or for any other kind of value.
Node literalOf(const Value &value) {
  if (const auto *object = value.as<Object>())
    return object->literal;
  return value.is<List>() ? value.as<List>()->literal : Node();
}

/// Whether a use can neither change an object nor hand it on within the script.
bool onlyLooksAt(Node use, Node parent) {
  return use.is("type_identifier") ||
         parent.is("export_statement", "export_specifier", "expression_statement", "type_query",
                   "template_substitution", "unary_expression", "if_statement",
                   "nested_type_identifier", "type_annotation", "import_specifier");
}

} // namespace

bool isWritten(Node use) {
  Node node = withWrappers(use);
  Node parent = node.parent();
  if (node.field() == "left")
    return !parent.is("binary_expression");
  return parent.is("update_expression", "object_pattern", "array_pattern", "rest_pattern") ||
         (parent.is("pair_pattern") && node.field() == "value") ||
         (parent.is("variable_declarator") && node.field() == "name") ||
         (parent.is("unary_expression") && parent["operator"].is("delete"));
}

Node assignedValue(Node target) {
  Node assignment = target.parent();
  bool isPlain = assignment.is("assignment_expression") || assignment["operator"].is("?\?=", "||=");
  return isPlain && target.field() == "left" ? assignment["right"] : Node();
}

bool isClosedToOthers(Node declaration) {
  return declaration.isFunction() || declaration.hasToken("readonly") ||
         declaration.hasToken("static") || declaration.firstChild().text() == "private" ||
         declaration["name"].text().starts_with("#");
}

Value Evaluator::unlessChanged(Value value, llvm::ArrayRef<Node> uses) {
  if (!value.is<Object, List>())
    return value;
  llvm::SaveAndRestore assigned(assigned_, {});
  if (llvm::any_of(uses, [&](Node use) { return mayChange(value, use); }))
    return {};
  return withoutParts(std::move(value), assigned_);
}

/// A part is known by its literal and not by its path, since several paths may lead to it.
Value Evaluator::withoutParts(Value value, llvm::ArrayRef<Node> literals) {
  if (literals.empty() || !value.is<Object, List>())
    return value;
  Step step(*this);
  if (!step || llvm::is_contained(literals, literalOf(value)))
    return {};
  if (const auto *object = value.as<Object>()) {
    auto properties = std::make_shared<std::vector<Property>>(*object->properties);
    for (Property &each : *properties)
      llvm::append_range(each.changedParts, literals);
    spend(properties->size() * literals.size());
    return Object{object->literal, std::move(properties), object->isOpen};
  }
  std::vector<Value> elements;
  for (const Value &each : *value.as<List>()->elements)
    elements.push_back(withoutParts(each, literals));
  spend(elements.size());
  return listOf(std::move(elements), literalOf(value));
}

/// Follows an object from an expression that gives it, or with `isWithin` one that holds it
/// somewhere, to all that is done with it. An assignment to a known part is noted in `assigned_`
/// instead, since it leaves the rest as it was.
bool Evaluator::mayChange(const Value &value, Node use, bool isWithin) {
  Node node = withWrappers(use);
  if (!value.is<Object, List>() || llvm::is_contained(followed_, node))
    return false;
  Step step(*this);
  if (!step)
    return true;
  followed_.push_back(node);
  auto unfollow = llvm::make_scope_exit([&] { followed_.pop_back(); });
  return mayChangeAt(value, use, isWithin);
}

/// One step of that, by what stands around the use.
bool Evaluator::mayChangeAt(const Value &value, Node use, bool isWithin) {
  Node node = withWrappers(use);
  Node parent = node.parent();
  if (node.field() == "object")
    return mayChangeAsHolder(value, parent, isWithin);

  // It gets another name.
  if (parent.is("arguments"))
    return mayChangeAsArgument(value, node, isWithin);
  if (parent.is("variable_declarator"))
    return node.field() == "value" && mayChangeThrough(value, parent["name"], isWithin);
  if (parent.is("assignment_expression"))
    return node.field() == "right" && mayChangeAsMember(value, parent["left"], isWithin);
  if (parent.is("return_statement"))
    return !isLocalResult(use);

  // It becomes the value of a larger expression, or a part of that.
  if (parent.is("ternary_expression", "binary_expression"))
    return node.field() != "condition" && mayChange(value, parent, isWithin);
  if (parent.is("pair", "object", "array"))
    return mayChange(value, parent.is("pair") ? parent.parent() : parent, /*isWithin=*/true);

  // Only its parts are handed on, and a copy of a number or a text can do no harm.
  if (parent.is("spread_element"))
    return (isWithin || hasObjectPart(value)) &&
           mayChange(value, parent.parent(), /*isWithin=*/true);
  if (parent.is("for_in_statement"))
    return (isWithin || hasObjectPart(value)) &&
           mayChangeThrough(value, parent["left"], /*isWithin=*/true);
  return !onlyLooksAt(use, parent);
}

/// For `value.key` or `value[key]`.
bool Evaluator::mayChangeAsHolder(const Value &value, Node access, bool isWithin) {
  if (isWritten(access)) {
    Node literal = isWithin ? Node() : literalOf(value);
    if (!literal)
      return true;
    if (!llvm::is_contained(assigned_, literal))
      assigned_.push_back(literal);
    return false;
  }
  if (access.field() == "function")
    return mayChangeAsReceiver(value, access.parent(), isWithin);
  if (std::optional<std::string> key = isWithin ? std::nullopt : accessedKey({access}))
    return mayChange(property(value, *key), access);
  // The access may give any of its parts.
  return (isWithin || hasObjectPart(value)) && mayChange(value, access, /*isWithin=*/true);
}

bool Evaluator::mayChangeAsReceiver(const Value &value, Node call, bool isWithin) {
  StringRef name = methodOf(call);
  if (Value method = isWithin ? Value() : property(value, name); method.is<Function>())
    return method.as<Function>()->code.node.text().contains("this");
  if (llvm::is_contained({"join", "includes", "indexOf", "hasOwnProperty"}, name))
    return false;
  if (!llvm::is_contained(
          {"map", "forEach", "slice", "concat", "filter", "some", "every", "reduce"}, name))
    return true;
  // A callback's last parameter is the list itself.
  Node callback = call["arguments"].firstChild();
  if (callback["parameters"].children().size() > (name == "reduce" ? 3 : 2))
    return true;
  if (!isWithin && !hasObjectPart(value))
    return false;
  // These hand the elements on, to a callback or in their result.
  if (name != "slice" && name != "concat" && !callback.isFunction()) {
    Value named = evaluate({callback});
    if (!named.is<Function>())
      return !named.is<Global>();
    callback = named.as<Function>()->code.node;
  }
  return mayChangeThrough(value, callback[callback["parameter"] ? "parameter" : "parameters"],
                          /*isWithin=*/true) ||
         (name != "map" && mayChange(value, call, /*isWithin=*/true));
}

/// For `target = value`, which is followed only into a field of the class around it.
bool Evaluator::mayChangeAsMember(const Value &value, Node target, bool isWithin) {
  Node body = target.function().parent();
  if (!target.is("member_expression") || !target["object"].is("this") || !body.is("class_body") ||
      !target.parent().parent().is("expression_statement"))
    return true;
  StringRef key = target["property"].text();
  auto isClosedField = [&](Node mention) {
    return mention.parent() == body && !mention.isFunction() && isClosedToOthers(mention);
  };
  return llvm::none_of(target.script().membersNamed(key), isClosedField) ||
         llvm::any_of(readsOfMember(body.parent(), key),
                      [&](Node read) { return mayChange(value, read, isWithin); });
}

bool Evaluator::hasObjectPart(const Value &value) {
  auto mayBeObject = [](const Value &part) { return part.is<Object, List>(); };
  if (const auto *list = value.as<List>())
    return llvm::any_of(*list->elements, mayBeObject);
  return llvm::any_of(*value.as<Object>()->properties,
                      [&](const Property &each) { return mayBeObject(evaluate(each.value)); });
}

bool Evaluator::mayChangeThrough(const Value &value, Node pattern, bool isWithin) {
  bool takesParts = !pattern.is("identifier");
  if (takesParts && !isWithin && !hasObjectPart(value))
    return false;
  for (Node name : pattern.subtree()) {
    const Variable *variable = name.script().variableOf(name);
    if (variable != nullptr && variable->name == name &&
        llvm::any_of(variable->uses,
                     [&](Node use) { return mayChange(value, use, isWithin || takesParts); }))
      return true;
  }
  return false;
}

bool Evaluator::mayChangeAsArgument(const Value &value, Node use, bool isWithin) {
  Node call = use.parent().parent();
  llvm::SmallVector<Node> arguments = use.parent().children();
  size_t index = llvm::find(arguments, use) - arguments.begin();
  Value callee = evaluate({call["function"]});
  if (const auto *function = callee.as<Function>()) {
    Node code = function->code.node;
    llvm::SmallVector<Node> parameters = code["parameters"].children();
    Node pattern = index < parameters.size() ? parameters[index]["pattern"] : code["parameter"];
    return !pattern || pattern.is("rest_pattern", "this") ||
           mayChangeThrough(value, pattern, isWithin);
  }
  // WebGPU copies what it reads, and so does a typed array.
  if (gpuCallOf(call) != GpuCall::None || elementSizeOf(call["constructor"].text()))
    return false;
  StringRef name = callee.is<Global>() ? StringRef(callee.as<Global>()->name) : "";
  // These hand on the objects within it.
  bool hasParts = isWithin || hasObjectPart(value);
  if (name == "Object.assign")
    return index == 0 || (hasParts && (!arguments.front().is("object") ||
                                       mayChange(value, call, /*isWithin=*/true)));
  if (name == "Object.values" || name == "Object.entries")
    return hasParts && mayChange(value, call, /*isWithin=*/true);
  return !name.starts_with("console.") &&
         !llvm::is_contained({"Object.keys", "Object.freeze", "JSON.stringify"}, name);
}

} // namespace wgsld::host
