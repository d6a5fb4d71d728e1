// A diagnostic as it is cached with its declaration. It holds no position in another declaration,
// since those go stale; the module works them out when it publishes.

#pragma once

#include "analysis/syntax/tree.h"

#include <optional>

namespace wgsld {

/// Text of this declaration, or a place in the module-scope declaration of a name.
struct Anchor {
  Anchor(Span local) : span(local) {}
  /// The name where it is declared, or else one of its members or parameters.
  Anchor(Symbol name, std::optional<uint32_t> index = {}) : declaration(name), part(index) {}

  Span span;
  Symbol declaration;
  std::optional<uint32_t> part;
};

/// Notes and help that depend on more than the interfaces of other declarations.
struct Trail {
  enum class Kind : uint8_t {
    None,
    /// From the name, through aliases and defaults, to the overrides behind it.
    Override,
    /// The name is unknown at node `index`, and may be a misspelling.
    Spelling,
    /// From slot `index` of the named function's uniformity needs, down to the builtin.
    Uniformity,
    /// The extension of that name is not enabled.
    Extension,
  };

  Kind kind = Kind::None;
  Symbol name;
  uint32_t index = 0;
};

struct Finding {
  Finding &note(Anchor at, std::string text) {
    notes.emplace_back(at, std::move(text));
    return *this;
  }

  Finding &advise(std::string text) {
    help = std::move(text);
    return *this;
  }

  Finding &advise(Remedy remedy) {
    fix = std::move(remedy.fix);
    return advise(std::move(remedy.help));
  }
  /// For a finding whose place is a word that is none of the choices.
  Finding &suggest(llvm::StringRef misspelt, llvm::ArrayRef<llvm::StringRef> choices);

  DiagnosticKind kind;
  Anchor place;
  std::string message;
  Severity severity = Severity::Error;
  std::vector<std::pair<Anchor, std::string>> notes;
  std::string help;
  std::optional<Fix> fix;
  /// Text that mends it if it goes before the place, which may be in another declaration.
  llvm::StringRef missingPrefix;
  Trail trail;
};

} // namespace wgsld
