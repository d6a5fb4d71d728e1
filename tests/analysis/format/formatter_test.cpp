#include "analysis/format/formatter.h"
#include "tests/analysis/marked_text.h"

#include <catch2/catch.hpp>

namespace wgsld {
namespace {

const FormatOptions narrow{.lineWidth = 40};

/// Formats the marked span, or else everything. A line break that begins a text is not part of it.
void check(llvm::StringRef before, llvm::StringRef after, const FormatOptions &options = narrow) {
  before.consume_front("\n");
  after.consume_front("\n");
  MarkedText input(before);
  std::optional<Span> within;
  if (!input.spans.empty())
    within = input.spans.front();
  CHECK(applyEdits(input.text, formatText(input.text, options, within)) == after.str());
  if (!within)
    CHECK(formatText(after, options).empty());
}

void checkUnchanged(llvm::StringRef text) { check(text, text); }

/// Also checks that the layout does not depend on the author's line breaks.
void checkRebuilt(llvm::StringRef text) {
  std::string oneLine = text.str();
  std::ranges::replace(oneLine, '\n', ' ');
  check(oneLine, text);
}

TEST_CASE("declarations are spaced") {
  check("enable  f16 ,subgroups, ;diagnostic (off,a . b);alias A=array < vec2 < f32 > ,4, >;"
        "@ group (0)\n@binding(1)\nvar < uniform >u : A;const_assert(1<2);struct S{@size(16)a:f32};"
        "@vertex fn f(a:f32,)->@location(0)f32{}",
        R"(
enable f16, subgroups;
diagnostic(off, a.b);
alias A = array<vec2<f32>, 4>;
@group(0) @binding(1) var<uniform> u: A;
const_assert (1 < 2);
struct S {
  @size(16) a: f32,
};
@vertex
fn f(a: f32) -> @location(0) f32 {}
)");
}

TEST_CASE("a comment between stray semicolons is not indented") {
  check("fn f(){};;\n\n// about\n;", "fn f() {};;\n\n// about\n;\n");
}

TEST_CASE("statements take a line each") {
  check(
      "fn f(){if(a){return;}\nelse if b{}else\n{discard;};for(;;){}for(var i=0;i<2;i ++){continue;}"
      "switch x{case 1,2,:{}default{_=1;}}loop{{x --;}continuing{break if! a;}}while a{*p+=1;}}",
      R"(
fn f() {
  if (a) {
    return;
  } else if b {} else {
    discard;
  };
  for (;;) {}
  for (var i = 0; i < 2; i++) {
    continue;
  }
  switch x {
    case 1, 2: {}
    default {
      _ = 1;
    }
  }
  loop {
    {
      x--;
    }
    continuing {
      break if !a;
    }
  }
  while a {
    *p += 1;
  }
}
)");
}

TEST_CASE("operators are spaced, and never merge") {
  check("const a=- b*-( c-1 ) [ 0 ] . x/ * p;", "const a = -b * -(c - 1)[0].x / *p;\n");
  check("const a=-  -b- -c;", "const a = - -b - -c;\n");
  check("const a=& &b;", "const a = & &b;\n");
  check("const a=b--c+1 .x;", "const a = b--c + 1 .x;\n");
  check("const a:vec2<i32>=b>>c;", "const a: vec2<i32> = b >> c;\n");
}

TEST_CASE("a line may be exactly as long as the limit, counted in columns") {
  checkRebuilt("const été = f(aaaaaaaaaaa, bbbbbbbbbbb);\n");
  checkRebuilt("const été =\n  f(aaaaaaaaaaaa, bbbbbbbbbbb);\n");
  checkRebuilt("const 光光 =\n  f(aaaaaaaaaaa, bbbbbbbbbbb);\n");
}

TEST_CASE("long lists break from the outside") {
  checkRebuilt(R"(
@group(0) @binding(0)
var<storage, read_write> out: array<u32>;
fn shade(
  @location(0) normal: vec3f,
  light: Light,
) -> vec4f {
  let n = normalize(cross(
    light.position - origin,
    mix(first, second, weight),
  ));
  for (
    var index = 0;
    index < count;
    index++
  ) {}
  switch mode {
    case FIRST_MODE, SECOND_MODE,
        THIRD_MODE: {}
  }
}
)");
}

TEST_CASE("long expressions break before their loosest operators") {
  checkRebuilt(R"(
fn f() {
  let sum = first * weight.x
    + second * weight.y
    - third[i + 1] * weight.z;
  let mean = (
    first_sample
    + second_sample
    + third_sample
  ) / 3;
  if (
    position.x < size.x
    && position.y < size.y
  ) {
    return;
  }
  while position.x < size.x
    && position.y < size.y
  {
    step();
  }
}
)");
}

TEST_CASE("numbers fill their lines, and tables keep their rows") {
  checkRebuilt(R"(
const primes = array(
  2, 3, 5, 7, 11, 13, 17, 19, 23, 29,
  31, 37, -41,
);
)");
  check("const m = mat2x2f(c, -s,\n s, c);", "const m = mat2x2f(\n  c, -s,\n  s, c,\n);\n");
  check("const m = max(c,\n s);", "const m = max(c, s);\n");
}

TEST_CASE("comments stay with their code") {
  checkUnchanged(R"(
/* A /* nested */
     comment. */
@compute // One.
// Two.
@workgroup_size(1)
fn f(/* none */) { // Three.
  g(/* x */ 1, 2 /* y */); // This one may pass the limit.
  g(
    1, // Four.
    // Five.
    2, // Six.
    // Seven.
  );
  if a { /* Eight. */ }
  // Nine.
  else {
    // Ten.
  }
  let sum = a // Eleven.
    + b;
  // Twelve.
}
// The end.
)");
  check("struct S {\na: f32,// A.  \nlong: f32 // B.\n}",
        "struct S {\n  a: f32,    // A.\n  long: f32, // B.\n}\n");
}

TEST_CASE("single blank lines are kept") {
  check("\n\n\nconst a = 1;\n\n\n\n// B.\n\nfn f() {\n  g(1,\n\n2);\n \n  return;\n\n}\n\n\n",
        "const a = 1;\n\n// B.\n\nfn f() {\n  g(\n    1,\n\n    2,\n  );\n\n  return;\n}\n");
  check(" \n ", "");
  check("// Alone.", "// Alone.\n");
}

TEST_CASE("options and the file's conventions are honoured") {
  check("fn f(){g();}", "fn f() {\n    g();\n}\n", {.indentWidth = 4});
  check("fn f(){g(a,b);}", "fn f() {\n\tg(\n\t\ta,\n\t\tb,\n\t);\n}\n",
        {.indentWidth = 8, .useTabs = true, .lineWidth = 15});
  check("// A.\r\nfn f(){\r\ng();\n}", "// A.\r\nfn f() {\r\n  g();\r\n}\r\n");
  check("// A.\rconst a=1;", "// A.\rconst a = 1;\r");
  check("// A.\u2028const a=1;", "// A.\nconst a = 1;\n");
  check("\uFEFFconst a=1;", "\uFEFFconst a = 1;\n");
}

TEST_CASE("formatting can be switched off") {
  check(R"(
fn f(){
// wgsld format off: a table
 g( 1,  2 );


 g(10, 20,);
// wgsld format on
g( 1 );
// wgsld format offset
g( 1 );}
// wgsld format off
const  a=1;)",
        R"(
fn f() {
  // wgsld format off: a table
 g( 1,  2 );


 g(10, 20,);
  // wgsld format on
  g(1);
  // wgsld format offset
  g(1);
}
// wgsld format off
const  a=1;)");
}

TEST_CASE("broken declarations are left alone") {
  check("const a=g(1);\nfn f( ){ let x = g(1,) + ;  }\nconst b=2;",
        "const a = g(1);\nfn f( ){ let x = g(1,) + ;  }\nconst b = 2;\n");
  check("fn f(){ g( );\nfn g( ){}", "fn f(){ g( );\nfn g() {}\n");
  check("#ifdef  A\nconst a=1;\n#endif", "#ifdef  A\nconst a = 1;\n#endif");
  check("const a=1;\n/* open\nconst b=2;", "const a = 1;\n/* open\nconst b=2;");
}

TEST_CASE("a range changes only its lines") {
  check("fn f( ){\ng( 1 ); \ng( «2» ); \ng( 3 );}", "fn f( ){\ng( 1 ); \n  g(2);\ng( 3 );}");
  check("fn f( ){\r\n«g( 1 );g( 2 );\r\n»g( 3 );}", "fn f( ){\r\n  g(1);\r\n  g(2);\r\ng( 3 );}");
  check("const a = g(\n«1+2»\n,\n);", "const a = g(\n1 + 2\n,\n);");
}

TEST_CASE("edits are small") {
  CHECK(formatText("const a =1;\n", {}) == std::vector<TextEdit>{{{9, 9}, " "}});
}

} // namespace
} // namespace wgsld
