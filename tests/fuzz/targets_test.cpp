#include "tests/fuzz/targets.h"

#include <catch2/catch.hpp>

namespace wgsld::testing {
namespace {

TEST_CASE("every fuzz target takes the inputs that once broke any of them") {
  const char *input = GENERATE("", "enable ?buffer/", "@if(A) a @if(A) a", "/*wgsl*/`#ifdef A`",
                               "Content-Length: 2\r\n\r\n{}");
  for (const FuzzTarget &target : fuzzTargets()) {
    INFO(target.name.str() << " on " << input);
    CHECK_NOTHROW(target.run(input));
  }
}

} // namespace
} // namespace wgsld::testing
