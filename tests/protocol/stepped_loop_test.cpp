#include "protocol/stepped_loop.h"
#include "tests/protocol/toy_server.h"

#include <catch2/catch.hpp>

namespace wgsld::protocol {
namespace {

/// Its steps have no time to spare, so each does the least that it may.
struct SteppedServer : ToyServer {
  SteppedServer() {
    receive(request("initialize"));
    takeCodes();
  }

  void post(const std::string &body) { loop.receive(reader.readBody(body)); }
  bool isDueAtOnce() { return loop.step() == SteppedLoop::Duration::zero(); }

  MessageReader reader;
  SteppedLoop loop{dispatcher, SteppedLoop::Duration::zero()};
};

TEST_CASE_METHOD(SteppedServer, "a cancellation between steps reaches a request that waits") {
  post(request("succeed", 1));
  post(request("succeed", 2));
  CHECK(isDueAtOnce());
  post(cancellation(2));
  CHECK(isDueAtOnce());
  CHECK(takeCodes() == std::vector{0, -32800});
}

TEST_CASE_METHOD(SteppedServer, "idle work advances in every step, and lets messages pass") {
  int piecesLeft = 1000;
  dispatcher.bindIdle([&](auto interrupted) {
    while (piecesLeft > 0 && !interrupted())
      --piecesLeft;
  });
  CHECK(isDueAtOnce());
  post(request("succeed"));
  loop.step();
  CHECK(takeCodes() == std::vector{0});
  REQUIRE(piecesLeft > 0);
  for (int before = piecesLeft; before > 0; before = piecesLeft) {
    loop.step();
    REQUIRE(piecesLeft < before);
  }
}

TEST_CASE_METHOD(SteppedServer, "quiet work comes when the delay that a step gave is over") {
  dispatcher.bindQuiet([&] { ++ticks; });
  std::this_thread::sleep_for(loop.step().value());
  ticks = 0;
  loop.step();
  CHECK(ticks == 1);
}

TEST_CASE_METHOD(SteppedServer, "all that came before exit is handled, and nothing after it") {
  post(request("succeed"));
  post(notification("exit"));
  post(request("fail"));
  CHECK(isDueAtOnce());
  CHECK(!loop.step());
  CHECK(takeCodes() == std::vector{0});
}

TEST_CASE_METHOD(SteppedServer, "a flood lasts until it has been handled") {
  ticks = 0;
  int posted = 0;
  for (; !loop.isFlooded(); ++posted)
    post(notification("tick"));
  while (loop.isFlooded())
    loop.step();
  CHECK(ticks == posted);
}

} // namespace
} // namespace wgsld::protocol
