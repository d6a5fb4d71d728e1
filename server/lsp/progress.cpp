#include "server/lsp/progress.h"

#include "analysis/base/wording.h"

namespace wgsld {

struct Progress::State {
  using Kind = protocol::ProgressParams::Kind;

  void send(Kind kind, const std::string &message = "") const {
    dispatcher.notify("$/progress",
                      protocol::ProgressParams{token, kind, kind == Kind::Begin ? title : "",
                                               message, percentage});
  }

  void begin() {
    hasBegun = true;
    send(Kind::Begin);
    if (hasEnded)
      send(Kind::End);
  }

  protocol::Dispatcher &dispatcher;
  std::string title;
  protocol::ProgressToken token;
  uint32_t percentage = 0;
  bool hasBegun = false;
  bool hasEnded = false;
};

Progress::Progress(Session &session, std::string title,
                   std::optional<protocol::ProgressToken> token)
    : state_(std::make_shared<State>(State{session.dispatcher, std::move(title)})) {
  if (token) {
    state_->token = std::move(*token);
    state_->begin();
  } else if (session.client.showsProgress) {
    state_->token = {format(R"("wgsld/{0}")", ++session.idsGiven)};
    session.dispatcher.ask("window/workDoneProgress/create", state_->token,
                           [state = state_](protocol::NoParams) { state->begin(); });
  }
}

void Progress::report(size_t done, size_t total) {
  uint32_t percentage = total == 0 ? 0 : done * 100 / total;
  if (std::exchange(state_->percentage, percentage) != percentage && state_->hasBegun)
    state_->send(State::Kind::Report, format("{0} of {1}", done, total));
}

void Progress::end() {
  state_->hasEnded = true;
  if (state_->hasBegun)
    state_->send(State::Kind::End);
}

} // namespace wgsld
