// Reads the fields of wgpu's descriptors, into fields that know their places.

#pragma once

#include "analysis/host/describer.h"
#include "analysis/rust/evaluator.h"

namespace wgsld::rust {

/// A field, an argument or an element, before it is given a type. `Some(x)` is taken for `x`. What
/// is `None`, or comes from `Default::default()`, is left out.
struct Given {
  pipeline::FieldSite site;
  Value value;
  bool isLeftOut = false;
  /// It is left out by being `None`.
  bool isNone = false;

  /// Null unless it is a struct, a variant or a call of another crate.
  const Named *foreign() const {
    const auto *named = value.as<Named>();
    return named != nullptr && !named->declaration ? named : nullptr;
  }
  /// The name of that, or empty.
  llvm::StringRef name() const { return foreign() != nullptr ? foreign()->name : ""; }
};

class FieldReader : public host::Describer {
public:
  FieldReader(Evaluator &evaluator, host::Findings &found)
      : Describer(found), evaluator(evaluator) {}

  Given field(const Given &holder, llvm::StringRef key);
  /// Of a call, or of a variant such as `Sampler(x)`.
  Given argument(Term call, size_t index, llvm::StringRef key);
  static Given element(const Given &list, size_t index);

  /// For a variant of one of wgpu's enums.
  pipeline::EnumField word(const Given &given, llvm::StringRef type,
                           llvm::StringRef byDefault = {});
  pipeline::Switch toggle(const Given &given, std::optional<bool> byDefault = false);

  /// A field whose value `read` makes, if it is a struct expression of this type.
  template <typename Read>
  auto structure(const Given &given, llvm::StringRef type, Read read)
      -> pipeline::Field<decltype(read(given))> {
    if (given.name() != type)
      return without<decltype(read(given))>(given);
    return {given.site, read(given)};
  }

  /// A list that is left out is empty. `read` makes a field of each element.
  template <typename Read>
  auto list(const Given &given, Read read) {
    using Element = std::remove_cvref_t<decltype(*read(given))>;
    pipeline::List<Element> result{given.site};
    const auto *known = given.value.as<List>();
    result.isLengthKnown = known != nullptr || given.isLeftOut;
    if (known == nullptr) {
      without<Element>(given);
      return result;
    }
    if (known->literal)
      result.literal = known->literal.place();
    for (size_t index = 0; index < known->elements->size(); ++index)
      result.elements.push_back(read(element(given, index)));
    return result;
  }

  Evaluator &evaluator;
};

} // namespace wgsld::rust
