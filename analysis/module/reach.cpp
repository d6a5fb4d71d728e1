#include "analysis/module/reach.h"

#include "analysis/base/limits.h"
#include "analysis/module/dead_code.h"

namespace wgsld {
namespace {

template <typename Neighbours>
Reach walk(llvm::ArrayRef<const Declaration *> starts, const Reach *within, Neighbours neighbours) {
  Reach reach;
  for (const Declaration *start : starts)
    reach.try_emplace(start, nullptr);
  for (size_t next = 0; next < reach.size(); ++next) {
    const Declaration *from = (reach.begin() + next)->first;
    for (const Declaration *to : neighbours(*from))
      if (within == nullptr || within->contains(to))
        reach.try_emplace(to, from);
  }
  return reach;
}

llvm::SmallVector<Declaration *> liveDependencies(const Analysis &analysis,
                                                  const Declaration &user) {
  DeadCode dead(user);
  if (dead.empty())
    return analysis.names().dependencies(user);
  const Tree &tree = user.tree;
  llvm::SmallVector<Declaration *> used;
  for (NodeId node : tree.allNodes())
    if (tree.kind(node) == NodeKind::Identifier && !user.scopes.binding(node) &&
        !dead.contains(tree.span(node)))
      if (Declaration *owner = analysis.names().owner(tree[node].symbol))
        used.push_back(owner);
  return used;
}

} // namespace

Reach reachUsed(const Analysis &analysis, llvm::ArrayRef<const Declaration *> starts,
                const Reach *within) {
  return walk(starts, within,
              [&](const Declaration &from) { return analysis.names().dependencies(from); });
}

Reach reachLive(const Analysis &analysis, llvm::ArrayRef<const Declaration *> starts,
                const Reach *within) {
  return walk(starts, within,
              [&](const Declaration &from) { return liveDependencies(analysis, from); });
}

Reach reachUsers(const Analysis &analysis, llvm::ArrayRef<const Declaration *> starts) {
  return walk(starts, nullptr, [&](const Declaration &from) {
    return analysis.names().isOwner(from) ? inTextOrder(analysis.names().users(from.name))
                                          : std::vector<const Declaration *>();
  });
}

std::vector<const Declaration *> pathTo(const Reach &reach, const Declaration &end) {
  std::vector<const Declaration *> path;
  for (const Declaration *step = &end; step != nullptr; step = reach.lookup(step))
    path.push_back(step);
  std::ranges::reverse(path);
  return path;
}

std::vector<Note> describePath(const Analysis &analysis, llvm::ArrayRef<const Declaration *> path) {
  std::vector<Note> notes;
  for (auto [user, used] : llvm::zip(path.take_front(limits::notes), path.drop_front()))
    notes.push_back({analysis.span(*user, firstUse(user->tree, user->scopes, used->name)),
                     format("`{0}` {1} `{2}` here", analysis.spelling(user->name),
                            used->kind() == NodeKind::Function ? "calls" : "uses",
                            analysis.spelling(used->name))});
  return notes;
}

std::vector<const Declaration *> entryPoints(const Analysis &analysis) {
  std::vector<const Declaration *> found;
  for (const Declaration &declaration : analysis.outline().all())
    if (declaration.checked.role.stage && analysis.names().isOwner(declaration))
      found.push_back(&declaration);
  return found;
}

std::vector<const Declaration *> entryPointsUsing(const Analysis &analysis,
                                                  const Declaration &used) {
  std::vector<const Declaration *> found;
  for (auto [user, from] : reachUsers(analysis, &used))
    if (user->checked.role.stage && analysis.names().isOwner(*user))
      found.push_back(user);
  return inTextOrder(found);
}

} // namespace wgsld
