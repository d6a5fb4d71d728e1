#include "protocol/line_index.h"

#include <catch2/catch.hpp>

#include <random>

namespace wgsld::protocol {
namespace {

using enum PositionEncoding;

TEST_CASE("lines end in LF, CR and CRLF only") {
  std::string text = "a\nb\rc\r\nd\v\f\u0085\u2028\u2029e";
  LineIndex index(text, Utf32);
  CHECK(index.positionOf(text, text.find('b')) == Position{1, 0});
  CHECK(index.positionOf(text, text.find('c')) == Position{2, 0});
  CHECK(index.positionOf(text, text.find('e')) == Position{3, 6});
  CHECK(index.line(text, 2).str() == "c");
}

TEST_CASE("characters count in the agreed unit") {
  auto [encoding, character] =
      GENERATE(table<PositionEncoding, uint32_t>({{Utf8, 10}, {Utf16, 5}, {Utf32, 4}}));
  std::string text = "\naé€😀x";
  LineIndex index(text, encoding);
  CHECK(index.positionOf(text, text.find('x')) == Position{1, character});
  CHECK(index.offsetOf(text, {1, character}) == text.find('x'));
  CHECK(index.positionOf(text, text.find('a') + 1) == Position{1, 1});
}

TEST_CASE("a place that does not exist moves back to one that does") {
  std::string text = "😀\r\nb";
  LineIndex index(text, Utf16);
  CHECK(index.offsetOf(text, {0, 1}) == 0);
  CHECK(index.offsetOf(text, {0, UINT32_MAX}) == text.find('\r'));
  CHECK(index.offsetOf(text, {UINT32_MAX, 0}) == text.size());
  CHECK(index.positionOf(text, text.find('\n')) == Position{0, 2});
  CHECK(index.positionOf(text, 100) == Position{1, 1});
  CHECK(LineIndex(text, Utf8).offsetOf(text, {0, 3}) == 0);
}

TEST_CASE("an edited index equals a fresh one") {
  std::mt19937 random(GENERATE(range(0, 5)));
  auto below = [&](size_t limit) { return static_cast<uint32_t>(random() % limit); };
  std::string text;
  LineIndex index(text, Utf16);
  for (int round = 0; round < 400; ++round) {
    uint32_t offset = below(text.size() + 1);
    uint32_t removed = std::min<uint32_t>(below(5), text.size() - offset);
    std::string inserted;
    for (uint32_t count = below(4); count > 0; --count)
      inserted += "\r\nx"[below(3)];
    text.replace(offset, removed, inserted);
    index.edit(text, offset, removed, inserted.size());

    for (uint32_t at = 0; at <= text.size(); ++at)
      REQUIRE(index.positionOf(text, at) == LineIndex(text, Utf16).positionOf(text, at));
  }
}

} // namespace
} // namespace wgsld::protocol
