// Objects, arrays, enums and classes.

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

} // namespace

std::optional<std::string> Evaluator::keyOf(Closure name, Property *named) {
  Node node = name.node;
  if (node.kind().ends_with("identifier")) {
    if (named != nullptr)
      named->spelling = node.place();
    return node.text().str();
  }
  TextBuilder builder;
  Value given = evaluate(node.is("computed_property_name") ? name.with(node.firstChild()) : name);
  builder.append(given, node.place());
  Value key = std::move(builder).finish();
  if (!key.string())
    return std::nullopt;
  if (const auto *text = given.as<Text>(); text != nullptr && named != nullptr) {
    named->spelling = text->spelling();
    named->keyRoute = text->route;
  }
  return key.string()->str();
}

std::optional<std::string> Evaluator::accessedKey(Closure access) {
  if (access.node.is("member_expression"))
    return access.node["property"].text().str();
  TextBuilder builder;
  builder.append(evaluate(access["index"]), access.node.place());
  Value key = std::move(builder).finish();
  return key.string() ? std::optional(key.string()->str()) : std::nullopt;
}

Value Evaluator::evaluateObject(Closure literal) {
  std::vector<Property> properties;
  bool isOpen = false;
  size_t doubtful = 0;
  auto addUnknown = [&] {
    isOpen = true;
    for (; doubtful < properties.size(); ++doubtful)
      properties[doubtful].mayBeReplaced = true;
  };
  for (Node part : literal.node.children()) {
    if (!Step(*this))
      return {};
    if (part.is("spread_element")) {
      Value spread = evaluate(literal.with(part.firstChild()));
      const auto *object = spread.as<Object>();
      if (object != nullptr ? object->isOpen : !spread.is<Undefined, Number>())
        addUnknown();
      if (object != nullptr) {
        llvm::append_range(properties, *object->properties);
        spend(object->properties->size());
      }
      continue;
    }
    Property added{.node = part,
                   .value = part.is("pair") ? literal.with(part["value"]) : literal.with(part)};
    Node name = part.is("pair") ? part["key"] : part.isFunction() ? part["name"] : part;
    if (std::optional<std::string> key = keyOf(literal.with(name), &added)) {
      added.key = std::move(*key);
      properties.push_back(std::move(added));
    } else {
      addUnknown();
    }
  }
  return Object{literal.node, std::make_shared<std::vector<Property>>(std::move(properties)),
                isOpen};
}

Value Evaluator::evaluateEnum(Closure declaration) {
  std::vector<Property> properties;
  for (Node member : declaration.node["body"].children())
    if (auto key = keyOf(declaration.with(member["name"] ? member["name"] : member)))
      properties.push_back({std::move(*key), member, declaration.with(member)});
  // A number leads back to its name.
  return Object{declaration.node, std::make_shared<std::vector<Property>>(std::move(properties)),
                /*isOpen=*/true};
}

Value Evaluator::evaluateEnumerator(Closure member) {
  llvm::SmallVector<Node> all = member.node.parent().children();
  spend(all.size());
  double distance = 0;
  for (Node earlier :
       llvm::reverse(llvm::make_range(all.begin(), llvm::find(all, member.node) + 1))) {
    if (earlier["value"]) {
      Value value = evaluate(member.with(earlier["value"]));
      if (distance == 0)
        return value;
      return value.is<Number>() ? Value(Number{value.as<Number>()->value + distance}) : Value();
    }
    ++distance;
  }
  return Number{distance - 1};
}

Value Evaluator::evaluateList(Closure literal) {
  bool hasSpread = false;
  std::vector<Value> elements = evaluateElements(literal, hasSpread);
  return hasSpread || literal.node.hasElision() ? Value()
                                                : listOf(std::move(elements), literal.node);
}

Value Evaluator::bind(Value method, const Value &receiver) {
  const auto *function = method.as<Function>();
  if (function == nullptr || function->code.node.is("arrow_function"))
    return method;
  Function bound{function->code, std::make_shared<Value>(receiver)};
  return bound.code.node.hasToken("get") ? resultOf(makeFrame(bound, {})) : bound;
}

Value Evaluator::property(const Object &holder, const Property &property) {
  if (property.mayBeReplaced)
    return {};
  return withoutParts(bind(evaluate(property.value), holder), property.changedParts);
}

Value Evaluator::property(const Value &holder, StringRef key) {
  if (const auto *object = holder.as<Object>()) {
    spend(object->properties->size() / 16);
    if (const Property *found = object->find(key))
      return property(*object, *found);
    return object->isOpen ? Value() : Undefined();
  }
  if (const auto *list = holder.as<List>()) {
    if (size_t index = 0; !key.getAsInteger(10, index) && index < list->elements->size())
      return (*list->elements)[index];
    return key == "length" ? Value(Number{static_cast<double>(list->elements->size())}) : Value();
  }
  if (const auto *bytes = holder.as<Bytes>())
    return propertyOf(*bytes, key);
  if (const auto *object = holder.as<GpuObject>())
    return propertyOfGpuObject(*object, key);
  if (const auto *instance = holder.as<Instance>())
    return member(holder, instance->type, key);
  if (const auto *type = holder.as<Class>())
    return member(holder, type->code, key);
  if (const auto *exports = holder.as<Exports>())
    return exportedValue(*exports->script, key);
  if (const auto *global = holder.as<Global>())
    return globalMember(*global, key);
  if (const auto *element = holder.as<TextHolder>();
      element != nullptr &&
      llvm::is_contained({"textContent", "text", "innerText", "innerHTML", "default"}, key))
    return element->text;
  return holder.is<Url>() && key == "href" ? holder : Value();
}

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
  Node declaration = holder.is<Instance>() ? parameterProperty(type.node, key) : Node();
  llvm::SmallVector<Node> sources;
  if (declaration)
    sources.push_back(declaration);
  for (Node mention : mentionsOfMember(type.node, key)) {
    spend(1);
    bool isOwn = type.node.contains(mention);
    if (!mention.is("member_expression")) {
      if (!isOwn && baseOf(mention.parent().parent()))
        return {}; // A subclass may replace it.
      if (!isOwn || mention.hasToken("static") != holder.is<Class>() ||
          mention.is("method_signature"))
        continue;
      declaration = mention;
      if (mention.isFunction() || (mention["value"] && !mention["value"].is("null", "undefined")))
        sources.push_back(mention.isFunction() ? mention : mention["value"]);
    } else if (!isWritten(mention)) {
      continue;
    } else if (!isOwn || !mention["object"].is("this") || !assignedValue(mention)) {
      if (isOwn || !isOfUnrelatedClass(mention))
        return {};
    } else if (!assignedValue(mention).is("null", "undefined")) {
      sources.push_back(assignedValue(mention));
    }
  }

  if (sources.empty()) {
    Value base = declaration ? Value() : evaluate(type.with(baseOf(type.node)));
    return base.is<Class>() ? member(holder, base.as<Class>()->code, key) : Value();
  }
  if (sources.size() > 1)
    return {};
  Value value = field(holder, type.node, key, type.with(sources.front()));
  Node subclass = holder.is<Instance>() ? holder.as<Instance>()->type.node : Node();
  if (value.is<GpuObject, Bytes>() &&
      (setsMembersByComputedKey(type.node) || setsMembersByComputedKey(subclass)))
    return {};
  // Any other file may tune a number or a dictionary that is public.
  return value.is<Number, Object, List, Undefined>() && !isClosedToOthers(declaration) ? Value()
                                                                                       : value;
}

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
