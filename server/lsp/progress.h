#pragma once

#include "server/lsp/session.h"

namespace wgsld {

/// Shows the progress of one job, if the client can.
class Progress {
public:
  /// Without a `token` from the client, the server asks for one.
  Progress(Session &session, std::string title, std::optional<protocol::ProgressToken> token);

  void report(size_t done, size_t total);
  void end();

private:
  /// Shared with the handler of the client's response, which may come after the end.
  struct State;

  std::shared_ptr<State> state_;
};

} // namespace wgsld
