#include "analysis/module/dead_code.h"

namespace wgsld {

DeadCode::DeadCode(const Declaration &declaration) {
  std::vector<NodeId> nodes = declaration.flow.unreachable;
  llvm::append_range(nodes, declaration.checked.skippedOperands);
  // Postorder backwards meets each node before those within it.
  llvm::sort(nodes, std::greater());
  for (NodeId node : nodes)
    if (Span span = declaration.tree.span(node); empty() || !outermost_.back().contains(span))
      outermost_.push_back(span);
  std::ranges::reverse(outermost_);
}

bool DeadCode::contains(Span span) const {
  auto holder = std::ranges::lower_bound(outermost_, span.end, {}, &Span::end);
  return holder != outermost_.end() && holder->contains(span);
}

} // namespace wgsld
