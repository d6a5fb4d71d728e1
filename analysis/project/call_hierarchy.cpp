#include "analysis/ide/words.h"
#include "analysis/project/occurrences.h"

namespace wgsld {
namespace {

/// Gathers calls by the function at their other end, in the order in which those first come.
class CallList {
public:
  void add(Shader &shader, const Declaration &function, Span site) {
    const Analysis &analysis = shader.analysis();
    if (function.kind() != NodeKind::Function || !function.name)
      return;
    SourceSpan name = shader.map().toSource(analysis.nameSpan(function));
    if (!positions_.contains(name)) {
      auto symbol = fromView(shader, declaredSymbol(analysis, {&function, function.tree.root}));
      if (!symbol)
        return;
      positions_[name] = calls_.size();
      calls_.push_back({std::move(*symbol)});
    }
    calls_[positions_[name]].sites.push_back(site);
  }

  std::vector<Calls> finish(Project &project) && {
    for (auto &[function, sites] : calls_) {
      // The view may spell it by an alias.
      function.result.name = project.textOf({function.file, function.result.nameSpan});
      llvm::sort(sites);
      sites.erase(llvm::unique(sites), sites.end());
    }
    return std::move(calls_);
  }

private:
  std::vector<Calls> calls_;
  std::map<SourceSpan, size_t> positions_;
};

/// Where the name at an offset is declared, in each shader in which it is a function.
std::vector<std::pair<Shader *, const Declaration *>> functionsAt(Project &project,
                                                                  SourceOffset at) {
  std::vector<std::pair<Shader *, const Declaration *>> functions;
  if (std::optional<SourceSpan> name = definition(project, at); name && !name->span.empty())
    for (ViewOffset each : project.viewOffsets(name->start()))
      if (std::optional<NodeRef> declared = declarationAt(each.shader->analysis(), each.offset);
          declared && declared->kind() == NodeKind::Function)
        functions.emplace_back(each.shader, declared->declaration);
  return functions;
}

} // namespace

std::optional<InFile<DeclaredSymbol>> functionAt(Project &project, SourceOffset at) {
  CallList list;
  for (auto [shader, function] : functionsAt(project, at))
    list.add(*shader, *function, {});
  std::vector<Calls> found = std::move(list).finish(project);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front().function));
}

std::vector<Calls> incomingCalls(Project &project, SourceOffset at) {
  project.layout().finishSearch(at.file);
  std::optional<InFile<DeclaredSymbol>> callee = functionAt(project, at);
  if (!callee)
    return {};
  Occurrences found =
      findOccurrences(project, {{callee->file, callee->result.nameSpan}, callee->result.name},
                      SearchExtent::Project);
  for (SourceSpan alias : found.aliases)
    llvm::append_range(
        found.words,
        findOccurrences(project, {alias, project.textOf(alias).str()}, SearchExtent::File).words);
  std::ranges::stable_sort(found.words, {}, [&](const Reference &word) {
    return project.files().pathOf(word.place.file);
  });

  CallList list;
  for (auto [place, role] : found.words) {
    std::vector<ViewOffset> offsets = project.viewOffsets(place.start());
    if (role == Reference::Role::Declaration || offsets.empty())
      continue;
    auto [shader, offset] = offsets.front();
    const Analysis &analysis = shader->analysis();
    const Declaration &caller = analysis.outline().at(offset + 1);
    if (analysis.span(caller, caller.tree.root).touches(offset) &&
        shader->map().toSource(analysis.nameSpan(caller)).file == place.file)
      list.add(*shader, caller, place.span);
  }
  return std::move(list).finish(project);
}

std::vector<Calls> outgoingCalls(Project &project, SourceOffset at) {
  CallList list;
  for (auto [shader, caller] : functionsAt(project, at)) {
    const Analysis &analysis = shader->analysis();
    FileId file = shader->map().toSource(analysis.nameSpan(*caller)).file;
    for (const Word &word : wordsOf(analysis, *caller))
      if (std::optional<NodeRef> callee = declarationOf(analysis, word);
          callee && callee->isModuleScope() && !word.isDeclaredName())
        if (SourceSpan site = shader->map().toSource(word.span); site.file == file)
          list.add(*shader, *callee->declaration, site.span);
  }
  return std::move(list).finish(project);
}

} // namespace wgsld
