#include "protocol/cancellation.h"
#include "protocol/dispatcher.h"
#include "protocol/event_loop.h"
#include "tests/protocol/streams.h"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include <thread>

namespace wgsld::protocol {
namespace {

using Catch::Contains;

std::string request(const std::string &method, int id = 0) {
  return Json{{"jsonrpc", "2.0"}, {"id", id}, {"method", method}}.dump();
}

std::string notification(const std::string &method, const Json &params = nullptr) {
  return Json{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}.dump();
}

std::string cancellation(int id) { return notification("$/cancelRequest", {{"id", id}}); }

/// A server whose methods do nothing but succeed, fail, count or wait.
struct ToyServer {
  std::string output;
  std::string log;
  llvm::raw_string_ostream outputStream{output};
  llvm::raw_string_ostream logStream{log};
  Dispatcher dispatcher{outputStream, logStream};
  int ticks = 0;
  std::atomic<bool> isWaiting = false;

  ToyServer() {
    dispatcher.bind("initialize", this, &ToyServer::succeed);
    dispatcher.bind("shutdown", this, &ToyServer::succeed);
    dispatcher.bind("succeed", this, &ToyServer::succeed);
    dispatcher.bind("fail", this, &ToyServer::fail);
    dispatcher.bind("wait", this, &ToyServer::wait);
    dispatcher.bind("tick", this, &ToyServer::tick);
    dispatcher.bind("tickDocument", this, &ToyServer::tickDocument);
  }

  std::nullptr_t succeed(NoParams) {
    ++ticks;
    return nullptr;
  }
  std::nullptr_t fail(NoParams) {
    ++ticks;
    throw std::logic_error("broken");
  }
  std::nullptr_t wait(NoParams) {
    isWaiting = true;
    while (!dispatcher.isCancelled())
      std::this_thread::yield();
    throw Error::cancelled();
  }
  void tick(NoParams) { ++ticks; }
  void tickDocument(const DocumentParams &) { ++ticks; }

  void receive(const std::string &body) { dispatcher.dispatch(parseMessage(body)); }

  /// The error code of each response since the last call; 0 for a result.
  std::vector<int> takeCodes() {
    std::vector<int> codes;
    for (const std::string &body : testing::bodiesIn(std::exchange(output, {})))
      codes.push_back(Json::parse(body).value("/error/code"_json_pointer, 0));
    return codes;
  }
};

TEST_CASE_METHOD(ToyServer, "requests are refused outside the life cycle") {
  for (const char *method :
       {"succeed", "shutdown", "initialize", "initialize", "succeed", "shutdown", "succeed"})
    receive(request(method));
  CHECK(takeCodes() == std::vector{-32002, -32002, 0, -32600, 0, 0, -32600});
  CHECK(dispatcher.wasShutDown());
}

TEST_CASE_METHOD(ToyServer, "notifications are dropped outside the life cycle") {
  receive(notification("tick"));
  CHECK(ticks == 0);
  receive(request("initialize"));
  receive(notification("tick"));
  receive(request("shutdown"));
  receive(notification("tick"));
  CHECK(ticks == 3);
}

TEST_CASE_METHOD(ToyServer, "only an unknown request is answered") {
  receive(request("initialize"));
  receive(notification("$/unknown"));
  receive(R"({"jsonrpc":"2.0","id":1,"result":null})");
  receive(request("$/unknown"));
  receive(request("tick"));
  CHECK(takeCodes() == std::vector{0, -32601, -32601});
}

TEST_CASE_METHOD(ToyServer, "a failure harms only its own message") {
  dispatcher.bindIdle([](auto) { throw std::logic_error("tired"); });
  receive(request("initialize"));
  receive(request("fail"));
  receive(notification("tickDocument"));
  dispatcher.idle([] { return false; });
  receive(request("succeed"));
  CHECK(takeCodes() == std::vector{0, -32603, 0});
  CHECK_THAT(log, Contains("fail failed: broken") && Contains("`params` must be an object") &&
                      Contains("tired"));
}

TEST_CASE_METHOD(ToyServer, "a request that is cancelled in the queue does not run") {
  CancellationTracker tracker;
  std::vector<Message> queue;
  for (const std::string &body :
       {request("initialize"), request("fail", 1), request("succeed", 2), cancellation(1),
        cancellation(99), notification("$/cancelRequest")})
    tracker.observe(queue.emplace_back(parseMessage(body)));
  for (const Message &message : queue)
    dispatcher.dispatch(message);
  CHECK(takeCodes() == std::vector{0, -32800, 0});
  CHECK(ticks == 2);
}

TEST_CASE_METHOD(ToyServer, "a cancellation reaches a request that is running") {
  auto first = testing::sourceOf(frame(request("initialize")) + frame(request("wait", 1)));
  auto second = testing::sourceOf(frame(cancellation(1)));
  runEventLoop(
      [&](llvm::MutableArrayRef<char> buffer) {
        if (size_t count = first(buffer))
          return count;
        while (!isWaiting)
          std::this_thread::yield();
        return second(buffer);
      },
      dispatcher);
  CHECK(takeCodes() == std::vector{0, -32800});
}

TEST_CASE_METHOD(ToyServer, "the loop goes on after malformed messages, and stops at exit") {
  runEventLoop(testing::sourceOf("Content-Length: x\r\n\r\n" + frame("{") +
                                 frame(request("initialize")) + frame(notification("exit")) +
                                 frame(request("succeed"))),
               dispatcher);
  CHECK(takeCodes() == std::vector{-32700, -32700, 0});
}

TEST_CASE_METHOD(ToyServer, "a flood is handled in full, and idle work follows it") {
  constexpr int flood = 50'000;
  std::string input = frame(request("initialize"));
  std::string tickFrame = frame(notification("tick"));
  for (int count = 0; count < flood; ++count)
    input += tickFrame;
  int ticksAtLastIdle = 0;
  dispatcher.bindIdle([&](auto) { ticksAtLastIdle = ticks; });
  runEventLoop(testing::sourceOf(input), dispatcher);
  CHECK(ticksAtLastIdle == flood + 1);
}

} // namespace
} // namespace wgsld::protocol
