// The few functions of JavaScript and the web that shaders and constants pass through.

#include "analysis/host/evaluator.h"
#include "analysis/host/text_operations.h"

#include "analysis/files/paths.h"
#include "analysis/host/typed_arrays.h"
#include "analysis/pipeline/flags.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <cmath>
#include <numbers>

namespace wgsld::host {
namespace {

using llvm::StringRef;

Value callMath(StringRef name, llvm::ArrayRef<Value> arguments) {
  llvm::SmallVector<double> numbers;
  for (const Value &argument : arguments) {
    if (!argument.is<Number>() || std::isnan(argument.as<Number>()->value))
      return {};
    numbers.push_back(argument.as<Number>()->value);
  }
  double first = arguments.front().as<Number>()->value;
  std::optional<double> result = llvm::StringSwitch<std::optional<double>>(name)
                                     .Case("min", std::ranges::min(numbers))
                                     .Case("max", std::ranges::max(numbers))
                                     .Case("floor", std::floor(first))
                                     .Case("ceil", std::ceil(first))
                                     .Case("round", std::floor(first + 0.5))
                                     .Case("trunc", std::trunc(first))
                                     .Case("abs", std::abs(first))
                                     .Case("sqrt", std::sqrt(first))
                                     .Case("log2", std::log2(first))
                                     .Case("pow", std::pow(first, numbers.back()))
                                     .Default(std::nullopt);
  return result ? Value(Number{*result}) : Value();
}

/// What a regular expression matches, if that is one fixed text.
std::optional<std::string> fixedTextOf(Node regex) {
  std::string text;
  for (StringRef rest = regex["pattern"].text(); !rest.empty(); rest = rest.drop_front()) {
    bool isEscaped = rest.consume_front("\\");
    if (rest.empty() ||
        (isEscaped ? llvm::isAlnum(rest[0])
                   : StringRef(".*+?()[]|^$").contains(rest[0]) ||
                         (rest[0] == '{' && rest.size() > 1 && llvm::isDigit(rest[1]))))
      return std::nullopt;
    text += rest.front();
  }
  return regex["flags"].text().contains('i') ? std::nullopt : std::optional(text);
}

Value derivedText(StringRef text, Node source) {
  TextView view;
  view.appendDerived(text, source.place());
  return textOf(std::move(view));
}

} // namespace

/// Buffers and textures tell what they were created with.
Value Evaluator::propertyOfGpuObject(const GpuObject &object, StringRef key) {
  GpuCall call = gpuCallOf(object.creation.node);
  bool isKept = (call == GpuCall::CreateBuffer && (key == "size" || key == "usage")) ||
                (call == GpuCall::CreateTexture && (key == "format" || key == "usage"));
  if (!isKept)
    return {};
  Value value =
      property(evaluate(object.creation.with(object.creation.node["arguments"].firstChild())), key);
  return value.is<Undefined>() ? Value() : value;
}

Value Evaluator::globalMember(const Global &global, StringRef key) {
  for (const pipeline::FlagBit &flag : pipeline::flags::all)
    if (flag.set == global.name && flag.name == key)
      return Number{static_cast<double>(flag.bit)};
  if (std::optional<unsigned> size = elementSizeOf(global.name); size && key == "BYTES_PER_ELEMENT")
    return Number{static_cast<double>(*size)};
  if (global.name == "Math" && key == "PI")
    return Number{std::numbers::pi};
  return Global{global.name == "window" || global.name == "globalThis"
                    ? key.str()
                    : (global.name + "." + key).str()};
}

Value Evaluator::callGlobal(StringRef name, llvm::ArrayRef<Value> arguments, Node call) {
  if (name == preferredFormatCall)
    return Global{name.str()};
  if (arguments.empty())
    return {};
  const Value &first = arguments.front();
  if (name.consume_front("Math."))
    return callMath(name, arguments);
  if (name == "Object.freeze" || name == "Promise.all" || name == "Promise.resolve")
    return first;
  if (name == "Number" && first.is<Number>())
    return Number{first.as<Number>()->value};
  if (name == "String" && first.is<Number, Text>())
    return add(derivedText("", call), first, call, call);
  if (name.consume_front("Object."))
    return first.is<Object>() ? listParts(*first.as<Object>(), name, call) : Value();
  if (auto [type, method] = name.split('.'); elementSizeOf(type))
    return callTypedArrayClass(type, method, arguments);
  if (name == "fetch")
    return fetch(first, call.script());
  return callLoader(name, arguments, call);
}

/// The globals that find a file or an element by the name that is their first argument.
Value Evaluator::callLoader(StringRef name, llvm::ArrayRef<Value> arguments, Node call) {
  StringRef text = arguments.front().string().value_or("");
  if (text.empty())
    return {};
  if (name == "import" || name == "require") {
    Value imported = import(call.script(), text);
    return name == "require" && imported.is<TextHolder>() ? imported.as<TextHolder>()->text
                                                          : imported;
  }
  if (name == "URL" && arguments.back().is<Global>() &&
      arguments.back().as<Global>()->name == "import.meta.url")
    return Url{joinPath(folderOf(call.script().path()), text)};
  if (name == "document.getElementById" ||
      (name == "document.querySelector" && text.consume_front("#")))
    return element(text);
  return {};
}

Value Evaluator::callMethod(const Value &receiver, StringRef name, llvm::ArrayRef<Value> arguments,
                            Node call) {
  // A promise is not told apart from its result.
  if (name == "then" && !arguments.empty() && arguments.front().is<Function>())
    return resultOf(makeFrame(*arguments.front().as<Function>(), {receiver}));
  if (const auto *response = receiver.as<TextHolder>(); response != nullptr && name == "text")
    return response->text;
  if (receiver.is<Bytes>() && name == "fill")
    return receiver;
  if (const auto *text = receiver.as<Text>())
    return callTextMethod(*text, name, arguments, call);
  if (const auto *list = receiver.as<List>())
    return callListMethod(*list, name, arguments, call);
  return {};
}

Value Evaluator::callTextMethod(const Text &text, StringRef name, llvm::ArrayRef<Value> arguments,
                                Node call) {
  if (name.starts_with("trim"))
    return trim(text, name != "trimEnd" && name != "trimRight",
                name != "trimStart" && name != "trimLeft", maker_);
  if (name == "toString")
    return text;
  if (name == "replace" || name == "replaceAll")
    return replace(text, arguments, call, name == "replaceAll");
  if (name == "concat") {
    std::vector<Value> parts = arguments;
    parts.insert(parts.begin(), text);
    return join(parts, derivedText("", call), call.place(), *this);
  }
  return {};
}

Value Evaluator::callListMethod(const List &list, StringRef name, llvm::ArrayRef<Value> arguments,
                                Node call) {
  if (name == "join" && list.elements->empty())
    return derivedText("", call);
  if (name == "join")
    return join(*list.elements, arguments.empty() ? derivedText(",", call) : arguments.front(),
                call.place(), *this);
  const Function *callback = arguments.empty() ? nullptr : arguments.front().as<Function>();
  if (name != "map" || callback == nullptr)
    return {};
  std::vector<Value> results;
  for (const Value &each : *list.elements) {
    Number index{static_cast<double>(results.size())};
    // The callback also gets the list itself, which is left unknown.
    results.push_back(resultOf(makeFrame(*callback, {each, index}, /*hasSpread=*/true)));
  }
  return listOf(std::move(results));
}

Value Evaluator::listParts(const Object &object, StringRef parts, Node call) {
  if (object.isOpen || !llvm::is_contained({"keys", "values", "entries"}, parts))
    return {};
  std::vector<Value> elements;
  for (const Property &each : *object.properties) {
    // JavaScript would put numbers first, and a repeated key at its first place.
    if (!Step(*this) || object.find(each.key) != &each || llvm::isDigit(each.key[0]))
      return {};
    Value key = derivedText(each.key, call);
    elements.push_back(parts == "keys"     ? key
                       : parts == "values" ? property(object, each)
                                           : listOf({key, property(object, each)}));
  }
  return listOf(std::move(elements));
}

Value Evaluator::replace(const Text &text, llvm::ArrayRef<Value> arguments, Node call,
                         bool replacesAll) {
  Node first = call["arguments"].firstChild();
  std::optional<std::string> pattern = first.is("regex") ? fixedTextOf(first) : std::nullopt;
  if (const Text *sought = arguments.empty() ? nullptr : arguments.front().as<Text>();
      sought != nullptr && sought->isFixed())
    pattern = maker_.read(sought->view).str();
  if (arguments.size() != 2 || !pattern)
    return Text{text.view, Handling::Rewritten};
  replacesAll |= first["flags"].text().contains('g');
  // In a replacement, `$` quotes the match.
  const Text *given = arguments[1].as<Text>();
  Value replacement =
      given != nullptr && maker_.read(given->view).contains('$') ? Value() : arguments[1];
  return host::replace(text, {*pattern, replacement, replacesAll}, maker_, *this);
}

} // namespace wgsld::host
