#pragma once

#include "protocol/decode.h"
#include "protocol/encode.h"
#include "protocol/message.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <functional>
#include <type_traits>

namespace wgsld::protocol {

/// Longer than a typist pauses between keys.
constexpr std::chrono::milliseconds quietSpell(250);

/// The server's end of a conversation. It enforces the life cycle, hands each message to its
/// handler as a typed value, and answers each request exactly once.
///
/// It has no threads, clock or framing. A transport calls it, always from the same thread.
class Dispatcher {
public:
  /// Work that can wait for a pause in the messages. It should stop when `interrupted` says so.
  using IdleHandler = std::function<void(llvm::function_ref<bool()> interrupted)>;

  /// The body of each message for the client goes to `send`, and problems go to `log`.
  Dispatcher(std::function<void(llvm::StringRef body)> send, llvm::raw_ostream &log)
      : send_(std::move(send)), log_(log) {}

  /// Binds a notification if `handler` returns void, and otherwise a request. The handler may
  /// throw: that fails its own message and nothing else.
  template <typename Server, typename Result, typename Params>
  void bind(llvm::StringRef method, Server *server, Result (Server::*handler)(Params)) {
    bindCall<Result, Params>(method, std::bind_front(handler, server));
  }

  template <typename Server, typename Result, typename Params>
  void bind(llvm::StringRef method, Server *server, Result (*handler)(Server &, Params)) {
    bindCall<Result, Params>(method, std::bind_front(handler, std::ref(*server)));
  }

  /// Binds a request that other messages may overtake. Unless `handler` throws, it must see to it
  /// that `reply` is called for the request.
  template <typename Server, typename Params>
  void bindDeferred(llvm::StringRef method, Server *server,
                    void (Server::*handler)(Params, const Request &)) {
    requestHandlers_[method] = [server, handler](const Request &request) {
      (server->*handler)(decoded<Params>(*request.params), request);
      return std::nullopt;
    };
  }

  void bindIdle(IdleHandler handler) { idleHandler_ = std::move(handler); }
  /// For work that cannot be interrupted, or that polls. It is done at intervals, once messages
  /// have stopped coming for longer than a typist pauses between keys.
  void bindQuiet(std::function<void()> handler) { quietHandler_ = std::move(handler); }

  // For handlers.

  template <typename Params>
  void notify(llvm::StringRef method, const Params &params) {
    send_(notificationBody(method, encoderOf(params)));
  }

  /// Sends a request. If the client answers without an error, `then` is given the result.
  template <typename Result = NoParams, typename Params>
  void ask(
      llvm::StringRef method, const Params &params,
      std::type_identity_t<std::function<void(Result)>> then = [](Result) {}) {
    sendRequest(method, encoderOf(params),
                [then = std::move(then)](Json &json) { then(decoded<Result>(json)); });
  }

  /// Answers a deferred request with what `compute` returns or throws.
  template <typename Compute>
  void reply(const Request &request, Compute compute) {
    answer(request, [&] {
      if (isCancelled())
        throw Error::cancelled();
      return resultBody(request.id, encoderOf(compute()));
    });
  }

  /// Whether the client has cancelled the request that is being handled.
  bool isCancelled() const;

  void setClientProcess(std::optional<int32_t> id) { clientProcess_ = id; }

  // For the transport.

  /// Handles one message. `exit` and `$/cancelRequest` do nothing here: the transport acts on them
  /// as they arrive, the second with a `CancellationTracker`.
  void dispatch(const Message &message);
  /// To be called whenever no message is waiting, and after `quiet`. It returns when no work is
  /// left, or soon after `interrupted` says so.
  void idle(llvm::function_ref<bool()> interrupted);
  /// To be called after each `quietSpell` in which no message has come.
  void quiet();
  void log(const llvm::Twine &problem);

  std::optional<int32_t> clientProcess() const { return clientProcess_; }
  bool wasShutDown() const { return state_ == State::ShutDown; }

private:
  enum class State : uint8_t { Uninitialized, Running, ShutDown };
  /// Missing if the request is deferred.
  using ResponseBody = std::optional<std::string>;

  template <typename Params>
  static auto decoded(Json &json) {
    std::remove_cvref_t<Params> params;
    decode(json, params);
    return params;
  }

  template <typename Value>
  static auto encoderOf(const Value &value) {
    return [&value](Json &json) { encode(json, value); };
  }

  template <typename Result, typename Params, typename Call>
  void bindCall(llvm::StringRef method, Call call) {
    if constexpr (std::is_void_v<Result>)
      notificationHandlers_[method] = [call](Json &json) { call(decoded<Params>(json)); };
    else
      requestHandlers_[method] = [call](const Request &request) {
        return resultBody(request.id, encoderOf(call(decoded<Params>(*request.params))));
      };
  }

  void handle(const Request &request);
  void handle(const Notification &notification);
  void handle(const Response &response);
  void handle(const MalformedMessage &message);

  void answer(const Request &request, llvm::function_ref<ResponseBody()> compute);
  ResponseBody responseTo(const Request &request);

  void attempt(llvm::StringRef what, llvm::function_ref<void()> work);
  void sendRequest(llvm::StringRef method, Encoder params, std::function<void(Json &)> then);

  std::function<void(llvm::StringRef body)> send_;
  llvm::raw_ostream &log_;
  llvm::StringMap<std::function<ResponseBody(const Request &)>> requestHandlers_;
  llvm::StringMap<std::function<void(Json &)>> notificationHandlers_;
  /// By the id of the server's request.
  llvm::StringMap<std::function<void(Json &)>> responseHandlers_;
  IdleHandler idleHandler_;
  std::function<void()> quietHandler_;

  State state_ = State::Uninitialized;
  uint64_t requestsSent_ = 0;
  const Request *currentRequest_ = nullptr;
  std::optional<int32_t> clientProcess_;
};

} // namespace wgsld::protocol
