#include "server/lsp/hover_markup.h"

#include <catch2/catch.hpp>

namespace wgsld {
namespace {

std::string markdown(const Hover &hover) {
  return renderHover(hover, protocol::MarkupKind::Markdown);
}

TEST_CASE("a hover shows its parts in order") {
  Hover hover{.declaration = "struct S",
              .facts = {"Size 4.", "Used by `main`."},
              .layout = "0  a\n",
              .comment = "A *thing*."};
  CHECK(markdown(hover) == "```wgsl\nstruct S\n```\n\nA \\*thing\\*.\n\nSize 4.\n\n"
                           "Used by `main`.\n\n```text\n0  a\n```");
  CHECK(renderHover(hover, protocol::MarkupKind::PlainText) ==
        "struct S\n\nA *thing*.\n\nSize 4.\n\nUsed by `main`.\n\n0  a");
}

TEST_CASE("a comment stays text") {
  auto [comment, escaped] = GENERATE(table<std::string, std::string>({
      {"![a](b) <i> &lt; `c` \\", R"(!\[a\](b) \<i> \&lt; \`c\` \\)"},
      {"snake_case _stress_", R"(snake_case \_stress\_)"},
      {"# a\n- b\r> c\r\n===", "\\# a  \n\\- b  \n\\> c  \n\\==="},
      {"1. a\n2) b\n3.5 - c", "1\\. a  \n2\\) b  \n3.5 - c"},
      {"a\n\n \tb", "a  \n  \n\u00A0\u00A0b"},
  }));
  CHECK(markdown({.comment = comment}) == escaped);
}

TEST_CASE("only backticks mean anything in a fact") {
  CHECK(markdown({.facts = {"`vec3<f32>` * <b> `"}}) == R"(`vec3<f32>` \* \<b> \`)");
}

TEST_CASE("code cannot close its own fence") {
  CHECK(markdown({.declaration = "/*\n```\n*/"}) == "````wgsl\n/*\n```\n*/\n````");
}

} // namespace
} // namespace wgsld
