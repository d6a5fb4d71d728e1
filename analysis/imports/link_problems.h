#pragma once

#include "analysis/imports/resolver.h"

#include <set>

namespace wgsld::imports {

/// What is wrong with the imports and paths of the file that is linked, in its own offsets.
class LinkProblems {
public:
  LinkProblems(const Variant &root, const Flags &flags) : root_(root), flags_(flags) {}

  /// For each import and each path of the root.
  void check(const Resolution &found);
  /// For an import that leads to an item.
  void checkName(const Import &import, const Resolution &found);
  void checkMemberNames();

  std::vector<Diagnostic> take() { return std::move(problems_); }

private:
  void reportMissing(const Resolution &found);
  void add(Diagnostic problem);
  bool isUsed(const Import &import) const;
  bool isOnlyInUnusedImports(Span word) const;
  bool isPassedOverByLinker(const Resolution &found) const;

  const Variant &root_;
  const Flags &flags_;
  std::set<std::pair<llvm::StringRef, uint32_t>> reported_;
  /// The first import of each name, and its item.
  llvm::StringMap<std::pair<const Import *, const Item *>> imported_;
  std::vector<Diagnostic> problems_;
};

} // namespace wgsld::imports
