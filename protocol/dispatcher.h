#pragma once

#include "protocol/decode.h"
#include "protocol/encode.h"
#include "protocol/message.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

#include <functional>
#include <type_traits>

namespace wgsld::protocol {

/// The server's end of a conversation. It enforces the life cycle, hands each message to its
/// handler as a typed value, and answers each request exactly once. It belongs to one thread.
class Dispatcher {
public:
  /// Work that can wait for a pause in the messages. It should stop when `interrupted` says so.
  using IdleHandler = std::function<void(llvm::function_ref<bool()> interrupted)>;

  /// Framed messages go to `output`, and problems to `log`.
  Dispatcher(llvm::raw_ostream &output, llvm::raw_ostream &log) : output_(output), log_(log) {}

  /// Binds a notification if `handler` returns void, and otherwise a request. The handler may
  /// throw: that fails its own message and nothing else.
  template <typename Server, typename Result, typename Params>
  void bind(llvm::StringRef method, Server *server, Result (Server::*handler)(Params)) {
    auto call = [server, handler](Json &json) {
      std::remove_cvref_t<Params> params;
      decode(json, params);
      return (server->*handler)(std::move(params));
    };
    if constexpr (std::is_void_v<Result>)
      notificationHandlers_[method] = call;
    else
      requestHandlers_[method] = [call](Json &json) { return encode(call(json)); };
  }

  void bindIdle(IdleHandler handler) { idleHandler_ = std::move(handler); }

  // For handlers.

  template <typename Params>
  void notify(llvm::StringRef method, const Params &params) {
    send(notificationBody(method, encode(params)));
  }

  /// Whether the client has cancelled the request that is being handled.
  bool isCancelled() const { return currentRequest_ && *currentRequest_->cancelled; }

  void setClientProcess(std::optional<int32_t> id) { clientProcess_ = id; }

  // For the event loop.

  void dispatch(const Message &message);
  void idle(llvm::function_ref<bool()> interrupted);
  void log(const llvm::Twine &problem);

  std::optional<int32_t> clientProcess() const { return clientProcess_; }
  bool wasShutDown() const { return state_ == State::ShutDown; }

private:
  enum class State : uint8_t { Uninitialized, Running, ShutDown };

  void handle(const Request &request);
  void handle(const Notification &notification);
  void handle(const Response &response);
  void handle(const MalformedMessage &message);

  std::string resultOf(const Request &request);
  void send(llvm::StringRef body);

  llvm::raw_ostream &output_;
  llvm::raw_ostream &log_;
  llvm::StringMap<std::function<std::string(Json &)>> requestHandlers_;
  llvm::StringMap<std::function<void(Json &)>> notificationHandlers_;
  IdleHandler idleHandler_;

  State state_ = State::Uninitialized;
  const Request *currentRequest_ = nullptr;
  std::optional<int32_t> clientProcess_;
};

} // namespace wgsld::protocol
