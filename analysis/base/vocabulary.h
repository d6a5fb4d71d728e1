// Enumerations whose values are words of the language.

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace wgsld {

struct Term {
  llvm::StringRef name;
  /// One sentence, for hover.
  llvm::StringRef description;
};

/// Each enumeration specializes this, with one term for each value, in order.
template <typename Enum>
llvm::ArrayRef<Term> terms();

template <typename Enum>
const Term &termOf(Enum value) {
  return terms<Enum>()[static_cast<size_t>(value)];
}

template <typename Enum>
llvm::StringRef nameOf(Enum value) {
  return termOf(value).name;
}

template <typename Enum>
std::optional<Enum> findTerm(llvm::StringRef name) {
  llvm::ArrayRef<Term> all = terms<Enum>();
  for (size_t i = 0; i < all.size(); ++i)
    if (all[i].name == name)
      return static_cast<Enum>(i);
  return std::nullopt;
}

template <typename Enum>
llvm::SmallVector<llvm::StringRef> allNames() {
  llvm::SmallVector<llvm::StringRef> names;
  for (const Term &term : terms<Enum>())
    names.push_back(term.name);
  return names;
}

} // namespace wgsld
