#include "tests/end_to_end/process.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <catch2/catch.hpp>

#include <csignal>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace wgsld::testing {
namespace {

/// Only turns a hang into a failure; no test comes near it.
constexpr int patienceInMilliseconds = 120'000;

struct Pipe {
  int readEnd;
  int writeEnd;
};

Pipe makePipe() {
  int ends[2];
  REQUIRE(pipe(ends) == 0);
  for (int end : ends)
    fcntl(end, F_SETFD, FD_CLOEXEC);
  return {ends[0], ends[1]};
}

} // namespace

Process::Process(std::vector<std::string> command) {
  llvm::SmallString<64> errorFile;
  REQUIRE(!llvm::sys::fs::createTemporaryFile("wgsld-test", "log", errorFile));
  errorFile_ = errorFile.str();
  Pipe input = makePipe();
  Pipe output = makePipe();
  input_ = input.writeEnd;
  output_ = output.readEnd;

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.readEnd, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.writeEnd, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errorFile_.c_str(), O_WRONLY, 0);

  std::vector<char *> words;
  words.reserve(command.size() + 1);
  for (std::string &word : command)
    words.push_back(word.data());
  words.push_back(nullptr);
  int error = posix_spawnp(&id_, words.front(), &actions, nullptr, words.data(), environ);

  posix_spawn_file_actions_destroy(&actions);
  close(input.readEnd);
  close(output.writeEnd);
  REQUIRE(error == 0);
}

Process::~Process() {
  if (id_ != 0) {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  closeInput();
  close(output_);
  unlink(errorFile_.c_str());
}

void Process::write(llvm::StringRef bytes) const {
  // If the child has died, the test should fail rather than die too.
  auto previous = std::signal(SIGPIPE, SIG_IGN);
  ssize_t written = ::write(input_, bytes.data(), bytes.size());
  std::signal(SIGPIPE, previous);
  REQUIRE(std::cmp_equal(written, bytes.size()));
}

void Process::closeInput() {
  if (input_ >= 0)
    close(std::exchange(input_, -1));
}

size_t Process::read(llvm::MutableArrayRef<char> buffer) const {
  pollfd readable{.fd = output_, .events = POLLIN};
  REQUIRE(poll(&readable, 1, patienceInMilliseconds) == 1);
  ssize_t count = ::read(output_, buffer.data(), buffer.size());
  REQUIRE(count >= 0);
  return count;
}

Process::Outcome Process::finish() {
  Outcome outcome;
  char buffer[4096];
  while (size_t count = read(buffer))
    outcome.out.append(buffer, count);

  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  auto errors = llvm::MemoryBuffer::getFile(errorFile_);
  REQUIRE(errors);
  outcome.err = (*errors)->getBuffer();
  return outcome;
}

} // namespace wgsld::testing
