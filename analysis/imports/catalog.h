// The shader files that a project can import, by their module names.

#pragma once

#include "analysis/imports/dialect_file.h"

namespace wgsld::imports {

class Catalog {
public:
  friend bool operator==(const Catalog &, const Catalog &) = default;

  /// A WESL module is named by its package and its path below `root`. A package that others cannot
  /// import has a name that is no identifier. Several files may claim one name, and leave the
  /// choice to Rust code.
  void add(llvm::StringRef path, llvm::StringRef package, llvm::StringRef root,
           llvm::StringRef definedImportPath);
  /// Within `package`, `alias` means `other`.
  void addAlias(llvm::StringRef package, llvm::StringRef alias, llvm::StringRef other);

  /// Each is empty if there is none.
  std::vector<llvm::StringRef> filesOf(Dialect dialect, llvm::StringRef module) const;
  llvm::StringRef moduleOf(Dialect dialect, llvm::StringRef path) const;
  llvm::StringRef firstFileWithin(Dialect dialect, llvm::StringRef module) const;
  /// The package that a path's first word means within another.
  llvm::StringRef packageMeant(llvm::StringRef package, llvm::StringRef word) const;
  /// The words that may follow `module::`, or for no module the packages.
  std::vector<llvm::StringRef> children(Dialect dialect, llvm::StringRef module) const;
  std::vector<llvm::StringRef> files() const;

private:
  using Table = std::map<std::string, std::string, std::less<>>;
  struct Names {
    friend bool operator==(const Names &, const Names &) = default;

    std::multimap<std::string, std::string, std::less<>> files;
    Table modules;
  };

  const Names &namesOf(Dialect dialect) const {
    return dialect == Dialect::NagaOil ? nagaOil_ : wesl_;
  }

  Names wesl_;
  Names nagaOil_;
  /// By `package::alias`.
  Table aliases_;
};

/// All that holds for one shader file because of where it is.
struct Setup {
  Target target = Target::Browser;
  Dialect dialect = Dialect::Wgsl;
  Flags flags;

  /// Set unless the dialect is plain WGSL.
  std::shared_ptr<const Catalog> catalog;
};

} // namespace wgsld::imports
