#include "protocol/uri.h"

#include <catch2/catch.hpp>

namespace wgsld::protocol {
namespace {

TEST_CASE("each editor's escaping gives the same path") {
  const char *uri =
      GENERATE("file:///%C3%B3%20%2B%5B%40.wgsl", "file:///%c3%b3%20+%5b@.wgsl",
               "file:///ó +[@.wgsl", "FILE:/ó%20+[@.wgsl", "file://localhost/ó%20+[@.wgsl");
  CHECK(pathOfUri(uri) == "/ó +[@.wgsl");
  CHECK(documentKey(uri) == documentKey("file:///ó +[@.wgsl"));
}

TEST_CASE("Windows paths") {
  CHECK(pathOfUri("file:///C:/a.wgsl") == "c:/a.wgsl");
  CHECK(pathOfUri("file:///c%3A/a.wgsl") == "c:/a.wgsl");
  CHECK(pathOfUri("file://C:/a.wgsl") == "c:/a.wgsl");
  CHECK(pathOfUri("file://host/share/a.wgsl") == "//host/share/a.wgsl");
  CHECK(pathOfUri("file://HOST/Share/a.wgsl") == "//host/Share/a.wgsl");
  CHECK(pathOfUri("file:///C:d/a.wgsl") == "/C:d/a.wgsl");
}

TEST_CASE("a stray percent sign stands for itself") {
  CHECK(pathOfUri("file:///100%/%zz/%4") == "/100%/%zz/%4");
  CHECK(pathOfUri("file:///%2541%41") == "/%41A");
}

TEST_CASE("some URIs name no file") {
  CHECK(!pathOfUri(GENERATE("", "file:", "file:a.wgsl", "untitled:/a.wgsl", "file:///a%00.wgsl")));
}

TEST_CASE("keys tell schemes apart but not escapes") {
  CHECK(documentKey("untitled:a%20b") == documentKey("untitled:a b"));
  CHECK(documentKey("untitled:/a.wgsl") != documentKey("file:///a.wgsl"));
  CHECK(documentKey("file:///a.wgsl") != documentKey("file:///A.wgsl"));
}

} // namespace
} // namespace wgsld::protocol
