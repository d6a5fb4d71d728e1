// Objects, arrays and enums, and the properties of any value.

#include "analysis/host/evaluator.h"

#include "analysis/host/typed_arrays.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;

/// Gathers the properties of an object literal, in order.
class ObjectBuilder {
public:
  void add(Property property) { properties_.push_back(std::move(property)); }
  void addAllOf(const Object &object) { llvm::append_range(properties_, *object.properties); }
  /// For a spread or a key that is unknown, and so may replace any property before it.
  void addUnknown() {
    isOpen_ = true;
    for (; firstCertain_ < properties_.size(); ++firstCertain_)
      properties_[firstCertain_].mayBeReplaced = true;
  }

  Object finish(Node literal) && {
    return {literal, std::make_shared<std::vector<Property>>(std::move(properties_)), isOpen_};
  }

private:
  std::vector<Property> properties_;
  size_t firstCertain_ = 0;
  bool isOpen_ = false;
};

Value propertyOfList(const List &list, StringRef key) {
  if (size_t index = 0; !key.getAsInteger(10, index) && index < list.elements->size())
    return (*list.elements)[index];
  return key == "length" ? Value(Number{static_cast<double>(list.elements->size())}) : Value();
}

/// The properties by which a page's element, or an imported file, gives its text.
bool givesHeldText(StringRef key) {
  return llvm::is_contained({"textContent", "text", "innerText", "innerHTML", "default"}, key);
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

/// For `key: value`, a method or a shorthand. None if its key is unknown.
std::optional<Property> Evaluator::readProperty(Closure part) {
  Node node = part.node;
  Property property{.node = node, .value = node.is("pair") ? part["value"] : part};
  Node name = node.is("pair") ? node["key"] : node.isFunction() ? node["name"] : node;
  std::optional<std::string> key = keyOf(part.with(name), &property);
  if (!key)
    return std::nullopt;
  property.key = std::move(*key);
  return property;
}

Value Evaluator::evaluateObject(Closure literal) {
  ObjectBuilder builder;
  auto addSpread = [&](const Value &spread) {
    const auto *object = spread.as<Object>();
    // A number has no properties, as in `...(isLit && lighting)` when that is false.
    if (object != nullptr ? object->isOpen : !spread.is<Undefined, Number>())
      builder.addUnknown();
    if (object != nullptr) {
      builder.addAllOf(*object);
      spend(object->properties->size());
    }
  };
  for (Node part : literal.node.children()) {
    if (!Step(*this))
      return {};
    if (part.is("spread_element"))
      addSpread(evaluate(literal.with(part.firstChild())));
    else if (std::optional<Property> added = readProperty(literal.with(part)))
      builder.add(std::move(*added));
    else
      builder.addUnknown();
  }
  return std::move(builder).finish(literal.node);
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

/// One without a value counts on from the last that has one, or else from 0.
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

/// Gives a method its `this`, and calls a getter. Any other value stays as it is.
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
  if (const auto *list = holder.as<List>())
    return propertyOfList(*list, key);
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
  if (const auto *element = holder.as<TextHolder>(); element != nullptr && givesHeldText(key))
    return element->text;
  return holder.is<Url>() && key == "href" ? holder : Value();
}

} // namespace wgsld::host
