#include "analysis/host/value.h"

#include "analysis/templates/markup.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"

#include <charconv>
#include <cmath>

namespace wgsld::host {
namespace {

using llvm::StringRef;

/// ECMAScript § Number::toString, but for the digits of a small exponent.
std::string spell(Number number) {
  double value = number.value == 0 ? 0 : number.value;
  if (number.isBoolean)
    return value != 0 ? "true" : "false";
  if (!std::isfinite(value))
    return std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
  bool isPlain = value == 0 || (std::abs(value) >= 1e-6 && std::abs(value) < 1e21);
  char digits[48];
  return {digits, std::to_chars(digits, std::end(digits), value,
                                isPlain ? std::chars_format::fixed : std::chars_format::scientific)
                      .ptr};
}

/// Takes `u{…}`, `uXXXX`, `xXX` or up to three octal digits off `rest`. None if it begins
/// otherwise.
std::optional<unsigned> takeCodeUnit(StringRef &rest) {
  constexpr unsigned replacement = 0xFFFD;
  StringRef digits;
  unsigned radix = 16;
  if (rest.consume_front("u{")) {
    std::tie(digits, rest) = rest.split('}');
  } else if (rest.starts_with("u") || rest.starts_with("x")) {
    digits = rest.substr(1, rest.front() == 'u' ? 4 : 2);
    rest = rest.substr(1 + digits.size());
  } else {
    radix = 8;
    size_t mostDigits = rest.empty() || rest.front() > '3' ? 2 : 3;
    digits = rest.take_front(mostDigits).take_while([](char byte) {
      return byte >= '0' && byte <= '7';
    });
    rest = rest.substr(digits.size());
    if (digits.empty())
      return std::nullopt;
  }
  unsigned code = 0;
  return digits.getAsInteger(radix, code) ? replacement : code;
}

/// Joins the first half of a surrogate pair with the escape of the second, if that comes next.
unsigned withLowSurrogate(unsigned high, StringRef &rest) {
  StringRef after = rest;
  std::optional<unsigned> low = high >= 0xD800 && high < 0xDC00 && after.consume_front("\\")
                                    ? takeCodeUnit(after)
                                    : std::nullopt;
  if (!low || *low < 0xDC00 || *low >= 0xE000)
    return high;
  rest = after;
  return 0x10000 + ((high - 0xD800) << 10) + (*low - 0xDC00);
}

/// Takes what follows a backslash off `rest`, and gives what it means.
std::string takeEscape(StringRef &rest) {
  for (StringRef lineBreak : {"\r\n", "\n", "\r", "\u2028", "\u2029"})
    if (rest.consume_front(lineBreak))
      return "";
  if (std::optional<unsigned> unit = takeCodeUnit(rest)) {
    char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
    char *end = bytes;
    // A lone surrogate reaches WebGPU as the replacement character.
    return llvm::ConvertCodePointToUTF8(withLowSurrogate(*unit, rest), end)
               ? std::string(bytes, end)
               : "\uFFFD";
  }
  StringRef letter = rest.take_front();
  rest = rest.substr(1);
  size_t control = StringRef("ntrvfb").find(letter);
  return (control == StringRef::npos ? letter : StringRef("\n\t\r\v\f\b").substr(control, 1)).str();
}

bool isWrittenOnLines(const TextView &view) {
  return llvm::any_of(view.segments(), [&](const Segment &segment) {
    return segment.isVerbatim() &&
           view.text().slice(segment.view.begin, segment.view.end).contains('\n');
  });
}

/// ECMAScript § ToUint32.
uint32_t bitsOf(double value) {
  return std::isfinite(value) ? static_cast<int64_t>(std::fmod(value, 0x1p32)) : 0;
}

} // namespace

const Property *Object::find(StringRef key) const {
  for (const Property &property : llvm::reverse(*properties))
    if (property.key == key)
      return &property;
  return nullptr;
}

bool Text::isFixed() const {
  return handling <= Handling::Preprocessed && !view->hasHoles() &&
         !templates::hasChoice(view->text());
}

std::optional<StringRef> Value::string() const {
  const Text *text = as<Text>();
  if (text == nullptr || !text->isFixed() || isWrittenOnLines(*text->view))
    return std::nullopt;
  return text->view->text();
}

std::optional<bool> Value::truth() const {
  if (const auto *number = as<Number>())
    return number->value != 0 && !std::isnan(number->value);
  if (const auto *text = as<Text>(); text != nullptr && text->isFixed())
    return !text->view->text().empty();
  return is<Unknown, Text, Global, Instance, GpuObject>() ? std::nullopt
                                                          : std::optional(!is<Undefined>());
}

void TextBuilder::append(const Value &value, SourceSpan place) {
  if (isFull())
    return;
  if (const auto *text = value.as<Text>()) {
    view_.append(*text->view);
    handling_ = std::max(handling_, text->handling);
  } else if (const auto *number = value.as<Number>()) {
    view_.appendDerived(spell(*number), place);
  } else if (const auto *list = value.as<List>()) {
    for (auto [index, element] : llvm::enumerate(*list->elements)) {
      view_.appendDerived(index == 0 ? "" : ",", place);
      append(element.is<List>() ? Value() : element, place);
    }
  } else {
    view_.appendHole(place, Cause::Value);
  }
}

void TextBuilder::append(const Text &text, Span part) {
  view_.append(*text.view, part);
  handling_ = std::max(handling_, text.handling);
}

void TextBuilder::appendLiteral(FileId file, StringRef text, Span span, char quote, bool isRaw) {
  StringRef rest = text.slice(span.begin, span.end);
  auto offset = [&] { return static_cast<uint32_t>(span.end - rest.size()); };
  while (true) {
    StringRef plain = isRaw ? rest : rest.take_front(rest.find('\\'));
    view_.appendVerbatim(plain, {file, offset()}, quote);
    rest = rest.drop_front(plain.size());
    uint32_t begin = offset();
    if (!rest.consume_front("\\"))
      return;
    std::string meaning = takeEscape(rest);
    view_.appendDerived(meaning, {file, {begin, offset()}});
  }
}

Value TextBuilder::finish() && {
  if (isFull())
    return {};
  return Text{std::make_shared<TextView>(std::move(view_)), handling_};
}

Text textOf(TextView view) { return {std::make_shared<TextView>(std::move(view))}; }

std::shared_ptr<const TextView> viewOf(Node code) {
  auto view = std::make_shared<TextView>();
  view->appendVerbatim(code.text(), code.place().start());
  return view;
}

Value choiceOf(SourceSpan condition, bool isInHelper, const Value &first, const Value &second) {
  TextBuilder builder;
  // A helper serves other callers too, so one of its ways may not be meant for this one.
  builder.appendChoiceMark(isInHelper ? templates::undecidableChoiceBegin : templates::choiceBegin,
                           condition);
  builder.append(first, condition);
  builder.appendChoiceMark(templates::choiceElse, condition);
  builder.append(second, condition);
  builder.appendChoiceMark(templates::choiceEnd, condition);
  return std::move(builder).finish();
}

Value numberOperation(StringRef op, double left, double right) {
  auto number = [](double value) { return Value(Number{value}); };
  auto integer = [&](uint32_t bits) { return number(static_cast<int32_t>(bits)); };
  auto boolean = [](bool value) { return Value(Number{value ? 1.0 : 0.0, true}); };
  uint32_t shift = bitsOf(right) % 32;
  return llvm::StringSwitch<Value>(op)
      .Case("+", number(left + right))
      .Case("-", number(left - right))
      .Case("*", number(left * right))
      .Case("/", number(left / right))
      .Case("%", number(std::fmod(left, right)))
      .Case("**", number(std::pow(left, right)))
      .Case("&", integer(bitsOf(left) & bitsOf(right)))
      .Case("|", integer(bitsOf(left) | bitsOf(right)))
      .Case("^", integer(bitsOf(left) ^ bitsOf(right)))
      .Case("<<", integer(bitsOf(left) << shift))
      .Case(">>", number(static_cast<int32_t>(bitsOf(left)) >> shift))
      .Case(">>>", number(bitsOf(left) >> shift))
      .Case("<", boolean(left < right))
      .Case("<=", boolean(left <= right))
      .Case(">", boolean(left > right))
      .Case(">=", boolean(left >= right))
      .Case("==", boolean(left == right))
      .Case("!=", boolean(left != right))
      .Default({});
}

} // namespace wgsld::host
