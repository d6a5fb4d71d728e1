#include "protocol/framing.h"
#include "tests/protocol/streams.h"

#include <catch2/catch.hpp>

namespace wgsld::protocol {
namespace {

using Catch::Contains;
using Strings = std::vector<std::string>;
using testing::bodiesIn;
using testing::FrameReader;
using testing::sourceOf;

TEST_CASE("a frame counts bytes") { CHECK(frame("é") == "Content-Length: 2\r\n\r\né"); }

TEST_CASE("messages survive any division of the stream") {
  std::string large(200'000, 'x');
  size_t chunkSize = GENERATE(1, 7, 4096, 1 << 20);
  FrameReader reader(sourceOf(frame("{}") + frame("") + frame(large) + frame("\r\n"), chunkSize));
  CHECK(reader.next() == "{}");
  CHECK(reader.next() == "");
  CHECK(reader.next() == large);
  CHECK(reader.next() == "\r\n");
  CHECK(!reader.next());
}

TEST_CASE("a body is given as soon as its last byte has come") {
  std::string whole = frame(GENERATE("", "{}"));
  for (size_t arrived = 0; arrived <= whole.size(); ++arrived) {
    llvm::StringRef bytes = llvm::StringRef(whole).take_front(arrived);
    CHECK(FrameDecoder().next(bytes).has_value() == (arrived == whole.size()));
    CHECK(bytes.empty());
  }
}

TEST_CASE("headers are read leniently") {
  CHECK(bodiesIn("content-length:2\n\n{}") == Strings{"{}"});
  CHECK(bodiesIn("\r\n" + frame("1") + "\r\n" + frame("2")) == Strings{"1", "2"});
  CHECK(bodiesIn("Content-Length: 2\r\nContent-Type: text/x\r\n\r\n{}") == Strings{"{}"});
  CHECK(bodiesIn("Content-Type: text/x\r\nContent-Length: 2\r\n\r\n{}") == Strings{"{}"});
}

TEST_CASE("a message that is cut short is the end of input") {
  CHECK(bodiesIn("Content-Len").empty());
  CHECK(bodiesIn("Content-Length: 10\r\n\r\n{}").empty());
}

TEST_CASE("a bad header is one error, and the next message is read") {
  auto [header, complaint] = GENERATE(table<std::string, std::string>({
      {"Content-Type: text/x", "no Content-Length"},
      {"Content-Length: many", "not a number"},
      {"Content-Length: -1", "not a number"},
      {"Content-Length: 99999999999999999999999", "not a number"},
      {"Content-Length: 300000000", "limit of 128 MiB"},
  }));
  size_t chunkSize = GENERATE(5, 1 << 20);
  FrameReader reader(
      sourceOf(header + "\r\n\r\n" + std::string(100'000, 'x') + frame("{}"), chunkSize));
  CHECK_THROWS_WITH(reader.next(), Contains(complaint));
  CHECK(reader.next() == "{}");
}

TEST_CASE("too small a length harms only its own message") {
  CHECK(bodiesIn("Content-Length: 2\r\n\r\n[1,2]" + frame("{}")) == Strings{"[1", "{}"});
}

} // namespace
} // namespace wgsld::protocol
