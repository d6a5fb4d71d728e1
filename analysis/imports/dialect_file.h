// What WESL or naga_oil add to the WGSL of one file, whatever the flags are.

#pragma once

#include "analysis/base/diagnostic.h"
#include "analysis/base/target.h"
#include "analysis/files/source_file.h"
#include "analysis/imports/conditions.h"
#include "analysis/imports/dialect.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace wgsld::imports {

/// A name, or one word of a path, with its place in the file.
struct WrittenName {
  llvm::StringRef text;
  Span span;
};

/// `a::b::c`. In naga_oil the first word may be a file's path, with its quotes.
using Path = llvm::SmallVector<WrittenName, 4>;

struct Import {
  Path path;
  /// The last word, or the one after `as`.
  WrittenName name;
  uint32_t branch = Branch::none;
  /// Other modules can import it from this one.
  bool isPublic = false;

  bool hasAlias() const { return name.span != path.back().span; }
};

/// A name after a declaration's keyword, or before `:`.
struct DeclaredWord {
  Span span;
  uint32_t branch = Branch::none;
  /// A `fn`, `struct`, `const` or the like that is in no function.
  bool isModuleScope = false;
};

struct Variant;

struct DialectFile {
  DialectFile(const SourceFile &file, Dialect dialect);
  ~DialectFile();

  /// The file with just its active code. It lives as long as the file does.
  const Variant &variant(const Assignment &assignment) const;
  /// With what the file's `#define`s add. One that an unset flag decides on leaves its own flag
  /// unset.
  Assignment openAssignment(Flags flags) const;
  /// The same, but unset flags are false.
  Assignment defaultAssignment(Flags flags) const;

  // In any branch.
  llvm::ArrayRef<DeclaredWord> declarationsOf(llvm::StringRef name) const;
  /// Those that bring in this name.
  llvm::ArrayRef<const Import *> importsOf(llvm::StringRef name) const;

  /// Whether a word is in no directive, import or placeholder.
  bool isCode(Span word) const;
  /// The one in code that holds the byte at an offset, or null.
  const Path *pathAt(uint32_t offset) const;

  /// Plain WGSL with the same offsets, in which each path is one name, each placeholder is a hole,
  /// and the `hidden` spans are blank.
  std::string asPlainText(llvm::ArrayRef<Span> hidden) const;

  FileId id;
  llvm::StringRef path;
  llvm::StringRef text;
  Dialect dialect;

  // Each list is in the order of the text.
  std::vector<Branch> branches;
  std::vector<Import> imports;
  std::vector<Span> importStatements;
  /// All that is no WGSL and leaves none behind: imports, conditions and directives.
  std::vector<Span> directives;
  /// Those within code, which have several words.
  std::vector<Path> paths;
  /// The functions of other modules that naga_oil's `override fn` replaces.
  std::vector<Path> overridden;
  /// `#{NAME}` or `{{NAME}}`, with the name as its text.
  std::vector<WrittenName> placeholders;
  struct Define {
    llvm::StringRef name;
    Flag value;
    uint32_t branch = Branch::none;
  };
  std::vector<Define> defines;
  llvm::StringMap<llvm::SmallVector<DeclaredWord, 1>> declared;
  /// What WESL's `private` keeps from other modules.
  llvm::StringSet<> privateNames;
  std::vector<Diagnostic> errors;

private:
  llvm::StringMap<llvm::SmallVector<const Import *, 1>> importsByName_;
  mutable std::vector<std::unique_ptr<Variant>> variants_;
  mutable std::map<Flags, std::unique_ptr<Variant>> openVariants_;
};

inline Span spanOf(const Path &path) { return path.front().span.through(path.back().span); }

} // namespace wgsld::imports
