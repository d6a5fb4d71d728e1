#include "server/wasm/js_machine.h"

namespace wgsld {

using llvm::StringRef;

JsMachine::JsMachine(JsValue host) : host_(std::move(host)) {
  if (!host_["disk"].isUndefined())
    hostDisk_.emplace(host_["disk"]);
}

FileSystem &JsMachine::disk() {
  if (hostDisk_)
    return *hostDisk_;
  return memory_;
}

std::error_code JsMachine::replaceFile(StringRef path, StringRef contents) {
  if (hostDisk_)
    return hostDisk_->replace(path, contents);
  memory_.write(path, contents.str());
  return {};
}

llvm::ErrorOr<std::string> JsMachine::readStandardInput(size_t limit) {
  return textOf(host_.call<JsValue>("readStandardInput", limit));
}

void JsMachine::forEach(size_t count, llvm::function_ref<void(size_t)> body) {
  for (size_t index = 0; index < count; ++index)
    body(index);
}

void JsMachine::sleep(std::chrono::milliseconds duration) {
  host_.call<void>("sleep", static_cast<double>(duration.count()));
}

ExitStatus JsMachine::serve(const Console &console) {
  if (host_.call<bool>("isInputTerminal"))
    console.remark(waitingForEditor);
  host_.call<void>("serve");
  return ExitStatus::Success;
}

std::string JsMachine::completePath(StringRef written) {
  return host_.call<std::string>("completePath", written.str());
}

std::string JsMachine::homeFolder() { return host_["home"].as<std::string>(); }

std::string JsMachine::environmentVariable(StringRef name) {
  return host_.call<std::string>("environmentVariable", name.str());
}

} // namespace wgsld
