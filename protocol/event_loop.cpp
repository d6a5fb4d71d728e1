// There are two jobs, reading messages and handling them, and one thread at a time has each. The
// one that handles owns the dispatcher and all behind it.
//
// A thread that has read a message goes on to handle it, because waking another on a cold core
// takes about as long as checking a small shader. Only if the handling lasts is a second thread
// woken to read, so that cancellations and newer edits can interrupt it. The caller's thread never
// reads, since no portable call ends a blocking read. It keeps the time.

#include "protocol/event_loop.h"

#include "protocol/cancellation.h"

#include "llvm/Support/thread.h"

#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <mutex>

namespace wgsld::protocol {
namespace {

using Clock = std::chrono::steady_clock;
using Lock = std::unique_lock<std::mutex>;

constexpr std::chrono::milliseconds longestUnread(1);
constexpr std::chrono::milliseconds quietSpell(250);
/// Of the memory in unhandled messages. Past this, a flood waits in the client instead.
constexpr size_t largestBacklog = 4 << 20;
constexpr size_t parsedOverhead = 1 << 10;
/// Some systems give a new thread too little for the deepest syntax.
constexpr std::optional<unsigned> stackSize = 16 << 20;

bool isExit(const Message &message) {
  const auto *notification = std::get_if<Notification>(&message);
  return notification && notification->method == "exit";
}

bool isAlive([[maybe_unused]] int32_t process) {
#ifdef _WIN32
  return false;
#else
  return process > 0 && (kill(process, 0) == 0 || errno == EPERM);
#endif
}

class EventLoop {
public:
  EventLoop(FrameReader::Source input, Dispatcher &dispatcher)
      : frames_(std::move(input)), dispatcher_(dispatcher) {}

  void readAndHandle() {
    Lock lock(mutex_);
    while (true) {
      mayRead_.wait(lock, [this] { return hasInputEnded_ || needsReader(); });
      if (hasInputEnded_)
        return;
      read(lock);
      handle(lock);
      if (hasInputEnded_)
        mayEnd_.notify_one();
    }
  }

  /// Returns true when all the input is handled, and false if the client has died.
  bool keepTime() {
    Lock lock(mutex_);
    while (!mayEnd_.wait_for(lock, quietSpell, [this] { return hasInputEnded_ && !isHandling_; })) {
      if (client_ != 0 && !isAlive(client_)) {
        // A handler that is blocked in a write would never return.
        if (std::exchange(isHandling_, true))
          std::_Exit(EXIT_FAILURE);
        dispatcher_.log("the client's process has ended");
        return false;
      }
      if (!std::exchange(hasReceived_, false))
        handle(lock, /*isQuiet=*/true);
      // The handler may be blocked in a write, to a client that is blocked in its own.
      mayRead_.notify_one();
    }
    mayRead_.notify_all();
    return true;
  }

  /// The handler calls this as it works.
  void keepReading() {
    if (!isReading_ && Clock::now() > lastRead_.load() + longestUnread) {
      lastRead_ = Clock::now();
      mayRead_.notify_one();
    }
  }

private:
  bool needsReader() const { return !isReading_ && backlog_ < largestBacklog; }

  /// Nothing at the end of the input.
  std::optional<Message> nextMessage(size_t &size) {
    try {
      std::optional<std::string> body = frames_.next();
      size = body ? body->size() : 0;
      return body ? std::optional(parseMessage(std::move(*body))) : std::nullopt;
    } catch (const Error &error) {
      return MalformedMessage{{}, error};
    } catch (const std::bad_alloc &) {
      return MalformedMessage{{}, Error(ErrorCode::InternalError, "out of memory")};
    }
  }

  /// Takes all the messages that have come together, so that a burst of edits is checked once.
  void read(Lock &lock) {
    isReading_ = true;
    do {
      lock.unlock();
      size_t size = 0;
      std::optional<Message> message = nextMessage(size);
      lock.lock();
      hasInputEnded_ = !message || isExit(*message);
      if (!message || hasInputEnded_)
        break;
      cancellations_.observe(*message);
      waiting_.push_back(std::move(*message));
      backlog_ += size + parsedOverhead;
      hasReceived_ = true;
    } while (frames_.hasNext());
    lastRead_ = Clock::now();
    isReading_ = false;
  }

  void handle(Lock &lock, bool isQuiet = false) {
    if (std::exchange(isHandling_, true))
      return;
    while (isQuiet || !waiting_.empty()) {
      std::vector<Message> messages = std::exchange(waiting_, {});
      backlog_ = 0;
      lock.unlock();
      for (const Message &message : messages) {
        dispatcher_.dispatch(message);
        noteClient();
      }
      if (std::exchange(isQuiet, false))
        dispatcher_.quiet();
      if (backlog_ == 0)
        dispatcher_.idle([this] {
          keepReading();
          return backlog_ > 0;
        });
      lock.lock();
    }
    isHandling_ = false;
  }

  /// The input of a dead client stays open if one of its children inherited it.
  void noteClient() {
    std::optional<int32_t> process = dispatcher_.clientProcess();
    // A client outside the server's container or machine is never visible.
    if (process && !std::exchange(isClientKnown_, true) && isAlive(*process))
      client_ = *process;
  }

  // The reader's.
  FrameReader frames_;
  CancellationTracker cancellations_;

  // The handler's.
  Dispatcher &dispatcher_;
  bool isClientKnown_ = false;

  std::mutex mutex_;
  std::condition_variable mayRead_;
  std::condition_variable mayEnd_;
  std::vector<Message> waiting_;
  bool isHandling_ = false;
  bool hasReceived_ = false;
  bool hasInputEnded_ = false;
  // The handler uses these without the lock.
  std::atomic<int32_t> client_ = 0;
  std::atomic<size_t> backlog_ = 0;
  std::atomic<bool> isReading_ = false;
  std::atomic<Clock::time_point> lastRead_;
};

} // namespace

void runEventLoop(FrameReader::Source input, Dispatcher &dispatcher) {
  auto loop = std::make_shared<EventLoop>(std::move(input), dispatcher);
  dispatcher.bindPoll([loop] { loop->keepReading(); });
  auto work = [loop] { loop->readAndHandle(); };
  llvm::thread threads[] = {llvm::thread(stackSize, work), llvm::thread(stackSize, work)};
  bool hasInputEnded = loop->keepTime();
  for (llvm::thread &thread : threads)
    hasInputEnded ? thread.join() : thread.detach();
}

} // namespace wgsld::protocol
