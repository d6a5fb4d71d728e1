// The declarations of a Rust file, indexed by name. Kinds and fields are named as tree-sitter's
// grammar names them.

#pragma once

#include "analysis/host/script.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

namespace wgsld::rust {

using host::Node;

/// As in `wgpu::TextureFormat::R8Unorm`, without any generic arguments.
using Path = llvm::SmallVector<llvm::StringRef, 4>;

/// The files that could use an item.
using Crate = llvm::ArrayRef<std::shared_ptr<const SourceFile>>;

/// Empty for a node that is no path.
Path pathOf(Node node);
/// The last name of a path, or empty.
llvm::StringRef lastNameOf(Node path);

/// The attributes that stand before an item, a field, a statement or an element.
llvm::SmallVector<Node, 2> attributesOf(Node node);
/// The first of them with a name, or none.
Node findAttribute(Node node, llvm::StringRef name);
/// Whether `#[cfg]` may take it out.
inline bool isConditional(Node node) { return bool(findAttribute(node, "cfg")); }

/// Whether a `#[derive]` names a trait, if only under `#[cfg_attr]`.
bool derives(Node item, llvm::StringRef trait);

/// For a declaration, a reference or its type.
bool hasMut(Node node);

/// The expressions of a call, an array, a tuple or a macro whose arguments are parsed.
llvm::SmallVector<Node, 4> operandsOf(Node node);
/// `name` in the call `x.name(…)`. Otherwise none.
Node calledMethod(Node call);
/// `x` in the same.
Node selfOf(Node call);
/// The call that an expression is the receiver of. Otherwise none.
Node callOn(Node expression);

/// The outermost loop or closure around a node that a variable is declared outside of, or none.
Node repetitionAround(Node node, Node local);

/// What `use` brings into a scope.
struct Import {
  /// The file, module or block.
  Node scope;
  Path path;
  Node declaration;
};

class File {
public:
  explicit File(const SourceFile &source);
  static const File &of(Node node) { return node.script().source().parsed<File>(); }

  Node root() const { return root_; }

  /// In a pattern, a name with a capital is a constant or a variant.
  static bool isLocalName(llvm::StringRef name) {
    return !name.empty() && !llvm::isUpper(name.front());
  }
  /// The name in a pattern that a use of a name refers to. None if it is no local variable.
  Node localFor(llvm::StringRef name, Node use) const;
  /// The other mentions of a local variable, in the order of the text.
  std::vector<Node> usesOf(Node local) const;

  /// Whether a block or a module has items or imports of its own.
  bool declaresIn(Node scope) const { return declaringScopes_.contains(scope.key().second); }
  /// In any scope, members of `impl` blocks included.
  llvm::ArrayRef<Node> itemsNamed(llvm::StringRef name) const { return at(items_, name); }
  /// `*` gives the globs.
  llvm::ArrayRef<Import> importsNamed(llvm::StringRef name) const { return at(imports_, name); }
  /// Every identifier, those within macros included.
  llvm::ArrayRef<Node> wordsNamed(llvm::StringRef name) const { return at(words_, name); }
  /// Whether it has modules in other files, which can see what is private to it.
  bool hasChildFiles() const { return hasChildFiles_; }
  llvm::ArrayRef<Node> structLiterals() const { return structLiterals_; }

private:
  struct Local {
    Node name;
    /// Where it can be seen.
    Span reach;
  };

  template <typename Element>
  using ByName = llvm::StringMap<std::vector<Element>>;

  template <typename Element>
  static llvm::ArrayRef<Element> at(const ByName<Element> &map, llvm::StringRef name) {
    auto found = map.find(name);
    return found == map.end() ? llvm::ArrayRef<Element>() : llvm::ArrayRef(found->second);
  }

  void addWord(Node word);
  void addImports(Node declaration);

  Node root_;
  ByName<Local> locals_;
  ByName<Node> items_;
  ByName<Import> imports_;
  ByName<Node> words_;
  std::vector<Node> structLiterals_;
  llvm::DenseSet<uint32_t> declaringScopes_;
  bool hasChildFiles_ = false;
};

} // namespace wgsld::rust
