// The sizes of types, and the offsets of fields (The Rust Reference § Type layout).

#include "analysis/rust/evaluator.h"

#include "llvm/ADT/StringSwitch.h"

namespace wgsld::rust {
namespace {

using llvm::StringRef;
using pipeline::HostType;
using Layout = std::shared_ptr<const HostType>;

/// No buffer is larger, and sums and products of such sizes cannot overflow.
constexpr uint64_t largestSize = UINT32_MAX;

Layout plain(uint64_t size, uint64_t alignment) {
  return std::make_shared<HostType>(HostType{size, alignment});
}

/// Null for `usize` and `isize`, which depend on the platform.
Layout layoutOfPrimitive(StringRef name) {
  uint64_t bits = 0;
  if (name.find_first_of("iuf") != 0 || name.drop_front().getAsInteger(10, bits) || bits > 64)
    return nullptr;
  return plain(bits / 8, bits / 8);
}

/// As glam has them with SIMD, which is its default. Bevy's are the same types.
Layout layoutOfGlam(StringRef name) {
  auto [size, alignment] = llvm::StringSwitch<std::pair<unsigned, unsigned>>(name)
                               .Cases("Vec2", "IVec2", "UVec2", {8, 4})
                               .Cases("Vec3", "IVec3", "UVec3", {12, 4})
                               .Cases("IVec4", "UVec4", {16, 4})
                               .Cases("Vec3A", "Vec4", "Quat", "Mat2", {16, 16})
                               .Case("Mat3", {36, 4})
                               .Case("Mat3A", {48, 16})
                               .Case("Mat4", {64, 16})
                               .Default({0, 0});
  return size != 0 ? plain(size, alignment) : nullptr;
}

/// Of an `Instance`, without its references. Otherwise none.
Node typeOf(const Value &value) {
  Node type = value.is<Instance>() ? value.as<Instance>()->type : Node();
  while (type.is("reference_type"))
    type = type["type"];
  return type;
}

/// `T` in `[T]` or `Vec<T>`. Otherwise none.
Node elementOfSlice(Node type) {
  if (type.is("array_type"))
    return type["length"] ? Node() : type["element"];
  return lastNameOf(type) == "Vec" ? type["type_arguments"].firstChild() : Node();
}

struct Representation {
  bool isInOrder = false;
  uint64_t leastAlignment = 1;
  uint64_t mostAlignment = UINT64_MAX;
};

Representation representationOf(Node structure) {
  Representation found;
  for (Node attribute : attributesOf(structure)) {
    if (attribute.firstChild().text() == "cfg_attr" && attribute.text().contains("repr"))
      return {};
    if (attribute.firstChild().text() != "repr")
      continue;
    StringRef last;
    for (Node word : attribute["arguments"].children()) {
      found.isInOrder |= word.text() == "C" || word.text() == "transparent";
      if (word.text() == "packed")
        found.mostAlignment = 1;
      uint64_t &number = last == "packed" ? found.mostAlignment : found.leastAlignment;
      if (word.is("token_tree") && (word.firstChild().text().getAsInteger(0, number) ||
                                    !llvm::isPowerOf2_64(number) || number > largestSize))
        return {};
      last = word.text();
    }
  }
  return found;
}

} // namespace

Layout Evaluator::layoutOf(Node type) {
  Step step(*this);
  if (!step || !type)
    return nullptr;
  if (type.is("primitive_type"))
    return layoutOfPrimitive(type.text());
  if (type.is("array_type")) {
    Layout element = layoutOf(type["element"]);
    Value length = evaluate({type["length"]});
    if (!element || !length.is<Number>())
      return nullptr;
    double size = length.as<Number>()->value * static_cast<double>(element->size);
    bool isPossible = size >= 0 && size <= largestSize;
    if (!isPossible)
      return nullptr;
    return std::make_shared<HostType>(
        HostType{static_cast<uint64_t>(size), element->alignment, element});
  }

  auto [item, foreign] = type.is("struct_item") ? Meaning{type} : names_.ofType(type);
  if (item.is("type_item"))
    return layoutOf(item["type"]);
  if (!foreign.empty())
    return foreign.size() == 1             ? layoutOfPrimitive(foreign.back())
           : hasGlamTypes(foreign.front()) ? layoutOfGlam(foreign.back())
                                           : nullptr;
  if (!item.is("struct_item"))
    return nullptr;
  auto [known, isNew] = layouts_.try_emplace(item.key());
  if (isNew)
    known->second = layOutStruct(item);
  return known->second;
}

Layout Evaluator::layOutStruct(Node declaration) {
  Representation representation = representationOf(declaration);
  if (!representation.isInOrder || declaration["type_parameters"])
    return nullptr;
  HostType result{.alignment = representation.leastAlignment,
                  .name = declaration["name"].text().str(),
                  .place = declaration["name"].place()};
  for (Node field : operandsOf(declaration["body"])) {
    if (field.is("visibility_modifier"))
      continue;
    Layout type = layoutOf(field.is("field_declaration") ? field["type"] : field);
    if (!type || isConditional(field) || result.size > largestSize)
      return nullptr;
    uint64_t alignment = std::min(type->alignment, representation.mostAlignment);
    uint64_t offset = llvm::alignTo(result.size, alignment);
    if (Node name = field["name"]; field.is("field_declaration"))
      result.members.push_back({name.text().str(), name.place(), offset, type});
    result.size = offset + type->size;
    result.alignment = std::max(result.alignment, alignment);
  }
  result.size = llvm::alignTo(result.size, result.alignment);
  return std::make_shared<HostType>(std::move(result));
}

std::optional<uint64_t> Evaluator::offsetOf(Node invocation) {
  llvm::SmallVector<Node, 4> operands = operandsOf(invocation);
  if (Layout layout = operands.size() == 2 ? layoutOf(operands.front()) : nullptr)
    for (const pipeline::HostMember &member : layout->members)
      if (member.name == operands.back().text())
        return member.offset;
  return std::nullopt;
}

Layout Evaluator::layoutOf(const Value &value) {
  if (const auto *bytes = value.as<Bytes>())
    return layoutOf(*bytes->source);
  if (const auto *sample = value.as<Sample>())
    return layoutOf(*sample->element);
  if (const auto *named = value.as<Named>())
    return layoutOf(named->declaration);
  if (const auto *list = value.as<List>())
    return list->elements->empty() ? nullptr : layoutOf(list->elements->front());
  Node type = typeOf(value);
  return layoutOf(elementOfSlice(type) ? elementOfSlice(type) : type);
}

std::optional<uint64_t> Evaluator::sizeOf(const Value &value) {
  if (const auto *bytes = value.as<Bytes>())
    return sizeOf(*bytes->source);
  if (const auto *list = value.as<List>()) {
    if (list->literal.is("tuple_expression"))
      return std::nullopt;
    std::optional<uint64_t> each = list->elements->empty() ? 0 : sizeOf(list->elements->front());
    return each && *each <= largestSize ? std::optional(*each * list->elements->size())
                                        : std::nullopt;
  }
  Layout layout = value.is<Sample>() ? nullptr : layoutOf(value);
  return layout && !elementOfSlice(typeOf(value)) ? std::optional(layout->size) : std::nullopt;
}

} // namespace wgsld::rust
