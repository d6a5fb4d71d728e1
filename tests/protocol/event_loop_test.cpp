#include "protocol/event_loop.h"
#include "tests/protocol/streams.h"
#include "tests/protocol/toy_server.h"

#include <catch2/catch.hpp>

namespace wgsld::protocol {
namespace {

/// Yields `first`, and holds `second` back until `isReady` is set.
ByteSource inTwoParts(std::string first, const std::atomic<bool> &isReady, std::string second) {
  return [first = testing::sourceOf(std::move(first)), &isReady,
          second = testing::sourceOf(std::move(second))](llvm::MutableArrayRef<char> buffer) {
    if (size_t count = first(buffer))
      return count;
    while (!isReady)
      std::this_thread::yield();
    return second(buffer);
  };
}

std::string repeated(const std::string &text, int times) {
  std::string result;
  for (int count = 0; count < times; ++count)
    result += text;
  return result;
}

const std::string initializeFrame = frame(request("initialize"));
const std::string tickFrame = frame(notification("tick"));

TEST_CASE_METHOD(ToyServer, "a cancellation reaches a request that is running") {
  runEventLoop(
      inTwoParts(initializeFrame + frame(request("wait", 1)), isWaiting, frame(cancellation(1))),
      dispatcher);
  CHECK(takeCodes() == std::vector{0, -32800});
}

TEST_CASE_METHOD(ToyServer, "the loop goes on after malformed messages, and stops at exit") {
  runEventLoop(testing::sourceOf("Content-Length: x\r\n\r\n" + frame("{") + initializeFrame +
                                 frame(notification("exit")) + frame(request("succeed"))),
               dispatcher);
  CHECK(takeCodes() == std::vector{-32700, -32700, 0});
}

TEST_CASE_METHOD(ToyServer, "no idle work comes within a burst") {
  std::vector<int> ticksAtIdle;
  dispatcher.bindIdle([&](auto) { ticksAtIdle.push_back(ticks); });
  runEventLoop(
      testing::sourceOf(initializeFrame + repeated(tickFrame, 100) + frame(notification("exit"))),
      dispatcher);
  CHECK(ticksAtIdle == std::vector{101});
}

TEST_CASE_METHOD(ToyServer, "a new message interrupts idle work") {
  dispatcher.bindIdle([&](auto interrupted) {
    if (isWaiting.exchange(true))
      return;
    while (!interrupted())
      std::this_thread::yield();
  });
  runEventLoop(inTwoParts(initializeFrame, isWaiting, frame(request("succeed"))), dispatcher);
  CHECK(takeCodes() == std::vector{0, 0});
}

TEST_CASE_METHOD(ToyServer, "quiet work recurs while no messages come, and idle work follows it") {
  std::string work;
  std::atomic<bool> hasRecurred = false;
  dispatcher.bindIdle([&](auto) { work += "idle "; });
  dispatcher.bindQuiet([&] {
    hasRecurred = work.find("quiet") != std::string::npos;
    work += "quiet ";
  });
  runEventLoop(inTwoParts(initializeFrame, hasRecurred, ""), dispatcher);
  CHECK_THAT(work, Catch::StartsWith("idle quiet idle quiet "));
}

TEST_CASE_METHOD(ToyServer, "a flood is read only a little ahead, and handled in full") {
  constexpr int flood = 50'000;
  ByteSource input = testing::sourceOf(initializeFrame + repeated(tickFrame, flood));
  size_t bytesRead = 0;
  int mostUnhandled = 0;
  int ticksAtLastIdle = 0;
  dispatcher.bindIdle([&](auto) { ticksAtLastIdle = ticks; });
  runEventLoop(
      [&](llvm::MutableArrayRef<char> buffer) {
        mostUnhandled =
            std::max(mostUnhandled, static_cast<int>(bytesRead / tickFrame.size()) - ticks);
        size_t count = input(buffer);
        bytesRead += count;
        return count;
      },
      dispatcher);
  CHECK(mostUnhandled < flood / 5);
  CHECK(ticksAtLastIdle == flood + 1);
}

} // namespace
} // namespace wgsld::protocol
