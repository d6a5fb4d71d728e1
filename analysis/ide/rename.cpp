#include "analysis/ide/rename.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/builtins/predeclared.h"
#include "analysis/ide/words.h"
#include "analysis/syntax/lexer.h"

namespace wgsld {
namespace {

template <typename... Arguments>
llvm::Error refuse(const char *pattern, const Arguments &...arguments) {
  return llvm::createStringError(format(pattern, arguments...));
}

llvm::Error checkSpelling(llvm::StringRef name) {
  SymbolTable symbols;
  Token token = Lexer(name, symbols).next();
  if (name.empty())
    return refuse("A name cannot be empty.");
  if (token.span.size() == name.size()) {
    if (token.kind == TokenKind::Identifier)
      return llvm::Error::success();
    if (name.starts_with("__"))
      return refuse("A name cannot begin with two underscores.");
    if (token.kind == TokenKind::ReservedWord || isKeyword(token.kind))
      return refuse("`{0}` is a {1} in WGSL.", name,
                    isKeyword(token.kind) ? "keyword" : "reserved word");
  }
  return refuse("`{0}` is not a valid name.", excerpt(name));
}

/// Finds what giving a declaration the name `name` would disturb.
class Conflicts {
public:
  Conflicts(const Analysis &analysis, Symbol name) : analysis_(analysis), name_(name) {}

  llvm::Error amongMembers(Place member) const {
    for (NodeId sibling : member.tree().parts(member.tree().root))
      if (NodeId name = member.tree().declaredName(sibling);
          name && member.tree()[name].symbol == name_)
        return collision(member.with(sibling));
    return llvm::Error::success();
  }

  llvm::Error atModuleScope() const {
    if (std::optional<Place> owner = declarationOf(analysis_, name_))
      return collision(*owner);
    const DeclarationSet &users = analysis_.names().users(name_);
    if (users.empty() || findPredeclared(spelling(), analysis_.target()) == nullptr)
      return llvm::Error::success();
    const Declaration *user = inTextOrder(users).front();
    return refuse("That would hide the predeclared `{0}`, which line {1} uses.", spelling(),
                  line({user, firstUse(user->tree, user->scopes, name_)}));
  }

  /// Binds the names of one declaration again, with `words` changed.
  llvm::Error amongLocals(llvm::ArrayRef<Word> words) {
    const Declaration *holder = words.front().declaration;
    Tree renamed = holder->tree;
    for (const Word &word : words)
      renamed.nodes[word.node.index].symbol = name_;
    Scopes scopes = resolver_.resolve(renamed, analysis_.stores().symbols);
    for (auto [later, earlier] : scopes.redeclarations)
      for (NodeId other : {earlier, later})
        if (holder->tree[renamed.declaredName(other)].symbol == name_)
          return collision({holder, other});
    for (NodeId node : renamed.allNodes()) {
      if (scopes.binding(node) == holder->scopes.binding(node))
        continue;
      if (holder->tree[node].symbol == name_)
        return refuse("That would hide the `{0}` that line {1} uses.", spelling(),
                      line({holder, node}));
      return refuse("The use on line {0} would then mean the `{1}` declared on line {2}.",
                    line({holder, node}), spelling(), line({holder, scopes.binding(node)}));
    }
    return llvm::Error::success();
  }

private:
  llvm::StringRef spelling() const { return analysis_.spelling(name_); }
  size_t line(Place place) const {
    return lineNumber(analysis_.text(), analysis_.span(*place.declaration, place.node).begin);
  }
  llvm::Error collision(Place other) const {
    return refuse("`{0}` is already declared in this scope, on line {1}.", spelling(),
                  line(other.with(other.tree().declaredName(other.node))));
  }

  const Analysis &analysis_;
  Symbol name_;
  ScopeResolver resolver_;
};

llvm::Error checkConflicts(const Analysis &analysis, Place declaration, llvm::ArrayRef<Word> words,
                           Symbol name) {
  Conflicts conflicts(analysis, name);
  if (declaration.kind() == NodeKind::Member)
    return conflicts.amongMembers(declaration);
  if (declaration.isModuleScope())
    if (llvm::Error conflict = conflicts.atModuleScope())
      return conflict;
  while (!words.empty()) {
    llvm::ArrayRef<Word> neighbours = words.take_while(
        [&](const Word &word) { return word.declaration == words.front().declaration; });
    if (llvm::Error conflict = conflicts.amongLocals(neighbours))
      return conflict;
    words = words.drop_front(neighbours.size());
  }
  return llvm::Error::success();
}

} // namespace

llvm::Expected<Span> prepareRename(const Module &module, uint32_t offset) {
  const Analysis &analysis = module.analysis();
  std::optional<Word> word = wordAt(analysis, offset);
  if (!word)
    return refuse("There is no name here to rename.");
  if (declarationOf(analysis, *word))
    return word->span;
  return refuse("`{0}` is not declared in this shader, so it cannot be renamed.",
                analysis.spelling(word->symbol()));
}

llvm::Expected<std::vector<TextEdit>> rename(const Module &module, uint32_t offset,
                                             llvm::StringRef newName) {
  const Analysis &analysis = module.analysis();
  std::optional<Place> declared = declarationAt(analysis, offset);
  if (!declared)
    return prepareRename(module, offset).takeError();
  if (llvm::Error misspelt = checkSpelling(newName))
    return misspelt;

  std::vector<Word> words = wordsFor(analysis, *declared);
  // A word that the module has never held can conflict with nothing.
  if (Symbol name = analysis.stores().symbols.find(newName); name && name != words[0].symbol())
    if (llvm::Error conflict = checkConflicts(analysis, *declared, words, name))
      return conflict;

  std::vector<TextEdit> edits;
  edits.reserve(words.size());
  for (const Word &word : words)
    edits.push_back({word.span, newName.str()});
  return edits;
}

} // namespace wgsld
