// For the files that encode.

#pragma once

#include "protocol/encode.h"

#include "llvm/Support/JSON.h"

namespace wgsld::protocol {

/// Writes one object, which is open for as long as this lives.
class ObjectWriter {
public:
  explicit ObjectWriter(JsonWriter &out) : out_(out) { out_.objectBegin(); }
  ObjectWriter(const ObjectWriter &) = delete;
  ObjectWriter &operator=(const ObjectWriter &) = delete;
  ~ObjectWriter() { out_.objectEnd(); }

  /// `value` may also be a function that writes the value.
  template <typename Value>
  ObjectWriter &add(llvm::StringRef name, const Value &value) {
    out_.attributeBegin(name);
    if constexpr (std::is_invocable_v<Value>)
      value();
    else if constexpr (std::is_enum_v<Value>)
      out_.value(static_cast<int>(value));
    else if constexpr (std::is_arithmetic_v<Value> || std::is_array_v<Value>)
      out_.value(value);
    else
      write(out_, value);
    out_.attributeEnd();
    return *this;
  }

  template <typename Value>
  ObjectWriter &addIf(bool isWanted, llvm::StringRef name, const Value &value) {
    return isWanted ? add(name, value) : *this;
  }

  ObjectWriter &addUnlessEmpty(llvm::StringRef name, const auto &value) {
    return addIf(!value.empty(), name, value);
  }

  /// An object with a single member.
  ObjectWriter &addNested(llvm::StringRef name, llvm::StringRef inner, const auto &value) {
    return add(name, [&] { ObjectWriter(out_).add(inner, value); });
  }

  /// An array with an object for each element, which `fill` is given to write.
  ObjectWriter &addEach(llvm::StringRef name, const auto &elements, auto fill) {
    out_.attributeArray(name, [&] {
      for (const auto &element : elements) {
        ObjectWriter object(out_);
        fill(object, element);
      }
    });
    return *this;
  }

private:
  JsonWriter &out_;
};

} // namespace wgsld::protocol
