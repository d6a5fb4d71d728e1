// Classes: their members, their construction and `super`.

#include "analysis/host/evaluator.h"

#include "analysis/host/typed_arrays.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;

Node constructorOf(Node type) {
  for (Node member : type.script().membersNamed("constructor"))
    if (member.parent() == type["body"] && member.isFunction())
      return member;
  return {};
}

/// As in `constructor(private size: number)`.
Node parameterProperty(Node type, StringRef name) {
  for (Node parameter : constructorOf(type)["parameters"].children())
    if (parameter["pattern"].text() == name &&
        (parameter.firstChild().is("accessibility_modifier") || parameter.hasToken("readonly")))
      return parameter;
  return {};
}

Node baseOf(Node type) {
  for (Node child : type.children())
    if (child.is("class_heritage"))
      return child.firstChild()["value"];
  return {};
}

/// Whether an access is `this.name` in a class that extends no other.
bool isOfUnrelatedClass(Node access) {
  Node function = access.function();
  return access["object"].is("this") && function.parent().is("class_body") &&
         !baseOf(function.parent().parent());
}

/// As in `Object.assign(this, options)` or `this[key] = value`.
bool setsMembersByComputedKey(Node type) {
  return (type.text().contains("assign(this") || type.text().contains("this[")) &&
         llvm::any_of(type.subtree(), [](Node node) {
           return node.is("this") &&
                  ((node.parent().is("subscript_expression") && isWritten(node.parent())) ||
                   (node.parent().is("arguments") && methodOf(node.parent().parent()) == "assign"));
         });
}

/// The variable that a part of an object pattern takes from the property `key`. Otherwise null.
const Variable *variableTaking(Node part, StringRef key) {
  Node name = part.is("pair_pattern") ? part["value"] : part;
  name = name["left"] ? name["left"] : name;
  bool takesKey = (part.is("pair_pattern") ? part["key"] : name).text() == key;
  return takesKey ? name.script().variableOf(name) : nullptr;
}

/// Gathers the values that scripts give to one member of a class.
struct MemberValues {
  /// Returns false if the mention may give the member a value that cannot be followed.
  bool note(Node mention) {
    return mention.is("member_expression") ? noteAccess(mention) : noteDeclaration(mention);
  }

  /// For a field or a method of any class.
  bool noteDeclaration(Node member) {
    // A subclass may replace it.
    if (!type.contains(member))
      return !baseOf(member.parent().parent());
    if (member.hasToken("static") != isStatic || member.is("method_signature"))
      return true;
    declaration = member;
    add(member.isFunction() ? member : member["value"]);
    return true;
  }

  /// For `x.name`, whatever `x` is.
  bool noteAccess(Node access) {
    if (!isWritten(access))
      return true;
    if (!type.contains(access))
      return isOfUnrelatedClass(access);
    Node value = assignedValue(access);
    if (!access["object"].is("this") || !value)
      return false;
    add(value);
    return true;
  }

  /// `null` only stands in until the real value is there.
  void add(Node value) {
    if (value && !value.is("null", "undefined"))
      values.push_back(value);
  }

  Node type;
  bool isStatic = false;
  /// None if the class does not declare the member.
  Node declaration;
  llvm::SmallVector<Node> values;
};

/// Whether code that does not name a member may set it all the same.
bool mayBeSetUnseen(const Value &value, const Value &holder, const MemberValues &member) {
  if (value.is<GpuObject, Bytes>()) {
    Node subclass = holder.is<Instance>() ? holder.as<Instance>()->type.node : Node();
    return setsMembersByComputedKey(member.type) || setsMembersByComputedKey(subclass);
  }
  // Any other file may tune a number or a dictionary that is public.
  return value.is<Number, Object, List, Undefined>() && !isClosedToOthers(member.declaration);
}

} // namespace

llvm::SmallVector<Node> Evaluator::mentionsOfMember(Node type, StringRef key) const {
  llvm::SmallVector<Node> mentions(type.script().membersNamed(key));
  if (&type.script() != &page_)
    llvm::copy_if(page_.membersNamed(key), std::back_inserter(mentions),
                  [](Node mention) { return mention.is("member_expression"); });
  return mentions;
}

llvm::SmallVector<Node> Evaluator::readsOfMember(Node type, StringRef key) {
  llvm::SmallVector<Node> reads = mentionsOfMember(type, key);
  spend(reads.size());
  llvm::erase_if(reads, [](Node each) { return !each.is("member_expression") || isWritten(each); });
  for (Node part : destructuredIn(type))
    if (const Variable *variable = variableTaking(part, key))
      llvm::append_range(reads, variable->uses);
  return reads;
}

llvm::ArrayRef<Node> Evaluator::destructuredIn(Node type) {
  auto [parts, isNew] = destructured_.try_emplace(type.key());
  if (isNew)
    for (Node node : type.subtree())
      if (node.is("object_pattern"))
        llvm::append_range(parts->second, node.children());
  spend(parts->second.size());
  return parts->second;
}

/// A member is known if the scripts give it just one value, under any object of that name.
Value Evaluator::member(const Value &holder, Closure type, StringRef key) {
  Step step(*this);
  if (!step)
    return {};
  MemberValues found{.type = type.node, .isStatic = holder.is<Class>()};
  if (holder.is<Instance>()) {
    found.declaration = parameterProperty(type.node, key);
    found.add(found.declaration);
  }
  for (Node mention : mentionsOfMember(type.node, key)) {
    spend(1);
    if (!found.note(mention))
      return {};
  }

  if (found.values.empty() && !found.declaration) {
    Value base = evaluate(type.with(baseOf(type.node)));
    return base.is<Class>() ? member(holder, base.as<Class>()->code, key) : Value();
  }
  if (found.values.size() != 1)
    return {};
  Value value = field(holder, type.node, key, type.with(found.values.front()));
  return mayBeSetUnseen(value, holder, found) ? Value() : value;
}

/// Evaluates the one `source` of a member's value. In the constructor, that sees the arguments.
Value Evaluator::field(const Value &holder, Node type, StringRef key, Closure source) {
  const auto *instance = holder.as<Instance>();
  if (instance != nullptr && instance->construction != nullptr &&
      instance->construction->function.contains(source.node))
    source.frame = instance->construction;
  if (source.node.isFunction())
    return bind(Function{source}, holder);
  bool isParameter = source.node.is("required_parameter", "optional_parameter");
  // A source that is a call has an entry of its own.
  return once(isParameter ? source : source.with(source.node.parent()), [&] {
    Value value = isParameter ? argumentFor(source) : evaluate(source);
    return value.is<Object, List>() ? unlessChanged(value, readsOfMember(type, key)) : value;
  });
}

Value Evaluator::evaluateNew(Closure construction) {
  Value type = evaluate(construction["constructor"]);
  if (const auto *global = type.as<Global>()) {
    bool hasSpread = false;
    std::vector<Value> arguments = evaluateElements(construction["arguments"], hasSpread);
    if (std::optional<Bytes> bytes =
            constructBytes(global->name, hasSpread ? std::vector<Value>() : arguments))
      return *bytes;
    return callGlobal(global->name, arguments, construction.node);
  }
  return type.is<Class>() ? Instance{type.as<Class>()->code, frameOf(construction)} : Value();
}

Value Evaluator::evaluateSuper(Closure keyword) {
  Node type = keyword.node;
  while (type && !type.isClass())
    type = type.parent();
  Value base = evaluate(keyword.with(baseOf(type)));
  // Before a dot, it stands for an instance.
  return base.is<Class>() && keyword.node.field() == "object" ? Instance{base.as<Class>()->code}
                                                              : base;
}

const Frame *Evaluator::frameOf(Closure call) {
  Value callee = evaluate(call[call.node.is("new_expression") ? "constructor" : "function"]);
  if (const auto *function = callee.as<Function>())
    return frameFor(*function, call);
  // A class without a constructor passes its arguments on.
  while (callee.is<Class>() && !constructorOf(callee.as<Class>()->code.node) && Step(*this))
    callee = evaluate(callee.as<Class>()->code.with(baseOf(callee.as<Class>()->code.node)));
  const auto *type = callee.as<Class>();
  Node constructor = type != nullptr ? constructorOf(type->code.node) : Node();
  if (!constructor)
    return nullptr;
  return frameFor({type->code.with(constructor), std::make_shared<Value>(Instance{type->code})},
                  call);
}

} // namespace wgsld::host
