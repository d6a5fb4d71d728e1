#pragma once

#include "protocol/stepped_loop.h"
#include "server/lsp/language_server.h"
#include "server/wasm/js_machine.h"

namespace wgsld {

/// The language server, as JavaScript drives it.
class JsServer {
public:
  /// `send` is called with the bytes of each message's body.
  JsServer(JsMachine &machine, JsValue send);

  /// Takes a piece of a stream with headers. An empty piece ends it.
  void receiveStream(const std::string &bytes) { loop_.receive(reader_.readStream(bytes)); }
  void receiveBody(std::string body) { loop_.receive(reader_.readBody(std::move(body))); }
  bool isFlooded() const { return loop_.isFlooded(); }
  /// Gives the milliseconds until the next step, or -1 once the conversation is over.
  int step();

  bool wasShutDown() const { return dispatcher_.wasShutDown(); }
  /// Zero unless the client has named one.
  int clientProcess() const { return dispatcher_.clientProcess().value_or(0); }

private:
  protocol::Dispatcher dispatcher_;
  LanguageServer server_;
  protocol::MessageReader reader_;
  protocol::SteppedLoop loop_{dispatcher_};
};

} // namespace wgsld
