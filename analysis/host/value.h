// What can be known of a script's values without running it.

#pragma once

#include "analysis/compose/shader.h"
#include "analysis/host/script.h"

#include <variant>

namespace wgsld::host {

struct Frame;
struct Value;

/// Code, with the calls that it is seen within. Without a frame, parameters are unknown.
struct Closure {
  Closure with(Node other) const { return {other, frame}; }
  Closure operator[](llvm::StringRef field) const { return with(node[field]); }

  Node node;
  const Frame *frame = nullptr;
};

struct Unknown {};
struct Undefined {
  bool isNull = false;
};

struct Number {
  double value = 0;
  bool isBoolean = false;
};

/// What happens to a text on its way, from the least to the most.
enum class Handling : uint8_t {
  AsIs,
  /// A loader or a tag may act on its markup.
  Preprocessed,
  /// A tag adds text of its own.
  Extended,
  /// Something that we cannot follow is done to it.
  Rewritten,
};

struct Text {
  /// Where all its letters are written, if that is one place.
  std::optional<SourceSpan> spelling() const {
    return view->toVerbatimSource({0, static_cast<uint32_t>(view->text().size())});
  }

  /// A text that could be a name keeps its route, so that a rename can tell who else gets it.
  void noteStep(Node use) {
    constexpr size_t longestName = 256;
    if (view->text().size() <= longestName)
      route.push_back(use);
  }
  /// Whether it has no unknown parts or choices.
  bool isFixed() const;

  std::shared_ptr<const TextView> view;
  Handling handling = Handling::AsIs;
  /// Of a short text: the uses of variables and members through which it has come.
  std::vector<Node> route;
};

struct Property {
  std::string key;
  /// All of `key: value`.
  Node node;
  /// Evaluated on demand.
  Closure value;
  /// Where the key's letters are written, if anywhere.
  std::optional<SourceSpan> spelling;
  /// As `Text::route`, for a computed key.
  std::vector<Node> keyRoute;
  /// An unknown property after it may replace its value.
  bool mayBeReplaced = false;
  /// The literals of the objects and lists within its value that a script assigns to.
  std::vector<Node> changedParts;
};

struct Object {
  const Property *find(llvm::StringRef key) const;

  Node literal;
  /// In order, so that the last with a key counts.
  std::shared_ptr<const std::vector<Property>> properties;
  /// It may have other properties too.
  bool isOpen = false;
};

struct List {
  std::shared_ptr<const std::vector<Value>> elements;
  /// None if it is computed.
  Node literal;
};

struct Function {
  Closure code;
  /// `this`, for a method.
  std::shared_ptr<const Value> receiver;
};

struct Class {
  Closure code;
};

struct Instance {
  Closure type;
  /// Of its constructor. Null for any instance at all, even of a subclass.
  const Frame *construction = nullptr;
};

struct Exports {
  const Script *script = nullptr;
};

/// Something of the platform's, by its dotted name, such as `Math.min`.
struct Global {
  std::string name;
};

/// A response, or an element of a page.
struct TextHolder {
  Text text;
};

struct Url {
  std::string path;
};

struct ShaderModule {
  friend bool operator==(const ShaderModule &, const ShaderModule &) = default;

  Node creation;
  Shader *shader = nullptr;
};

/// Any other object of WebGPU's. Its descriptor is read only if a rule needs it.
struct GpuObject {
  Closure creation;
};

/// A typed array, a `DataView` or an `ArrayBuffer`.
struct Bytes {
  /// None if it is not known.
  std::optional<double> size;
  unsigned elementSize = 1;
  /// It shows all of its `buffer`.
  bool isWhole = true;
  bool isArrayBuffer = false;
};

struct Value
    : std::variant<Unknown, Undefined, Number, Text, Object, List, Function, Class, Instance,
                   Exports, Global, TextHolder, Url, ShaderModule, GpuObject, Bytes> {
  using variant::variant;

  /// Null for any other alternative.
  template <typename Alternative>
  const Alternative *as() const {
    return std::get_if<Alternative>(static_cast<const variant *>(this));
  }
  template <typename... Alternatives>
  bool is() const {
    return ((as<Alternatives>() != nullptr) || ...);
  }

  /// Of a text that may be a name or a path: one that is fixed, and is written on one line.
  std::optional<llvm::StringRef> string() const;
  std::optional<bool> truth() const;
};

/// One call of a function.
struct Frame {
  Node function;
  std::vector<Value> arguments;
  /// Unknown ones may follow.
  bool hasSpread = false;
  Value receiver;
  /// In which the function was made.
  const Frame *outer = nullptr;
};

/// Builds a string. One that grows past the limit is unknown.
class TextBuilder {
public:
  static constexpr size_t maxSize = size_t{4} << 20;
  static constexpr size_t maxPieces = 50'000;

  /// Converts as `${value}` does. What is unknown becomes a hole at `place`.
  void append(const Value &value, SourceSpan place);
  void append(const Text &text, Span part);
  /// Adds one of the bytes that enclose the alternatives of a choice.
  void appendChoiceMark(llvm::StringRef mark, SourceSpan condition) {
    view_.appendDerived(mark, condition);
  }
  /// Adds what a literal says from `span`, with its escapes unless it is raw.
  void appendLiteral(FileId file, llvm::StringRef text, Span span, char quote, bool isRaw);
  void appendLiteral(const Script &script, Span span, char quote, bool isRaw) {
    appendLiteral(script.file(), script.text(), span, quote, isRaw);
  }
  Value finish() &&;

private:
  bool isFull() const {
    return view_.text().size() > maxSize || view_.segments().size() > maxPieces;
  }

  TextView view_;
  Handling handling_ = Handling::AsIs;
};

Text textOf(TextView view);
/// The code of a node, as a text.
std::shared_ptr<const TextView> viewOf(Node code);
/// One of two texts, as a condition that is unknown decides. Either may be unknown.
Value choiceOf(SourceSpan condition, bool isInHelper, const Value &first, const Value &second);
inline Value choiceOf(Closure test, const Value &first, const Value &second) {
  return choiceOf(test.node.place(), test.frame != nullptr, first, second);
}
inline List listOf(std::vector<Value> elements, Node literal = {}) {
  return {std::make_shared<std::vector<Value>>(std::move(elements)), literal};
}
Value numberOperation(llvm::StringRef op, double left, double right);

} // namespace wgsld::host
