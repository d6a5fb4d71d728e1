// All that the WebAssembly module offers. server/npm/src/core.ts gives the same as types.

#include "server/commands/run.h"
#include "server/wasm/js_server.h"

#include <emscripten/bind.h>

namespace wgsld {
namespace {

int runWords(JsMachine &machine, const JsValue &list) {
  std::vector<std::string> words = emscripten::vecFromJSArray<std::string>(list);
  return static_cast<int>(
      run(std::vector<llvm::StringRef>(words.begin(), words.end()), machine.console(), machine));
}

void writeToMemory(JsMachine &machine, const std::string &path, std::string bytes) {
  machine.memory().write(machine.absolutePath(path), std::move(bytes));
}

/// Undefined if there is no such file.
JsValue readFromMemory(JsMachine &machine, const std::string &path) {
  llvm::ErrorOr<std::string> bytes = machine.memory().read(machine.absolutePath(path), INT32_MAX);
  return bytes ? bytesOf(*bytes).call<JsValue>("slice") : JsValue::undefined();
}

void removeFromMemory(JsMachine &machine, const std::string &path) {
  machine.memory().remove(machine.absolutePath(path));
}

} // namespace

EMSCRIPTEN_BINDINGS(wgsld) {
  emscripten::class_<JsMachine>("Machine")
      .constructor<JsValue>()
      .function("run", &runWords)
      .function("write", &writeToMemory)
      .function("read", &readFromMemory)
      .function("remove", &removeFromMemory);
  emscripten::class_<JsServer>("Server")
      .constructor<JsMachine &, JsValue>()
      .function("receiveStream", &JsServer::receiveStream)
      .function("receiveBody", &JsServer::receiveBody)
      .function("isFlooded", &JsServer::isFlooded)
      .function("step", &JsServer::step)
      .function("wasShutDown", &JsServer::wasShutDown)
      .function("clientProcess", &JsServer::clientProcess);
}

} // namespace wgsld
