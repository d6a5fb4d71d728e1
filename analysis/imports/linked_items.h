// The first step of a link: finds the declarations that a file reaches, and what each name in them
// means.

#pragma once

#include "analysis/compose/source_map.h"
#include "analysis/imports/link_problems.h"

#include "llvm/ADT/DenseSet.h"

#include <deque>

namespace wgsld::imports {

struct LinkedItem;

/// What a use means: a declaration, a flag's value, something unknown, or else what is predeclared.
struct UseMeaning {
  LinkedItem *target = nullptr;
  llvm::StringRef flag;
  bool isUnknown = false;
  /// Why it is unknown.
  Cause cause = Cause::Import;
};

/// A declaration as it will stand in the view.
struct LinkedItem {
  bool lacksBody() const { return !isReached && !item->body.empty(); }
  /// The part of its module's text that is linked.
  Span extent() const {
    return {item->extent.begin, lacksBody() ? item->body.begin : item->extent.end};
  }
  /// Those within its extent.
  llvm::ArrayRef<Use> uses() const {
    return llvm::ArrayRef(item->uses).take_while([&](const Use &use) {
      return use.word.span.begin < extent().end;
    });
  }
  /// Such a body is checked in its own file. Here only its effects matter, so only its active code
  /// is linked.
  bool isInImportedBody(uint32_t offset, const Variant &root) const {
    return module != &root && offset > item->body.begin && offset < item->body.end;
  }
  /// Its name in the view, unless that needs a link mark.
  llvm::StringRef plainName() const { return importedAs.empty() ? item->name.text : importedAs; }

  const Item *item = nullptr;
  const Variant *module = nullptr;
  /// What the root calls it, if that imports it.
  llvm::StringRef importedAs;
  /// One for each use.
  std::vector<UseMeaning> meanings;
  /// Its name in the view. Empty until that is chosen.
  std::string name;

  /// Of a copy, which stands for the item where flags choose it among several imports of one name.
  Guard guard;
  /// The first of the rivals or copies that share one name in the view. Null for that one itself.
  LinkedItem *namesake = nullptr;
  bool isCopy = false;
  /// Those that it is the namesake of.
  std::vector<LinkedItem *> followers;
  /// Code that is active without any more flags reaches it. Of any other function only the header
  /// is linked, since all the branches of an engine together would bring in most of it at each
  /// keystroke.
  bool isReached = false;
};

struct LinkedItems {
  /// The root's come first. They point to each other, so they must not be copied.
  std::deque<LinkedItem> all;
  /// The names that are left to mean what is predeclared, or nothing.
  llvm::DenseSet<llvm::StringRef> unresolvedNames;
};

/// Tells `problems` of each import and path of the root on the way.
LinkedItems collectItems(Resolver &resolver, const Variant &root, LinkProblems &problems);

} // namespace wgsld::imports
