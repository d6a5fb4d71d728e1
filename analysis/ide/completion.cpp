#include "analysis/ide/completion.h"

#include "analysis/base/differences.h"

#include "analysis/ide/classify.h"
#include "analysis/ide/expected_type.h"
#include "analysis/ide/keywords.h"
#include "analysis/ide/presentation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace wgsld {
namespace {

constexpr size_t mostCompletions = 400;

/// Where a name comes from, the nearest first.
enum class Origin : uint8_t { Local, Keyword, Module, Predeclared };

/// Cheap to make, since most are never shown.
struct Candidate {
  llvm::StringRef label;
  NameKind kind{};
  Origin origin{};
  /// Orders those of one origin.
  uint32_t distance = 0;
  /// Of the value that it gives.
  TypeId type = errorType;
  std::optional<NodeRef> declared;
  /// Of a member, whose declaration may not be known.
  const Guard *guard = nullptr;
  const Predeclared *predeclared = nullptr;
  llvm::StringRef description;
  llvm::StringRef snippet;
  bool isScattered = false;
  bool isUnexpected = false;
};

/// Whether a label has the typed letters in order, as editors filter.
bool matches(llvm::StringRef label, llvm::StringRef typed) {
  for (char letter : label)
    if (!typed.empty() && llvm::toLower(letter) == llvm::toLower(typed.front()))
      typed = typed.drop_front();
  return typed.empty();
}

Stage stageOf(NameKind kind) {
  if (kind == NameKind::Const || kind == NameKind::Struct || kind == NameKind::Alias)
    return Stage::Const;
  return kind == NameKind::Override ? Stage::Override : Stage::Runtime;
}

class Completer {
public:
  explicit Completer(const Cursor &cursor)
      : cursor_(cursor), analysis_(cursor.analysis), types_(analysis_.stores().types),
        site_(siteAt(cursor)), typed_(analysis_.text().slice(cursor.word.begin, cursor.word.end)) {}

  Completions run() {
    gather();
    rank();
    Completions completions{.replaced = cursor_.word,
                            .isIncomplete = candidates_.size() > mostCompletions,
                            .site = site_.kind};
    for (const Candidate &candidate : llvm::ArrayRef(candidates_).take_front(mostCompletions))
      completions.items.push_back(present(candidate));
    return completions;
  }

private:
  /// The first of each name hides the others, even if it cannot stand here itself.
  bool claim(llvm::StringRef name) { return matches(name, typed_) && taken_.insert(name).second; }

  void add(const Candidate &candidate) {
    if (matches(candidate.label, typed_))
      candidates_.push_back(candidate);
  }

  void gather() {
    for (const Term &term : site_.choices)
      add({.label = term.name,
           .kind = site_.kind == SiteKind::Attribute ? NameKind::Attribute : NameKind::Enumerant,
           .description = term.description});
    for (const Keyword &keyword : allKeywords())
      if (keyword.site == site_.kind)
        add({.label = keyword.label,
             .kind = keyword.snippet.empty() ? NameKind::Keyword : NameKind::Snippet,
             .origin = site_.kind == SiteKind::Expression ? Origin::Predeclared : Origin::Keyword,
             .type = site_.kind == SiteKind::Expression ? boolType : errorType,
             .description = keyword.description,
             .snippet = keyword.snippet});
    if (site_.kind == SiteKind::Member)
      gatherMembers();
    else if (llvm::is_contained({SiteKind::Statement, SiteKind::Expression, SiteKind::Type},
                                site_.kind))
      gatherNames();
  }

  void gatherNames() {
    for (NodeRef local : cursor_.visibleLocals())
      addDeclared(local, Origin::Local, 0);
    int64_t here = cursor_.declaration.position;
    for (const Declaration &declaration : analysis_.outline().all())
      if (analysis_.names().isOwner(declaration))
        addDeclared({&declaration, declaration.tree.root}, Origin::Module,
                    std::abs(declaration.position - here));
    for (const auto &entry : predeclaredNames()) {
      // A structured binding would copy it, and the candidate keeps its address.
      const Predeclared &predeclared = entry.getValue();
      bool exists = predeclared.difference == nullptr ||
                    isAccepted(WordKind::Name, entry.getKey(), analysis_.environment().conventions);
      if (exists && suits(predeclared) && claim(entry.getKey()))
        candidates_.push_back({.label = entry.getKey(),
                               .kind = classify(predeclared),
                               .origin = Origin::Predeclared,
                               .type = constructedBy(predeclared),
                               .predeclared = &predeclared,
                               .description = predeclared.description});
    }
  }

  void addDeclared(NodeRef declared, Origin origin, uint32_t distance) {
    const Tree &tree = declared.tree();
    llvm::StringRef name = analysis_.spelling(tree[tree.declaredName(declared.node)].symbol);
    if (!claim(name))
      return;
    NameKind kind = classify(analysis_, declared);
    TypeId type = declared.kind() == NodeKind::Function
                      ? declared.declaration->checked.interface.type
                      : valueType(analysis_, declared);
    // Nothing may refer to itself.
    bool isAround = origin == Origin::Module && distance == 0 &&
                    cursor_.statement < cursor_.tokens.size() + !cursor_.brackets.empty();
    if (!isAround && suits(kind, type))
      candidates_.push_back({name, kind, origin, distance, type, declared});
  }

  bool suits(NameKind kind, TypeId type) const {
    bool isType = kind == NameKind::Struct || kind == NameKind::Alias;
    if (site_.kind == SiteKind::Type || kind == NameKind::EntryPoint)
      return isType;
    if (site_.kind == SiteKind::Expression)
      return stageOf(kind) <= site_.latest && type != voidType;
    // A statement begins with what it calls or assigns.
    return kind == NameKind::Function || kind == NameKind::Variable || kind == NameKind::Resource ||
           types_.kind(type) == TypeKind::Pointer;
  }

  bool suits(const Predeclared &name) const {
    using Kind = Predeclared::Kind;
    if (name.kind == Kind::Type)
      return site_.kind == SiteKind::Type ||
             (site_.kind == SiteKind::Expression && name.type <= TypeKind::Struct);
    if (name.kind != Kind::Function || site_.kind == SiteKind::Type)
      return (name.kind == Kind::Bitcast || name.kind == Kind::Constant) &&
             site_.kind == SiteKind::Expression;
    const BuiltinFunction &function = builtin(BuiltinId(name.index));
    bool hasResult = function.signatures.front().result.shape != Pattern::Shape::Nothing;
    if (site_.kind == SiteKind::Statement)
      return !hasResult || function.effects.mayIgnoreResult;
    return hasResult && (site_.latest == Stage::Runtime || function.evaluate != nullptr);
  }

  TypeId constructedBy(const Predeclared &name) const {
    if (isScalar(name.type))
      return scalarType(name.type);
    if (!name.scalar)
      return errorType;
    return name.type == TypeKind::Vector ? types_.vector(name.rows, name.scalar)
                                         : types_.matrix(name.columns, name.rows, name.scalar);
  }

  /// The type before the dot. If the parser gave up earlier, it has kept only the names.
  TypeId accessed() const {
    size_t dot = cursor_.tokens.size() - 1;
    if (std::optional<NodeRef> access = cursor_.nodeWithOperator(dot, NodeKind::MemberAccess))
      return accessedType(analysis_, *access);
    std::optional<Word> word =
        dot > 0 ? wordAt(analysis_, cursor_.tokens[dot - 1].span.begin) : std::nullopt;
    if (!word)
      return errorType;
    TypeId type = (word->kind() == NodeKind::Name ? word->with(word->parent) : *word).info().type;
    return types_[type].isMemoryView() ? types_[type].element : type;
  }

  void gatherMembers() {
    TypeId type = accessed();
    if (types_.kind(type) == TypeKind::Vector)
      gatherSwizzles(types_[type]);
    if (types_.kind(type) != TypeKind::Struct)
      return;
    std::optional<NodeRef> structure = declarationOf(analysis_, types_.structOf(type).name);
    NodeList nodes = structure && structure->info().type == type
                         ? structure->tree().parts(structure->node)
                         : NodeList();
    for (auto [index, member] : llvm::enumerate(types_.structOf(type).members))
      if (member.name && claim(analysis_.spelling(member.name)))
        add({.label = analysis_.spelling(member.name),
             .kind = NameKind::Member,
             .type = member.type,
             .declared =
                 nodes.empty() ? std::nullopt : std::optional(structure->with(nodes[index])),
             .guard = &member.guard});
  }

  /// All 680 would drown the useful ones: components, runs of them, and one step on from the typed.
  void gatherSwizzles(const Type &vector) {
    auto addSwizzle = [&](const llvm::Twine &letters) {
      if (auto [entry, isNew] = taken_.insert(letters.str()); isNew)
        add({.label = entry->first(),
             .kind = NameKind::Member,
             .type = types_.vector(entry->first().size(), vector.element)});
    };
    for (llvm::StringRef letters : {"xyzw", "rgba"}) {
      letters = letters.take_front(vector.count);
      for (char letter : letters)
        addSwizzle(llvm::Twine(letter));
      for (size_t width = 2; width <= vector.count; ++width)
        addSwizzle(letters.take_front(width));
      if (typed_.empty() || typed_.size() > 4 ||
          typed_.find_first_not_of(letters) != llvm::StringRef::npos)
        continue;
      addSwizzle(typed_);
      for (char letter : letters.take_front(typed_.size() < 4 ? 4 : 0))
        addSwizzle(typed_ + llvm::Twine(letter));
    }
  }

  void rank() {
    ExpectedType expected(cursor_);
    for (Candidate &candidate : candidates_) {
      candidate.isScattered = !candidate.label.starts_with_insensitive(typed_);
      candidate.isUnexpected =
          site_.kind != SiteKind::Expression || !expected.isMetBy(candidate.type);
    }
    std::ranges::stable_sort(candidates_, {}, [](const Candidate &each) {
      return std::tuple(each.isScattered, each.isUnexpected, each.origin, each.distance,
                        each.predeclared != nullptr ? each.label : "");
    });
  }

  Completion present(const Candidate &candidate) const {
    Completion item{.label = candidate.label.str(),
                    .kind = candidate.kind,
                    .documentation = candidate.description.str(),
                    .snippet = candidate.snippet.str()};
    std::optional<size_t> parameters;
    if (candidate.declared) {
      item.detail = showType(analysis_, *candidate.declared);
      item.documentation = commentOf(analysis_, *candidate.declared);
      if (candidate.kind == NameKind::Function)
        parameters = candidate.declared->tree().parts(candidate.declared->node).size();
    } else if (candidate.kind == NameKind::Member) {
      item.detail = types_.name(candidate.type);
    } else if (candidate.predeclared != nullptr &&
               candidate.predeclared->kind == Predeclared::Kind::Function) {
      const Signature &first = builtin(BuiltinId(candidate.predeclared->index)).signatures.front();
      item.detail = first.toString("fn");
      parameters = first.parameters.size();
    }
    const Guard *guard = candidate.declared
                             ? &candidate.declared->tree().guardOf(candidate.declared->node)
                             : candidate.guard;
    if (guard != nullptr && !guard->isAlways())
      item.detail += format(" (with {0})", guard->describe());
    if (parameters && !isFollowedByParenthesis())
      item.snippet = item.label + (*parameters == 0 ? "()" : "($1)");
    return item;
  }

  bool isFollowedByParenthesis() const {
    return analysis_.text()
        .drop_front(cursor_.word.end)
        .drop_while([](char letter) { return llvm::isAlnum(letter) || letter == '_'; })
        .starts_with("(");
  }

  const Cursor &cursor_;
  const Analysis &analysis_;
  TypeStore &types_;
  CompletionSite site_;
  llvm::StringRef typed_;
  llvm::StringSet<> taken_;
  std::vector<Candidate> candidates_;
};

} // namespace

Completions complete(const Module &module, uint32_t offset) {
  return Completer(Cursor(module.analysis(), offset)).run();
}

} // namespace wgsld
