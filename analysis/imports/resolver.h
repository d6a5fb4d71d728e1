// What a path means. Both dialects' imports go through one table of modules.

#pragma once

#include "analysis/files/sources.h"
#include "analysis/imports/catalog.h"
#include "analysis/imports/variant.h"

namespace wgsld::imports {

struct Resolution {
  enum class Kind : uint8_t {
    Item,
    Module,
    /// In Bevy's module `constants`, which its Rust code makes from the flags.
    Flag,
    /// In a package whose sources are not there to read, or in a gap of its module.
    Unknown,
    /// The module declares it only under other flags.
    InactiveItem,
    MissingItem,
    MissingModule,
  };

  Kind kind = Kind::MissingModule;
  /// Null for a module that only has others within it.
  const Variant *module = nullptr;
  const Item *item = nullptr;
  /// The last word, or the first that is missing.
  WrittenName word;
  /// What else could have stood in place of a word that is missing.
  std::vector<llvm::StringRef> choices;
  /// Within a module that has no file of its own.
  FileId firstFile;
  /// Of a missing module that does have a file.
  std::string whyUnread;
};

/// Whether a text can be one word of a module's path.
bool isModuleName(llvm::StringRef text);

class Resolver {
public:
  Resolver(Sources &sources, Setup setup, Assignment assignment)
      : sources_(sources), setup_(std::move(setup)), assignment_(std::move(assignment)) {}

  const Setup &setup() const { return setup_; }
  const Assignment &assignment() const { return assignment_; }

  /// Null if it cannot be read.
  const Variant *load(FileId file);
  const Variant *loadPath(llvm::StringRef path);
  /// Each that has been loaded, in that order.
  auto loaded() const {
    return llvm::make_filter_range(llvm::make_second_range(loaded_), std::identity());
  }

  /// For a path that starts at a package, as in an import.
  Resolution resolve(const Variant &from, llvm::ArrayRef<WrittenName> path);
  /// For a path in code, whose first word may be imported.
  Resolution resolveInCode(const Variant &from, llvm::ArrayRef<WrittenName> path) {
    return resolve(from, expand(from, path));
  }
  static Path expand(const Variant &from, llvm::ArrayRef<WrittenName> path);

  /// Null if there is no such file. Of several, the first that declares `wanted`.
  const Variant *moduleAt(const Variant &from, llvm::ArrayRef<WrittenName> path,
                          llvm::StringRef wanted = "");
  std::vector<llvm::StringRef> modulesIn(const Variant &from,
                                         llvm::ArrayRef<WrittenName> path) const;
  /// How a file would name the module of another. Empty if it cannot.
  std::string pathTo(const Variant &from, FileId file) const;

  // These hold whatever the flags are.
  /// The files that claim to be the module at a path.
  std::vector<FileId> filesAt(const DialectFile &from, llvm::ArrayRef<WrittenName> path);
  /// Those that declare, in some branch, the item at a path.
  std::vector<const DialectFile *> declarersOf(const DialectFile &from,
                                               llvm::ArrayRef<WrittenName> path);
  bool isModule(const DialectFile &from, llvm::ArrayRef<WrittenName> path);
  /// What a path in code stands for, under each import of its first word.
  static std::vector<Path> expansions(const DialectFile &from, llvm::ArrayRef<WrittenName> path);

private:
  std::string nameOf(const DialectFile &from, llvm::ArrayRef<WrittenName> path) const;
  FileId findAsset(const DialectFile &from, llvm::StringRef relative);
  Resolution followPublicImport(const Variant &holder, const Import &import,
                                const WrittenName &word);
  Resolution explainMissingItem(const Variant &from, const Variant &holder,
                                llvm::ArrayRef<WrittenName> path) const;
  Resolution explainMissingModule(const Variant &from, llvm::ArrayRef<WrittenName> path);

  Sources &sources_;
  Setup setup_;
  Assignment assignment_;
  llvm::MapVector<FileId, const Variant *> loaded_;
  unsigned publicImportsFollowed_ = 0;
};

} // namespace wgsld::imports
