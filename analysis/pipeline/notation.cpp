#include "analysis/pipeline/notation.h"

#include "analysis/base/wording.h"
#include "analysis/pipeline/binding_type.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace wgsld::pipeline {
namespace {

using llvm::StringRef;

/// `rgba8unorm-srgb` is `Rgba8UnormSrgb`: a capital starts each part, and each word after a number.
std::string variantOf(StringRef word) {
  std::string variant;
  char previous = '-';
  for (char letter : word) {
    bool startsWord =
        previous == '-' || (llvm::isDigit(previous) && StringRef("fpsu").contains(letter));
    if (letter != '-')
      variant += startsWord ? llvm::toUpper(letter) : letter;
    else if (llvm::isDigit(previous) && word.starts_with("unorm10"))
      variant += '_';
    previous = letter;
  }
  // `2d-array` is `D2Array`.
  if (StringRef(variant).substr(1).starts_with("d") && llvm::isDigit(variant.front()))
    variant.replace(0, 2, {'D', variant.front()});
  return variant;
}

} // namespace

std::string Notation::name(StringRef webGpuName) const {
  if (api == Api::WebGpu)
    return webGpuName.str();
  return webGpuName == "type" ? "ty" : llvm::convertToSnakeFromCamelCase(webGpuName);
}

std::string Notation::word(StringRef webGpuWord) const {
  if (api == Api::WebGpu)
    return webGpuWord.str();
  return llvm::StringSwitch<std::string>(webGpuWord)
      .Case("storage", "Storage { read_only: false }")
      .Case("read-only-storage", "Storage { read_only: true }")
      .Case("float", "Float { filterable: true }")
      .Case("unfilterable-float", "Float { filterable: false }")
      .Default(variantOf(webGpuWord));
}

std::string Notation::property(StringRef key, StringRef webGpuWord) const {
  return format(api == Api::Wgpu ? "{0}: {1}" : "{0}: '{1}'", name(key), word(webGpuWord));
}

std::string Notation::setOf(const FlagBit &flag) const {
  return api == Api::Wgpu ? flag.set.drop_front(StringRef("GPU").size()).str() + "s"
                          : flag.set.str();
}

std::string Notation::flag(const FlagBit &flag) const {
  return format(api == Api::Wgpu ? "{0}::{1}" : "{0}.{1}", setOf(flag), flag.name);
}

std::string Notation::visibility(uint64_t bits) const {
  std::vector<std::string> names;
  for (const FlagBit &stage : flags::stages)
    if ((bits & stage.bit) != 0)
      names.push_back(flag(stage));
  return names.empty() ? "0" : llvm::join(names, " | ");
}

std::string Notation::layout(const BindingLayout &layout) const {
  std::vector<std::string> members;
  if (layout.type)
    members.push_back(property(typeKeyOf(layout.kind), *layout.type));
  if (layout.format)
    members.push_back(property("format", *layout.format));
  if (layout.viewDimension.isNot("2d"))
    members.push_back(property("viewDimension", *layout.viewDimension));
  if (layout.multisampled.is(true))
    members.emplace_back("multisampled: true");
  if (api == Api::WebGpu)
    return format(members.empty() ? "{0}: {{}{1}" : "{0}: {{ {1} }", keyOf(layout.kind),
                  llvm::join(members, ", "));

  std::string variant = "BindingType::" + variantOf(keyOf(layout.kind));
  if (layout.kind == BindingKind::Sampler && layout.type)
    return format("{0}({1})", variant, word(*layout.type));
  return members.empty() ? variant : format("{0} {{ {1}, .. }", variant, llvm::join(members, ", "));
}

std::string Notation::entry(const LayoutEntry &entry) const {
  return format(api == Api::Wgpu
                    ? "BindGroupLayoutEntry {{ binding: {0}, visibility: {1}, ty: {2}, .. }"
                    : "{{ binding: {0}, visibility: {1}, {2} }",
                *entry.binding, visibility(*entry.visibility), layout(*entry.layout));
}

} // namespace wgsld::pipeline
