// Reading and writing both block, because Asio's own streams do not serve standard input on Windows
// and leave it non-blocking elsewhere. So there are three threads:
//
// - The reading thread owns the input. It posts what it reads to the handling thread.
// - The handling thread owns the dispatcher and all behind it, and writes the output.
// - The caller's thread watches the client's process, whose death may find both others blocked.

#include "protocol/event_loop.h"

#include "protocol/message_reader.h"

#include "llvm/Support/thread.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace wgsld::protocol {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;

constexpr auto timeBetweenClientChecks = 250ms;
/// How long a handler may go on after the client has died.
constexpr auto gracePeriod = 1s;

/// Calls `action` after `delay`, on the thread that runs the timer's context.
void after(asio::steady_timer &timer, std::chrono::milliseconds delay,
           std::function<void()> action) {
  timer.expires_after(delay);
  timer.async_wait([action = std::move(action)](boost::system::error_code cancelled) {
    if (!cancelled)
      action();
  });
}

bool isAlive(int32_t process) {
#ifdef _WIN32
  HANDLE handle = OpenProcess(SYNCHRONIZE, /*bInheritHandle=*/FALSE, process);
  if (handle == nullptr)
    return GetLastError() == ERROR_ACCESS_DENIED;
  // A process that has ended can be opened for as long as anyone holds it.
  bool isRunning = WaitForSingleObject(handle, /*dwMilliseconds=*/0) == WAIT_TIMEOUT;
  CloseHandle(handle);
  return isRunning;
#else
  return process > 0 && (kill(process, 0) == 0 || errno == EPERM);
#endif
}

/// Notices the client's death. The end of the input does not always show it, since a child of the
/// client may have inherited the pipe.
class ClientWatch {
public:
  explicit ClientWatch(std::function<void()> onDeath) : onDeath_(std::move(onDeath)) {}

  /// Watches on the calling thread, until `stop`.
  void run() {
    auto keepRunning = asio::make_work_guard(context_);
    context_.run();
  }

  // For any thread.

  void watch(int32_t process) {
    // A client outside the server's container or machine is never visible, and so never dies.
    if (isAlive(process))
      asio::post(context_, [this, process] { check(process); });
  }

  void stop() { context_.stop(); }

private:
  void check(int32_t process) {
    if (isAlive(process)) {
      after(timer_, timeBetweenClientChecks, [this, process] { check(process); });
      return;
    }
    onDeath_();
    // A handler that is blocked in a write would never return.
    after(timer_, gracePeriod, [] { std::_Exit(EXIT_FAILURE); });
  }

  asio::io_context context_;
  asio::steady_timer timer_{context_};
  std::function<void()> onDeath_;
};

/// The size of the messages that are read but not yet taken up. Any thread may use it.
class Backlog {
public:
  bool isEmpty() const { return bytes_ == 0; }

  void add(const Burst &burst) { bytes_ += burst.bytes; }

  void remove(const Burst &burst) {
    bytes_ -= burst.bytes;
    bytes_.notify_one();
  }

  void waitForRoom() const {
    for (size_t bytes = bytes_; bytes >= largestBacklog; bytes = bytes_)
      bytes_.wait(bytes);
  }

private:
  std::atomic<size_t> bytes_ = 0;
};

class EventLoop {
public:
  explicit EventLoop(Dispatcher &dispatcher) : dispatcher_(dispatcher) {}

  /// The work of the reading thread.
  void readMessages(const ByteSource &input) {
    MessageReader reader;
    std::vector<char> buffer(64 << 10);
    for (bool hasMore = true; hasMore;) {
      backlog_.waitForRoom();
      Burst burst = reader.readStream({buffer.data(), input(buffer)});
      if (burst.messages.empty() && !burst.isLast)
        continue;
      hasMore = !burst.isLast;
      backlog_.add(burst);
      asio::post(context_, [this, burst = std::move(burst)] { handle(burst); });
    }
  }

  /// The work of the handling thread.
  void handleMessages() {
    awaitQuiet();
    context_.run();
    clientWatch_.stop();
  }

  /// The work of the caller's thread. It ends when the handling does.
  void watchClient() { clientWatch_.run(); }

  /// To be asked once the handling has ended.
  bool hasInputEnded() const { return hasInputEnded_; }

private:
  void handle(const Burst &burst) {
    backlog_.remove(burst);
    hasBeenQuiet_ = false;
    for (const Message &message : burst.messages) {
      dispatcher_.dispatch(message);
      watchClientOnceKnown();
    }
    workUntilInterrupted();
    if (burst.isLast) {
      hasInputEnded_ = true;
      context_.stop();
    }
  }

  void workUntilInterrupted() {
    if (backlog_.isEmpty())
      dispatcher_.idle([this] { return !backlog_.isEmpty(); });
  }

  void awaitQuiet() {
    hasBeenQuiet_ = true;
    after(quietTimer_, quietSpell, [this] {
      if (hasBeenQuiet_ && backlog_.isEmpty()) {
        dispatcher_.quiet();
        workUntilInterrupted();
      }
      awaitQuiet();
    });
  }

  void watchClientOnceKnown() {
    std::optional<int32_t> process = dispatcher_.clientProcess();
    if (process && !std::exchange(isClientKnown_, true))
      clientWatch_.watch(*process);
  }

  void endWithoutClient() {
    dispatcher_.log("the client's process has ended");
    context_.stop();
  }

  // Shared by the threads.
  asio::io_context context_;
  Backlog backlog_;
  ClientWatch clientWatch_{[this] { asio::post(context_, [this] { endWithoutClient(); }); }};

  // Owned by the handling thread.
  Dispatcher &dispatcher_;
  asio::steady_timer quietTimer_{context_};
  /// Whether no message has come since the timer was set.
  bool hasBeenQuiet_ = true;
  bool isClientKnown_ = false;
  bool hasInputEnded_ = false;
};

} // namespace

void runEventLoop(ByteSource input, Dispatcher &dispatcher) {
  // No portable call ends a blocking read, so the reading thread may outlive this function.
  auto loop = std::make_shared<EventLoop>(dispatcher);
  llvm::thread reading([loop, input = std::move(input)] { loop->readMessages(input); });
  llvm::thread handling(analysisStackSize, [&loop] { loop->handleMessages(); });
  loop->watchClient();

  handling.join();
  if (loop->hasInputEnded())
    reading.join();
  else
    reading.detach();
}

} // namespace wgsld::protocol
