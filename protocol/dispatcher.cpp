#include "protocol/dispatcher.h"

#include "protocol/framing.h"

#include "llvm/Support/SaveAndRestore.h"

namespace wgsld::protocol {

void Dispatcher::dispatch(const Message &message) {
  std::visit([this](const auto &alternative) { handle(alternative); }, message);
}

void Dispatcher::idle(llvm::function_ref<bool()> interrupted) {
  if (state_ != State::Running || !idleHandler_)
    return;
  try {
    idleHandler_(interrupted);
  } catch (const std::exception &failure) {
    log(llvm::Twine("background work failed: ") + failure.what());
  }
}

void Dispatcher::log(const llvm::Twine &problem) { log_ << ("wgsld: " + problem + "\n").str(); }

void Dispatcher::handle(const Request &request) {
  llvm::SaveAndRestore current(currentRequest_, &request);
  try {
    send(resultBody(request.id, resultOf(request)));
  } catch (const Error &error) {
    send(errorBody(request.id, error));
  } catch (const std::exception &failure) {
    log(request.method + " failed: " + failure.what());
    send(errorBody(request.id, Error(ErrorCode::InternalError, failure.what())));
  }
}

std::string Dispatcher::resultOf(const Request &request) {
  bool initializes = request.method == "initialize";
  if (state_ == State::Uninitialized && !initializes)
    throw Error(ErrorCode::ServerNotInitialized, "the first request must be `initialize`");
  if (state_ == State::Running && initializes)
    throw Error(ErrorCode::InvalidRequest, "the server is already initialized");
  if (state_ == State::ShutDown)
    throw Error(ErrorCode::InvalidRequest, "the server has been shut down");

  auto handler = requestHandlers_.find(request.method);
  if (handler == requestHandlers_.end())
    throw Error(ErrorCode::MethodNotFound, "unknown method `" + request.method + "`");
  if (isCancelled())
    throw Error::cancelled();

  std::string result = handler->second(*request.params);
  state_ = request.method == "shutdown" ? State::ShutDown : State::Running;
  return result;
}

void Dispatcher::handle(const Notification &notification) {
  auto handler = notificationHandlers_.find(notification.method);
  if (state_ != State::Running || handler == notificationHandlers_.end())
    return;
  try {
    handler->second(*notification.params);
  } catch (const std::exception &failure) {
    log(notification.method + " failed: " + failure.what());
  }
}

void Dispatcher::handle(const Response & /*response*/) { log("ignored a response to no request"); }

void Dispatcher::handle(const MalformedMessage &message) {
  log(llvm::Twine("malformed message: ") + message.error.what());
  send(errorBody(message.id, message.error));
}

void Dispatcher::send(llvm::StringRef body) {
  output_ << frame(body);
  output_.flush();
}

} // namespace wgsld::protocol
