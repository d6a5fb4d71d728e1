// Two threads run. The reader frames and parses messages, and posts them to an io_context; the
// caller's thread runs that context and owns everything else. They share only `Mailbox` and each
// request's cancellation flag.
//
// The reader blocks, because Asio's descriptors do not exist on Windows, and elsewhere they leave
// O_NONBLOCK set on a stream that other processes share.

#include "protocol/event_loop.h"

#include "protocol/cancellation.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

namespace wgsld::protocol {
namespace {

namespace asio = boost::asio;

/// An estimate of the memory in messages that are read and not yet handled. The reader pauses
/// while it is large, so that a flood waits in the client instead.
class Backlog {
public:
  static size_t weightOf(size_t bodySize) { return bodySize + parsedOverhead; }

  bool isEmpty() const { return weight_ == 0; }
  void add(size_t weight) { weight_ += weight; }

  void remove(size_t weight) {
    std::lock_guard lock(mutex_);
    weight_ -= weight;
    if (weight_ <= resumeAt)
      drained_.notify_one();
  }

  void waitForRoom() {
    if (weight_ <= pauseAt)
      return;
    std::unique_lock lock(mutex_);
    drained_.wait(lock, [this] { return weight_ <= resumeAt; });
  }

private:
  static constexpr size_t parsedOverhead = 1 << 10;
  static constexpr size_t pauseAt = 4 << 20;
  static constexpr size_t resumeAt = pauseAt / 2;

  std::atomic<size_t> weight_ = 0;
  std::mutex mutex_;
  std::condition_variable drained_;
};

struct Mailbox {
  asio::io_context context;
  Backlog backlog;
};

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
  explicit EventLoop(Dispatcher &dispatcher) : dispatcher_(dispatcher) {}

  void run(FrameReader::Source input) {
    auto keepRunning = asio::make_work_guard(mailbox_->context);
    std::thread reader(read, FrameReader(std::move(input)), mailbox_, this);
    awaitQuiet();
    mailbox_->context.run();
    // No portable call interrupts a blocking read.
    if (inputEnded_)
      reader.join();
    else
      reader.detach();
  }

private:
  /// The reader thread. It may outlive `loop`, and so uses it only in what it posts.
  static void read(FrameReader frames, const std::shared_ptr<Mailbox> &mailbox, EventLoop *loop) {
    CancellationTracker cancellations;
    auto deliver = [&](Message message, size_t bodySize) {
      cancellations.observe(message);
      size_t weight = Backlog::weightOf(bodySize);
      mailbox->backlog.add(weight);
      asio::post(mailbox->context,
                 [loop, weight, message = std::move(message)] { loop->receive(message, weight); });
      mailbox->backlog.waitForRoom();
    };

    while (true) {
      try {
        std::optional<std::string> body = frames.next();
        if (!body)
          break;
        size_t size = body->size();
        Message message = parseMessage(std::move(*body));
        if (isExit(message))
          break;
        deliver(std::move(message), size);
      } catch (const Error &error) {
        deliver(MalformedMessage{{}, error}, 0);
      } catch (const std::bad_alloc &) {
        deliver(MalformedMessage{{}, Error(ErrorCode::InternalError, "out of memory")}, 0);
      }
    }
    asio::post(mailbox->context, [loop] { loop->endOfInput(); });
  }

  void receive(const Message &message, size_t weight) {
    dispatcher_.dispatch(message);
    startWatchingClient();
    mailbox_->backlog.remove(weight);
    hasReceived_ = true;
    idle();
  }

  void idle() {
    const Backlog &backlog = mailbox_->backlog;
    if (backlog.isEmpty())
      dispatcher_.idle([&] { return !backlog.isEmpty(); });
  }

  /// The timer runs freely, because setting it anew for each message would cost a system call.
  void awaitQuiet() {
    quietTimer_.expires_after(std::chrono::milliseconds(250));
    quietTimer_.async_wait([this](boost::system::error_code) {
      if (!std::exchange(hasReceived_, false) && mailbox_->backlog.isEmpty()) {
        dispatcher_.quiet();
        idle();
      }
      awaitQuiet();
    });
  }

  void endOfInput() {
    inputEnded_ = true;
    mailbox_->context.stop();
  }

  /// The input of a dead client stays open if one of its children inherited it.
  void startWatchingClient() {
    std::optional<int32_t> process = dispatcher_.clientProcess();
    if (!process || std::exchange(clientKnown_, true))
      return;
    // A client outside the server's container or machine is never visible.
    if (isAlive(*process))
      watchClient(*process);
  }

  void watchClient(int32_t process) {
    clientTimer_.expires_after(std::chrono::seconds(1));
    clientTimer_.async_wait([this, process](boost::system::error_code) {
      if (isAlive(process)) {
        watchClient(process);
        return;
      }
      dispatcher_.log("the client's process has ended");
      mailbox_->context.stop();
    });
  }

  Dispatcher &dispatcher_;
  std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
  asio::steady_timer clientTimer_{mailbox_->context};
  asio::steady_timer quietTimer_{mailbox_->context};
  bool hasReceived_ = false;
  bool clientKnown_ = false;
  bool inputEnded_ = false;
};

} // namespace

void runEventLoop(FrameReader::Source input, Dispatcher &dispatcher) {
  EventLoop(dispatcher).run(std::move(input));
}

} // namespace wgsld::protocol
