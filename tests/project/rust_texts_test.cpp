// The text of a shader is followed through Rust, and what cannot be followed is an unknown part.

#include "tests/project/wgpu.h"

namespace wgsld::testing::wgpu {
namespace {

/// `b.wgsl` is right only after `a.wgsl`, but for one name.
const std::string pieces = "--- src/a.wgsl\nconst a = 1;\n--- src/b.wgsl\nconst b = a + «bad»;\n";
const std::string first = "include_str!(\"a.wgsl\")";
const std::string second = "include_str!(\"b.wgsl\")";

void checkJoin(const std::string &text, const std::string &statements = "",
               const std::string &items = "") {
  checkProblems(program(statements + moduleOf(text), items) + pieces, "unknown-name");
}

TEST_CASE("Rust's macros and methods join shader files") {
  checkJoin("concat!(" + first + ", // First.\n \"\\n\", " + second + ",)");
  checkJoin("format!(\"{}\\n{}\", " + first + ", " + second + ")");
  checkJoin("format!(\"{1}{0}\", " + second + ", " + first + ")");
  checkJoin("format!(\"{one}{two}\", two = " + second + ")", "let one = " + first + ";");
  checkJoin("[" + first + ", " + second + "].join(\"\\n\")");
  checkJoin("vec![" + first + ", " + second + "].concat()");
  checkJoin("(" + first + ".to_string() + " + second + ")");
  checkJoin("code", "let mut code = String::from(" + first + "); code.push_str(" + second + ");");
  checkJoin("concat!(include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/src/a.wgsl\")), " +
            second + ")");
}

TEST_CASE("text comes through constants, modules and functions with one result") {
  checkJoin("wrap(" + second + ")", "",
            "const A: &str = " + first + "; fn wrap(s: &str) -> String { format!(\"{A}{s}\") }");
  checkJoin(
      "format!(\"{}{}\", HEAD, tail::Tail::text())", "",
      "mod head; mod tail; use crate::head::{inner::A as HEAD};\n"
      "--- src/head.rs\npub mod inner { pub use super::super::tail::*; }\n"
      "--- src/tail/mod.rs\npub const A: &str = include_str!(\"../a.wgsl\"); pub struct Tail;\n"
      "impl Tail { pub fn text() -> &'static str { include_str!(\"../b.wgsl\") } }");
  checkJoin("pick(Kind::Both)", "",
            "enum Kind { One, Both } fn pick(kind: Kind) -> &'static str { match kind { Kind::One "
            "=> \"\", Kind::Both => concat!(" +
                first + ", " + second + ") } }");
}

TEST_CASE("a helper that creates a module is checked for each caller, even within a macro") {
  const std::string helper =
      "fn make(device: &Device, s: &str) {" + moduleOf("format!(\"{}{s}\", " + first + ")") + "}";
  checkProblems(program("make(device, " + second + ");", helper) + pieces, "unknown-name");
  checkProblems(program("table! { A => make(device, " + second + "), }", helper) + pieces,
                "unknown-name");
}

TEST_CASE("a string is read as Rust reads it") {
  checkProblems(program(shader("const a: u32 = «1.5»;")), "type-mismatch");
  checkProblems(program(moduleOf("\"const A\\\n   B = 1;\\n\\u{63}onst c = AB + «d»;\"")),
                "unknown-name");
  checkProblems(program("const N: usize = 2 * 4;" +
                        moduleOf("format!(\"fn f() {{ let a = array<u32, {N}>()[«8»]; }}\")")),
                "index-out-of-bounds");
  checkProblems(program(moduleOf("\"fn f(v: T) { _ = v.«z»; }\".replace(\"T\", \"vec2f\")")),
                "invalid-swizzle");
}

TEST_CASE("what is not known of a Rust string hides only itself") {
  checkProblems(
      program(moduleOf("format!(\"{}\\nconst a = b; const c: u32 = «1.5»;\", given.text)")),
      "type-mismatch");
  checkProblems(program(moduleOf("format!(\"const a: f32 = {:.1};\", 1)")));
  checkProblems(
      program("let mut code = String::from(\"const a = b;\\n\"); for part in given.parts { "
              "code.push_str(part); }" +
              moduleOf("code")));
  checkProblems(program("let mut code = String::from(\"const a = b;\"); mend(&mut code);" +
                        moduleOf("code")));
  checkProblems(
      program(moduleOf("A"), "#[cfg(a)] const A: &str = \"a\"; #[cfg(b)] const A: &str = \"b\";"));
}

TEST_CASE("a Rust string that goes elsewhere is a fragment, unless it is in a test") {
  const std::string text = "r#\"@compute @workgroup_size(N) fn f() { let a: u32 = ";
  checkProblems(program("keep(" + text + "«1.5»; }\"#);"), "type-mismatch");
  checkProblems(program("", "#[test] fn fails() { keep(" + text + "1.5; }\"#); }"));
}

TEST_CASE("only wgpu's own include_wgsl! is taken to leave its file as it is") {
  const std::string call =
      "fn f(d: &Device) { d.create_shader_module(include_wgsl!(\"a.wgsl\")); }\n"
      "--- src/a.wgsl\n#ifdef A\n#endif";
  CHECK(!ProjectFixture("--- src/lib.rs\nuse wgpu::include_wgsl;" + call).problems().empty());
  checkProblems("--- src/lib.rs\nuse wgpu::Device;" + call);
}

TEST_CASE("Rust that is nested past the limit is only refused") {
  std::string nested;
  for (int line = 0; line < 400; ++line)
    nested += std::string(100, '(') + "\n";
  checkProblems(program(nested));
}

TEST_CASE("Rust that goes in circles ends") {
  checkProblems(
      program(moduleOf("f(A)") + "let n = size_of::<S>();",
              "const A: &str = B; const B: &str = A; fn f(s: &str) -> String { f(s) + f(s) } "
              "mod a { pub use super::b::*; } mod b { pub use super::a::*; } use a::*; "
              "#[repr(C)] struct S { s: [S; 2] } type T = T;"));
}

} // namespace
} // namespace wgsld::testing::wgpu
