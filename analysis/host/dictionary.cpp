#include "analysis/host/dictionary.h"

#include "analysis/pipeline/formats.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;
using pipeline::Field;

bool isOneLine(Node node) { return node.text().find_first_of("\r\n") == StringRef::npos; }

SourceSpan placeOfProperty(Node property) { return shortPlaceOf(property, property["key"]); }

SourceSpan placeOfObject(Node literal) {
  return isOneLine(literal) || !literal.firstChild() ? literal.place()
                                                     : placeOfProperty(literal.firstChild());
}

/// Any other `undefined` may be a property that is added by code which we do not see.
bool isWrittenUndefined(Node expression) { return expression.unwrapped().is("undefined"); }

} // namespace

Given FieldReader::argument(Closure call, size_t index, StringRef name) {
  llvm::SmallVector<Node> arguments = call.node["arguments"].children();
  Given given{{.place = methodNameOf(call.node).place(), .key = name}};
  auto hidesPositions = [](Node argument) { return argument.is("spread_element", "ERROR"); };
  if (llvm::any_of(llvm::ArrayRef(arguments).take_front(index + 1), hidesPositions))
    return given;
  given.isLeftOut = index >= arguments.size() || isWrittenUndefined(arguments[index]);
  if (given.isLeftOut)
    return given;

  Node argument = arguments[index];
  given.value = evaluator.evaluate(call.with(argument));
  given.site.expression = argument.place();
  if (isOneLine(argument) && !argument.is("object"))
    given.site.place = argument.place();
  return given;
}

Given FieldReader::elementOf(const Given &list, const Value &value) {
  Given element{{.place = list.site.place, .key = list.site.key}, value, value.is<Undefined>()};
  if (const auto *object = value.as<Object>()) {
    element.site.place = placeOfObject(object->literal);
    element.site.expression = object->literal.place();
  }
  return element;
}

pipeline::EnumField FieldReader::word(const Given &given, StringRef byDefault) {
  if (std::optional<StringRef> text = given.value.string())
    return {given.site, text->str()};
  if (const auto *global = given.value.as<Global>();
      global != nullptr && global->name == preferredFormatCall)
    return {given.site, pipeline::canvasFormat.str()};
  if (given.isLeftOut && !byDefault.empty())
    return {given.site, byDefault.str(), /*isLeftOut=*/true};
  return without<std::string>(given);
}

bool Dictionary::has(llvm::ArrayRef<StringRef> keys) const {
  return object() != nullptr &&
         llvm::all_of(keys, [&](StringRef key) { return object()->find(key) != nullptr; });
}

Given Dictionary::operator[](StringRef key) const {
  Given member{{.place = given_.site.place, .key = key}};
  if (object() == nullptr) {
    member.isLeftOut = given_.isLeftOut;
    member.site.key = given_.isLeftOut ? key : given_.site.key;
    return member;
  }
  if (object()->literal.is("object"))
    member.site.holder = object()->literal.place();
  const Property *property = object()->find(key);
  if (property == nullptr) {
    member.isLeftOut = !object()->isOpen;
    return member;
  }
  member.site.place = placeOfProperty(property->node);
  member.site.expression = property->value.node.place();
  member.value = reader_.evaluator.property(*object(), *property);
  member.isLeftOut = !property->mayBeReplaced && isWrittenUndefined(property->value.node);
  return member;
}

pipeline::Switch Dictionary::toggle(StringRef key, std::optional<bool> byDefault) const {
  Given given = (*this)[key];
  if (given.isLeftOut)
    return {given.site, byDefault, /*isLeftOut=*/true};
  return given.value.is<Number>() ? pipeline::Switch{given.site, given.value.truth()}
                                  : reader_.without<bool>(given);
}

Field<double> Dictionary::number(StringRef key) const {
  Given given = (*this)[key];
  if (const auto *number = given.value.as<Number>())
    return {given.site, number->value};
  return reader_.without<double>(given);
}

} // namespace wgsld::host
