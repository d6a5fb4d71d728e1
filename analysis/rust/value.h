// What can be known of Rust's values without running anything. Numbers and texts are those of
// scripts. A reference is taken for what it refers to.

#pragma once

#include "analysis/host/value.h"
#include "analysis/rust/file.h"

namespace wgsld::rust {

using host::Number;
using host::Text;
using host::Unknown;

struct Frame;
struct Value;

/// Code, with the call that it is seen within. Without a frame, parameters are unknown.
struct Term {
  Term with(Node other) const { return {other, frame}; }
  Term operator[](llvm::StringRef field) const { return with(node[field]); }

  Node node;
  const Frame *frame = nullptr;
};

/// An `Option`, or a `Result` that is `Ok`.
struct Optional {
  /// Null for `None`.
  std::shared_ptr<const Value> content;
};

/// An array, a slice, a `Vec`, a tuple or an iterator, or the pairs of a map.
struct List {
  std::shared_ptr<const std::vector<Value>> elements;
  /// None if it is computed.
  Node literal;
  /// The expressions of the literal.
  std::shared_ptr<const std::vector<Node>> written;
};

/// A struct or a variant, or any constant or call of another crate. Its parts are evaluated on
/// demand.
struct Named {
  bool is(llvm::StringRef ownerName, llvm::StringRef ownName) const {
    return !declaration && owner == ownerName && name == ownName;
  }

  /// The last two names of its path. The first may be empty.
  llvm::StringRef owner;
  llvm::StringRef name;
  /// None if it is another crate's.
  Node declaration;
  /// The path, call, macro or struct expression.
  Term written;
};

/// Any value at all of a type.
struct Instance {
  /// A type as it is written, or the declaration of a struct.
  Node type;
};

/// A list of unknown length, with elements like one of them.
struct Sample {
  std::shared_ptr<const Value> element;
};

/// A function or a closure.
struct Function {
  Term code;
};

/// One of wgpu's objects. Its descriptor is read only if a rule needs it.
struct GpuObject {
  Term creation;
};

/// What `bytemuck` makes of a value.
struct Bytes {
  std::shared_ptr<const Value> source;
};

/// An element of `vertex_attr_array!`.
struct Attribute {
  Node location;
  Node format;
  /// None after a format that is not known.
  std::optional<uint64_t> offset;
};

struct Value : std::variant<Unknown, Number, Text, Optional, List, Named, Instance, Sample,
                            Function, GpuObject, Bytes, Attribute, host::ShaderModule> {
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

  /// A number or a text, as scripts have it. Anything else is unknown.
  host::Value shared() const {
    return is<Number>() ? host::Value(*as<Number>()) : is<Text>() ? *as<Text>() : host::Value();
  }
  static Value from(const host::Value &value) {
    return value.is<Number>() ? Value(*value.as<Number>())
           : value.is<Text>() ? *value.as<Text>()
                              : Value();
  }

  /// The argument that it was first passed as, if any. A mistake in it is the caller's.
  Node argument;
};

inline Value some(Value content) { return Optional{std::make_shared<Value>(std::move(content))}; }
inline Value sampleOf(Value element) { return Sample{std::make_shared<Value>(std::move(element))}; }
/// What `?` and `unwrap` give.
inline Value unwrap(const Value &value) {
  const auto *option = value.as<Optional>();
  return option != nullptr && option->content ? *option->content : Value();
}
inline Value listOf(std::vector<Value> elements, Node literal = {}) {
  llvm::SmallVector<Node, 4> written = operandsOf(literal);
  return List{std::make_shared<std::vector<Value>>(std::move(elements)), literal,
              std::make_shared<std::vector<Node>>(written.begin(), written.end())};
}

/// One call of a function.
struct Frame {
  Node function;
  /// A method's receiver comes first.
  std::vector<Value> arguments;
  /// None for a closure that a method of the standard library calls.
  Term call;
  /// In which a closure was made.
  const Frame *outer = nullptr;
};

} // namespace wgsld::rust
