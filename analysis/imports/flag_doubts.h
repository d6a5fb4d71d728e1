// With flags unset, only what is wrong whatever they are is reported. Bevy has hundreds, so no
// assignments are tried: a diagnostic is in doubt if conditional code may bear on it.

#pragma once

#include "analysis/compose/text_view.h"
#include "analysis/imports/resolver.h"

#include "llvm/ADT/StringSet.h"

namespace wgsld::imports {

class FlagDoubts {
public:
  FlagDoubts(const Resolver &resolver, const Variant &root);

  bool covers(const SourceDiagnostic &placed) const;

private:
  struct Conditionals {
    bool hasEdgeIn(Span span) const;
    bool surround(Span span) const;

    /// The bodies of the undecided branches, and where they begin and end, in order.
    std::vector<Span> bodies;
    std::vector<uint32_t> edges;
  };

  void addModule(const Variant &module, const Flags &flags);
  Span statementAt(Span span) const;
  static const Item &itemAt(const Variant &module, uint32_t offset);
  bool dependsOnFlags(Span statement) const;
  bool isConditional(SourceSpan place) const;

  const Resolver &resolver_;
  const Variant &root_;
  llvm::StringMap<Conditionals> conditionals_;
  /// Declared or imported under an undecided flag: in the root, and in any module.
  llvm::StringSet<> ownWords_;
  llvm::StringSet<> allWords_;
  /// Structs, functions and variables whose shape such a flag may change.
  llvm::StringSet<> varyingItems_;
};

} // namespace wgsld::imports
