#include "analysis/project/rivals.h"

namespace wgsld {

using imports::Branch;
using imports::Demand;
using imports::DialectFile;

Rivals::Question Rivals::ask(imports::LinkedShader &link, uint32_t offset) {
  llvm::ArrayRef<Branch> branches = link.root().file.branches;
  return {link, {branches, imports::branchAt(branches, offset)}};
}

const DialectFile &Rivals::fileOf(FileId file) {
  return sources_.read(file)->parsed<DialectFile>(setup_.dialect);
}

void Rivals::coverLocals(imports::LinkedShader &link, uint32_t offset, llvm::StringRef name) {
  Question question = ask(link, offset);
  coverWithinItem(question, {link.root().file.id, offset}, name);
}

void Rivals::coverTypeSources(imports::LinkedShader &link, uint32_t offset, NodeRef access) {
  // Chains that are longer than this are generated, and hold no conditions.
  constexpr size_t mostFollowed = 64;
  Question question = ask(link, offset);
  question.pending = {access.with(access.tree().children(access.node).front())};
  while (!question.pending.empty() && question.followed.size() < mostFollowed) {
    NodeRef next = question.pending.back();
    question.pending.pop_back();
    if (next.node && question.followed.insert({next.declaration, next.node}).second)
      follow(question, next);
  }
}

/// Goes only where a struct can come from, which is not an index, an operand or most arguments.
void Rivals::follow(Question &question, NodeRef expression) {
  NodeList children = expression.tree().children(expression.node);
  bool takesAllChildren = expression.kind() == NodeKind::Identifier || expression.info().builtin;
  if (expression.kind() == NodeKind::Identifier)
    followName(question, expression);
  if (expression.kind() == NodeKind::MemberAccess)
    followMember(question, expression);
  if (expression.kind() != NodeKind::Binary)
    for (NodeId child : llvm::ArrayRef(children).take_front(takesAllChildren ? children.size() : 1))
      question.pending.push_back(expression.with(child));
}

void Rivals::followName(Question &question, NodeRef identifier) {
  const Analysis &analysis = question.link.analysis();
  Symbol symbol = identifier.tree()[identifier.node].symbol;
  if (!symbol)
    return;
  uint32_t begin = analysis.span(*identifier.declaration, identifier.node).begin;
  Span word = Span{0, static_cast<uint32_t>(analysis.spelling(symbol).size())}.shiftedBy(begin);
  SourceSpan use = question.link.map().toSource(word);
  coverWithinItem(question, use.start(), fileOf(use.file).text.slice(use.span.begin, use.span.end));
  coverAtModuleScope(question, use);

  std::optional<NodeRef> declared = declarationOf(analysis, Word{identifier, word});
  if (!declared)
    return;
  NodeId source = writtenType(*declared);
  if (!source && isVariableOrValue(declared->kind()))
    source = declared->tree().variable(declared->node).initializer;
  question.pending.push_back(declared->with(source));
}

void Rivals::followMember(Question &question, NodeRef access) {
  const Analysis &analysis = question.link.analysis();
  std::optional<NodeRef> structure = accessedStruct(analysis, access);
  NodeId name = access.tree().onlyChild(access.node);
  if (!structure || !name)
    return;
  Symbol symbol = access.tree()[name].symbol;
  coverWithinItem(question, question.link.map().toSource(nameSpan(analysis, *structure)).start(),
                  analysis.spelling(symbol));
  if (std::optional<unsigned> index =
          analysis.stores().types.findMember(structure->info().type, symbol)) {
    NodeRef member = structure->with(structure->tree().parts(structure->node)[*index]);
    question.pending.push_back(member.with(writtenType(member)));
  }
}

void Rivals::coverWithinItem(Question &question, SourceOffset inItem, llvm::StringRef name) {
  const DialectFile &file = fileOf(inItem.file);
  if (file.branches.empty() || !cover_.isComplete())
    return;
  // Finding a variant takes a step for each branch, and this is asked for each word of the root.
  const imports::Variant &root = question.link.root();
  const imports::Variant &variant =
      &file == &root.file ? root : file.variant(question.link.assignment());
  Span item = variant.itemAt(inItem.offset).extent;
  llvm::ArrayRef<imports::DeclaredWord> all = file.declarationsOf(name);
  std::vector<Demand> rivals;
  for (const auto *word =
           llvm::partition_point(all, [&](auto each) { return each.span.begin < item.begin; });
       word != all.end() && word->span.end <= item.end; ++word)
    if (word->branch != Branch::none && !word->isModuleScope)
      rivals.push_back({file.branches, word->branch});
  coverEach(question, rivals);
}

void Rivals::coverAtModuleScope(Question &question, SourceSpan use) {
  const DialectFile &file = fileOf(use.file);
  const imports::Path *written = file.pathAt(use.span.begin);
  imports::Path path =
      written != nullptr ? *written
                         : imports::Path{{file.text.slice(use.span.begin, use.span.end), use.span}};

  std::vector<Demand> rivals;
  auto addDeclarations = [&](const DialectFile &holder, llvm::StringRef name) {
    for (imports::DeclaredWord word : holder.declarationsOf(name))
      if (word.branch != Branch::none && word.isModuleScope)
        rivals.push_back({holder.branches, word.branch});
  };
  addDeclarations(file, path.front().text);
  for (const imports::Import *import : file.importsOf(path.front().text))
    if (import->branch != Branch::none)
      rivals.push_back({file.branches, import->branch});
  imports::Resolver resolver(sources_, setup_, {});
  for (const imports::Path &whole : imports::Resolver::expansions(file, path))
    for (const DialectFile *holder : resolver.declarersOf(file, whole))
      addDeclarations(*holder, whole.back().text);
  coverEach(question, rivals);
}

/// Takes each rival with as few of the others as can be, since they could hide it, and also none.
void Rivals::coverEach(Question &question, const std::vector<Demand> &rivals) {
  constexpr size_t mostKeptOut = 12;
  std::vector<std::pair<const void *, uint32_t>> key;
  key.reserve(rivals.size());
  for (const Demand &rival : rivals)
    key.emplace_back(rival.branches.data(), rival.branch);
  if (rivals.empty() || !cover_.isComplete() ||
      !covered_.emplace(question.isActive.branch, std::move(key)).second)
    return;

  const imports::Assignment &model = question.link.assignment();
  auto coverAlone = [&](std::vector<Demand> demands) {
    for (Demand other : llvm::ArrayRef(rivals).take_back(mostKeptOut)) {
      other.isActive = false;
      demands.push_back(other);
      if (!imports::satisfy(demands, model))
        demands.pop_back();
    }
    cover_.cover(demands, model);
  };
  coverAlone({question.isActive});
  for (const Demand &rival : rivals)
    if (cover_.isComplete())
      coverAlone({question.isActive, rival});
}

} // namespace wgsld
