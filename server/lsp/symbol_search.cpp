#include "server/lsp/symbol_search.h"

#include "server/lsp/features.h"

namespace wgsld {
namespace {

constexpr const char *progressTitle = "Indexing shaders";

} // namespace

void SymbolSearch::start(protocol::WorkspaceSymbolParams params, const protocol::Request &request) {
  index_.refresh();
  searches_.push_back({request, std::move(params.query)});
  if (params.workDoneToken)
    searches_.back().progress.emplace(session_, progressTitle, params.workDoneToken);
}

void SymbolSearch::work(llvm::function_ref<bool()> interrupted) {
  while (!searches_.empty() && !interrupted()) {
    if (!index_.isCurrent() && !*searches_.front().request.cancelled) {
      index_.step();
      reportProgress();
      continue;
    }
    Search search = std::move(searches_.front());
    searches_.pop_front();
    answer(search);
  }
}

void SymbolSearch::reportProgress() {
  // With fewer, it would be over before the user could read it.
  constexpr size_t manyFiles = 20;
  std::optional<Progress> &progress = searches_.front().progress;
  if (!progress && index_.filesToRead() >= manyFiles)
    progress.emplace(session_, progressTitle, std::nullopt);
  if (progress)
    progress->report(index_.filesRead(), index_.filesToRead());
}

void SymbolSearch::answer(Search &search) {
  if (search.progress)
    search.progress->end();
  session_.dispatcher.reply(search.request, [&] {
    std::vector<protocol::SymbolInformation> found;
    for (const auto &[name, kind, location, container] : index_.search(search.query))
      found.push_back({name, lsp::symbolKindOf(kind, session_.client.acceptsAnyWorkspaceSymbolKind),
                       location, container});
    return found;
  });
}

} // namespace wgsld
