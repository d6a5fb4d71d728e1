#pragma once

#include "server/lsp/progress.h"
#include "server/workspace/symbol_index.h"

namespace wgsld {

/// Answers `workspace/symbol`. The files are read in pauses, so other requests do not wait for it.
class SymbolSearch {
public:
  explicit SymbolSearch(Session &session)
      : session_(session), index_(session.workspace, session.settings) {}

  void start(protocol::WorkspaceSymbolParams params, const protocol::Request &request);
  void work(llvm::function_ref<bool()> interrupted);

private:
  struct Search {
    protocol::Request request;
    std::string query;
    std::optional<Progress> progress;
  };

  void reportProgress();
  void answer(Search &search);

  Session &session_;
  SymbolIndex index_;
  std::deque<Search> searches_;
};

} // namespace wgsld
