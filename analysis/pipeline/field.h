// The parts of a description. Each is a value with its place in the host, or is unknown.

#pragma once

#include "analysis/files/source_span.h"

#include "llvm/ADT/STLExtras.h"

#include <optional>
#include <string>
#include <vector>

namespace wgsld::pipeline {

/// Where a field is written, or would be.
struct FieldSite {
  /// What a diagnostic marks: the property, or else the thing that lacks it.
  SourceSpan place;
  /// The expression that gives its value.
  std::optional<SourceSpan> expression;
  /// The object literal that holds it, or could.
  std::optional<SourceSpan> holder;
  /// Its name in WebGPU.
  llvm::StringRef key;
};

/// One that is left out has its default for a value, or no value if WebGPU gives it no default.
template <typename Value>
struct Field : FieldSite {
  explicit operator bool() const { return known.has_value(); }
  const Value &operator*() const { return *known; }
  const Value *operator->() const { return &*known; }

  // These are false for a field that is unknown, which is what silences a rule.
  bool is(const auto &other) const { return known && *known == other; }
  bool isNot(const auto &other) const { return known && *known != other; }
  bool lacksBits(uint64_t bits) const { return known && (*known & bits) != bits; }

  bool isUnknown() const { return !known && !isLeftOut; }

  std::optional<Value> known;
  bool isLeftOut = false;
};

/// A value of an enumeration, as WebGPU spells it.
using EnumField = Field<std::string>;
using Count = Field<uint64_t>;
using Switch = Field<bool>;

/// An element that is `null` counts as left out.
template <typename Element>
struct List : FieldSite {
  /// Whether it is known to hold nothing but its known elements.
  bool isFullyKnown() const {
    return isLengthKnown && llvm::none_of(elements, std::mem_fn(&Field<Element>::isUnknown));
  }

  auto knownElements() const {
    return llvm::make_filter_range(elements, [](const Field<Element> &each) { return bool(each); });
  }

  std::vector<Field<Element>> elements;
  bool isLengthKnown = false;
  /// The list as it is written, if it is.
  std::optional<SourceSpan> literal;
};

} // namespace wgsld::pipeline
