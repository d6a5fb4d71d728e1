#include "server/wasm/js_server.h"

namespace wgsld {

JsServer::JsServer(JsMachine &machine, JsValue send)
    : dispatcher_([send = std::move(send)](llvm::StringRef body) { send(bytesOf(body)); },
                  machine.console().err),
      server_(dispatcher_, machine.disk(), machine.userFolders()) {}

int JsServer::step() {
  std::optional<protocol::SteppedLoop::Duration> delay = loop_.step();
  return delay ? static_cast<int>(delay->count()) : -1;
}

} // namespace wgsld
