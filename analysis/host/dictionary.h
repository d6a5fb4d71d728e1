// Reads the members of a descriptor as Web IDL does, into fields that know their places.

#pragma once

#include "analysis/host/describer.h"
#include "analysis/host/evaluator.h"

namespace wgsld::host {

/// A member, an argument or an element, before it is given a type.
struct Given {
  pipeline::FieldSite site;
  Value value;
  bool isLeftOut = false;
};

/// What all the reading of one host shares.
struct FieldReader : Describer {
  FieldReader(Evaluator &evaluator, Findings &found) : Describer(found), evaluator(evaluator) {}

  Given argument(Closure call, size_t index, llvm::StringRef name);
  pipeline::EnumField word(const Given &given, llvm::StringRef byDefault = {});

  /// A list that is left out is empty. `read` makes a field of each element.
  template <typename Element>
  pipeline::List<Element> list(const Given &given,
                               llvm::function_ref<pipeline::Field<Element>(const Given &)> read) {
    pipeline::List<Element> result{given.site};
    const auto *known = given.value.as<List>();
    result.isLengthKnown = known != nullptr || given.isLeftOut;
    if (known == nullptr) {
      without<Element>(given);
      return result;
    }
    if (known->literal)
      result.literal = known->literal.place();
    for (const Value &value : *known->elements)
      result.elements.push_back(read(elementOf(given, value)));
    return result;
  }

  static Given elementOf(const Given &list, const Value &value);

  Evaluator &evaluator;
};

/// All the members of one that is unknown are unknown, and those of one that is left out are left
/// out.
class Dictionary {
public:
  Dictionary(FieldReader &reader, Given given) : reader_(reader), given_(std::move(given)) {}

  const Object *object() const { return given_.value.as<Object>(); }
  /// Whether it is written with all of these keys.
  bool has(llvm::ArrayRef<llvm::StringRef> keys) const;

  Given operator[](llvm::StringRef key) const;
  Dictionary inner(llvm::StringRef key) const { return {reader_, (*this)[key]}; }

  pipeline::EnumField word(llvm::StringRef key, llvm::StringRef byDefault = {}) const {
    return reader_.word((*this)[key], byDefault);
  }
  pipeline::Count count(llvm::StringRef key,
                        std::optional<uint64_t> byDefault = std::nullopt) const {
    return reader_.count((*this)[key], byDefault);
  }
  pipeline::Switch toggle(llvm::StringRef key, std::optional<bool> byDefault = false) const;
  pipeline::Field<double> number(llvm::StringRef key) const;

  /// This dictionary as a field, whose value `read` makes.
  template <typename Read>
  auto as(Read read) const -> pipeline::Field<decltype(read(*this))> {
    if (object() == nullptr)
      return reader_.without<decltype(read(*this))>(given_);
    return {given_.site, read(*this)};
  }

  /// A member that is a list of dictionaries.
  template <typename Read>
  auto list(llvm::StringRef key, Read read) const {
    return reader_.list<decltype(read(*this))>(
        (*this)[key], [&](const Given &element) { return Dictionary(reader_, element).as(read); });
  }

private:
  FieldReader &reader_;
  Given given_;
};

} // namespace wgsld::host
