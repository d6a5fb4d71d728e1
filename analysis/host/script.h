// The syntax and scopes of a JavaScript, TypeScript or HTML file, or the syntax of a Rust file.
// Kinds and fields are named as tree-sitter's grammars name them. Its tree is copied, because it is
// slow to find a parent there.

#pragma once

#include "analysis/files/source_file.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

#include <deque>

namespace wgsld::host {

class Script;

/// Every operation on a node that is none gives none, or nothing.
class Node {
public:
  Node() = default;
  Node(const Script &script, uint32_t index) : script_(&script), index_(index) {}

  explicit operator bool() const { return script_ != nullptr; }
  friend bool operator==(Node, Node) = default;
  /// For maps.
  std::pair<const Script *, uint32_t> key() const { return {script_, index_}; }
  const Script &script() const { return *script_; }

  llvm::StringRef kind() const;
  template <typename... Kinds>
  bool is(Kinds... kinds) const {
    return ((kind() == kinds) || ...);
  }
  bool isFunction() const;
  bool isClass() const { return is("class", "class_declaration", "abstract_class_declaration"); }
  /// Parentheses, `await` and type assertions, which give the value of what they hold.
  bool isWrapper() const;
  /// Whether `/* wgsl */` stands just before it.
  bool isMarked() const;

  /// Its role in its parent.
  llvm::StringRef field() const;
  Node parent() const;
  /// The child before it in its parent, which may be punctuation.
  Node previous() const;
  Node operator[](llvm::StringRef field) const;
  /// Without punctuation, keywords and comments.
  llvm::SmallVector<Node, 4> children() const;
  Node firstChild() const;
  Node lastChild() const;
  bool hasToken(llvm::StringRef token) const;
  /// As in `[a, , b]`, where no child stands for the element that is left out.
  bool hasElision() const;
  bool contains(Node other) const;
  /// In the order of the text, itself first.
  auto subtree() const {
    return llvm::map_range(llvm::seq(index_, subtreeEnd()),
                           [script = script_](uint32_t index) { return Node(*script, index); });
  }
  /// The last in its subtree that holds all of a span, punctuation aside.
  Node innermost(Span held) const;
  /// The function that it is directly in.
  Node function() const;
  /// Without any wrappers.
  Node unwrapped() const;

  Span span() const;
  SourceSpan place() const;
  llvm::StringRef text() const;

private:
  uint32_t subtreeEnd() const;

  const Script *script_ = nullptr;
  uint32_t index_ = 0;
};

/// A variable, parameter, function, class or import.
struct Variable {
  /// The name where it is first declared.
  Node name;
  /// All other mentions, assignments included.
  std::vector<Node> uses;
};

class Script {
public:
  /// Larger files are not searched.
  static constexpr size_t maxSize = size_t{1} << 20;

  /// False for what is too large, or looks minified.
  static bool isWorthParsing(llvm::StringRef text);

  /// The file must outlive it. A syntax error harms only the code around it.
  explicit Script(const SourceFile &file);
  Script(const Script &) = delete;

  const SourceFile &source() const { return file_; }
  FileId file() const { return file_.id(); }
  llvm::StringRef path() const { return file_.path(); }
  llvm::StringRef text() const { return text_; }
  bool isPage() const { return file_.language() == Language::Page; }
  /// Holds a `program` for the file, or for each script of a page.
  Node root() const { return {*this, 0}; }

  /// Null for a global.
  const Variable *variableOf(Node name) const { return variableOf_.lookup(name.key().second); }
  /// The accesses `x.name`, and the fields and methods of classes, that have a name.
  llvm::ArrayRef<Node> membersNamed(llvm::StringRef name) const;

  /// A `<script>` of a page.
  struct Element {
    llvm::StringRef id;
    llvm::StringRef type;
    llvm::StringRef source;
    /// The `lang` of Vue and Svelte.
    llvm::StringRef language;
    Span content;
  };
  llvm::ArrayRef<Element> elements() const { return elements_; }
  /// The limit that kept some of the file from being parsed, in words. Otherwise empty.
  llvm::StringRef limitMet() const { return limitMet_; }
  bool hasSyntaxErrors() const { return hasSyntaxErrors_; }

private:
  friend class Node;
  friend class ScriptParser;
  friend class ScopeBuilder;

  struct Entry {
    llvm::StringRef kind;
    llvm::StringRef field;
    Span span;
    uint32_t parent = 0;
    /// 0 for a first child.
    uint32_t previous = 0;
    uint32_t subtreeEnd = 0;
    /// 0 at the top level.
    uint32_t function = 0;
    bool isNamed = true;
    bool isMarked = false;
  };

  const SourceFile &file_;
  llvm::StringRef text_;
  llvm::StringRef limitMet_;
  bool hasSyntaxErrors_ = false;
  /// In preorder.
  std::vector<Entry> entries_;
  std::vector<Element> elements_;
  std::deque<Variable> variables_;
  llvm::DenseMap<uint32_t, Variable *> variableOf_;
  llvm::StringMap<std::vector<Node>> members_;
};

/// Fills in its tree and its elements.
void parseSyntax(Script &script);
/// Fills in a parsed script's variables and members.
void resolveScopes(Script &script);

} // namespace wgsld::host
