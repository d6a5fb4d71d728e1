// All that one declaration may know about the rest of its module.

#pragma once

#include "analysis/base/conventions.h"
#include "analysis/base/target.h"
#include "analysis/builtins/predeclared.h"
#include "analysis/eval/constant_store.h"
#include "analysis/types/extensions.h"

#include <array>

namespace wgsld {

/// The interned names, types and values of a module.
struct Stores {
  Stores() = default;
  Stores(const Stores &) = delete;

  size_t size() const { return symbols.size() + types.size() + constants.size(); }

  SymbolTable symbols;
  TypeStore types{symbols};
  ConstantStore constants{types};
};

enum class Entity : uint8_t {
  Undeclared,
  /// Unknown, or too broken to say more of. Any use of it is accepted.
  Broken,
  Var,
  Const,
  Override,
  Type,
  Function,
};

/// What users of a module-scope name see. While it stays the same, they need no new check.
struct Interface {
  Entity entity = Entity::Undeclared;
  bool mustUse = false;
  bool isEntryPoint = false;
  /// A gap or a flag decides which parameters it has.
  bool hasUnknownParameters = false;
  /// A variable's reference type, or a function's result.
  TypeId type = errorType;
  /// An override has a value only while a pipeline is checked.
  ConstantId value;
  /// The override that sizes the type.
  Symbol sizingOverride;
  llvm::SmallVector<TypeId, 2> parameters;
  /// Of its declaration.
  Guard guard;

  friend bool operator==(const Interface &, const Interface &) = default;
};

/// The level of each `FilterRule`.
struct Filters {
  FilterLevel &operator[](FilterRule rule) { return levels[static_cast<size_t>(rule)]; }
  friend bool operator==(const Filters &, const Filters &) = default;

  std::array<FilterLevel, 3> levels = {FilterLevel::Error, FilterLevel::Error,
                                       FilterLevel::Warning};
};

struct Directives {
  Extensions extensions;
  EnumSet<WgpuExtension, uint16_t> wgpuExtensions;
  Filters filters;
  /// A gap at module scope may declare any name, and hold any directive.
  bool hasGap = false;
  /// Glob patterns for the declared names that have a hole.
  std::vector<std::string> partlyKnownNames;

  friend bool operator==(const Directives &, const Directives &) = default;
};

struct Environment {
  const Interface &operator[](Symbol name) const { return interfaces[name]; }
  /// Whether a name is known to be declared where it cannot be seen, if it is declared at all.
  bool isOutsideName(llvm::StringRef name) const;
  /// Null unless the target predeclares the name.
  const Predeclared *predeclared(Symbol name, const SymbolTable &symbols) const {
    if (knownPredeclared.size() <= name.index)
      knownPredeclared.resize(symbols.size());
    std::optional<const Predeclared *> &known = knownPredeclared[name];
    if (!known)
      known = findPredeclared(symbols[name], conventions.target);
    return *known;
  }

  Conventions conventions;
  Directives directives;
  /// Has an entry for every name that the module's trees hold.
  IdVector<Symbol, Interface> interfaces;
  /// The further declarations of a name, which flags choose among.
  llvm::DenseMap<Symbol, std::vector<Interface>> rivals;

  /// Whether overrides have their values, as they do when a pipeline is created.
  bool isPipeline = false;
  mutable IdVector<Symbol, std::optional<const Predeclared *>> knownPredeclared;
};

} // namespace wgsld
