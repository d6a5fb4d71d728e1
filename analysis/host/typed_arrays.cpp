#include "analysis/host/typed_arrays.h"

#include "llvm/ADT/StringSwitch.h"

#include <cmath>

namespace wgsld::host {
namespace {

using llvm::StringRef;

std::optional<double> lengthOf(const Value &value) {
  const auto *number = value.as<Number>();
  return number != nullptr && number->value >= 0 ? std::optional(std::trunc(number->value))
                                                 : std::nullopt;
}

/// As in `new Float32Array(buffer, offset, length)`.
Bytes viewOf(const Bytes &buffer, llvm::ArrayRef<Value> range, unsigned elementSize) {
  Bytes view{.elementSize = elementSize, .isWhole = range.empty()};
  std::optional<double> offset = range.empty() ? 0 : lengthOf(range[0]);
  if (range.size() > 1) {
    if (std::optional<double> length = lengthOf(range[1]))
      view.size = *length * elementSize;
  } else if (buffer.size && offset && offset <= buffer.size) {
    view.size = *buffer.size - *offset;
  }
  return view;
}

} // namespace

std::optional<unsigned> elementSizeOf(StringRef type) {
  return llvm::StringSwitch<std::optional<unsigned>>(type)
      .Cases("Int8Array", "Uint8Array", "Uint8ClampedArray", 1)
      .Cases("Int16Array", "Uint16Array", "Float16Array", 2)
      .Cases("Int32Array", "Uint32Array", "Float32Array", 4)
      .Cases("BigInt64Array", "BigUint64Array", "Float64Array", 8)
      .Default(std::nullopt);
}

std::optional<Bytes> constructBytes(StringRef type, llvm::ArrayRef<Value> arguments) {
  Value first = arguments.empty() ? Value() : arguments.front();
  // With a second argument it may be resized.
  if (type == "ArrayBuffer")
    return Bytes{.size = arguments.size() == 1 ? lengthOf(first) : std::nullopt,
                 .isArrayBuffer = true};
  std::optional<unsigned> elementSize = type == "DataView" ? 1 : elementSizeOf(type);
  if (!elementSize)
    return std::nullopt;

  const auto *source = first.as<Bytes>();
  if ((source != nullptr && source->isArrayBuffer) || arguments.size() > 1)
    return viewOf(source != nullptr ? *source : Bytes(), arguments.drop_front(), *elementSize);
  std::optional<double> length = lengthOf(first);
  if (const auto *list = first.as<List>())
    length = list->elements->size();
  else if (source != nullptr && source->size)
    length = *source->size / source->elementSize;
  return Bytes{length ? std::optional(*length * *elementSize) : std::nullopt, *elementSize};
}

Value callTypedArrayClass(StringRef type, StringRef method, llvm::ArrayRef<Value> arguments) {
  if (method == "of")
    return *constructBytes(type, Value(Number{static_cast<double>(arguments.size())}));
  if (method == "from" && !arguments.empty() && arguments.front().is<List>())
    return *constructBytes(type, arguments.front());
  return {};
}

Value propertyOf(const Bytes &bytes, StringRef key) {
  if (key == "BYTES_PER_ELEMENT")
    return Number{static_cast<double>(bytes.elementSize)};
  if (key == "buffer")
    return Bytes{.size = bytes.isWhole ? bytes.size : std::nullopt, .isArrayBuffer = true};
  if (bytes.size && key == "byteLength")
    return Number{*bytes.size};
  return bytes.size && key == "length" && !bytes.isArrayBuffer
             ? Value(Number{*bytes.size / bytes.elementSize})
             : Value();
}

} // namespace wgsld::host
