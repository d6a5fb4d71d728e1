// What the evaluator knows of a script's values, and what a descriptor's reader makes of them. A
// value that is known must be the one that JavaScript would give.

#include "analysis/base/wording.h"
#include "analysis/host/dictionary.h"
#include "tests/analysis/imports/fixture.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;

/// An evaluator for `main.ts`, in which one expression is marked.
struct ScriptFixture : testing::MarkedSources {
  explicit ScriptFixture(StringRef marked) : MarkedSources(marked) { evaluator.startQuestion(); }

  Closure markedCode() const { return {script.root().innermost(marksOf("main.ts").spans.at(0))}; }

  const Script &script = file("main.ts").parsed<Script>();
  imports::Setup setup;
  Findings found;
  ShaderMaker maker{sources, setup, found.shaders};
  Evaluator evaluator{sources, script, setup, maker};
};

std::string spellNumber(double number) { return std::to_string(static_cast<int64_t>(number)); }

std::string spellValue(const Value &value) {
  if (const auto *number = value.as<Number>())
    return spellNumber(number->value);
  if (const auto *text = value.as<Text>())
    return "'" + testing::readable(text->view->text()) + "'";
  if (const auto *list = value.as<List>())
    return "[" + llvm::join(llvm::map_range(*list->elements, spellValue), ", ") + "]";
  if (const auto *bytes = value.as<Bytes>())
    return (bytes->size ? spellNumber(*bytes->size) : "some") + " bytes";
  if (value.is<Undefined>())
    return "undefined";
  return value.is<Unknown>() ? "unknown" : "other";
}

std::string valueOf(StringRef marked) {
  ScriptFixture fixture(marked);
  return spellValue(fixture.evaluator.evaluate(fixture.markedCode()));
}

TEST_CASE("a typed array has a size if its arguments tell it") {
  CHECK(valueOf("«new Float32Array(16)»") == "64 bytes");
  CHECK(valueOf("«new Uint16Array([1, a, 3])»") == "6 bytes");
  CHECK(valueOf("«new Float64Array(new Uint8Array(3))»") == "24 bytes");
  CHECK(valueOf("«Float32Array.of(1, 2)»") == "8 bytes");
  CHECK(valueOf("«Int32Array.from([1, 2, 3]).fill(0)»") == "12 bytes");
  CHECK(valueOf("«new Float32Array(count)»") == "some bytes");
  CHECK(valueOf("«new Float32Array([1, ...rest])»") == "some bytes");
  CHECK(valueOf("«new ArrayBuffer(8, { maxByteLength: 16 })»") == "some bytes");
}

TEST_CASE("a view takes its size from its buffer and its range") {
  std::string buffer = "const b = new ArrayBuffer(64); ";
  CHECK(valueOf(buffer + "«new Float32Array(b).length»") == "16");
  CHECK(valueOf(buffer + "«new Float32Array(b, 16).byteLength»") == "48");
  CHECK(valueOf(buffer + "«new Float32Array(b, offset, 3)»") == "12 bytes");
  CHECK(valueOf(buffer + "«new DataView(b, 8)»") == "56 bytes");
  CHECK(valueOf(buffer + "«new Float32Array(b, 128)»") == "some bytes");
  CHECK(valueOf(buffer + "«new Float32Array(b).buffer»") == "64 bytes");
  CHECK(valueOf(buffer + "«new Float32Array(b, 16).buffer»") == "some bytes");
  CHECK(valueOf(buffer + "«b.length»") == "unknown");
  CHECK(valueOf("«Uint16Array.BYTES_PER_ELEMENT»") == "2");
}

TEST_CASE("a property is known unless something unknown may replace it") {
  CHECK(valueOf("«({ a: 1, a: 2 }).a»") == "2");
  CHECK(valueOf("«({ a: 1 }).b»") == "undefined");
  CHECK(valueOf("const k = 'a'; «({ [k + 'b']: 1 }).ab»") == "1");
  CHECK(valueOf("const o = { a: 1 }; «({ a: 2, ...o }).a»") == "1");
  CHECK(valueOf("«({ a: 1, ...(false && other) }).a»") == "1");
  CHECK(valueOf("«({ a: 1, ...other }).a»") == "unknown");
  CHECK(valueOf("«({ a: 1, [key]: 2 }).a»") == "unknown");
  CHECK(valueOf("«({ ...other, a: 1 }).a»") == "1");
  CHECK(valueOf("«({ ...other, a: 1 }).b»") == "unknown");
  CHECK(valueOf("«({ n: 2, get a() { return this.n * 2; } }).a»") == "4");
  CHECK(valueOf("enum E { A, B = 4, C } «[E.A, E.B, E.C]»") == "[0, 4, 5]");
}

TEST_CASE("an object is unknown as far as a script may change it") {
  auto after = [](const std::string &code) {
    return valueOf("const o = { n: 1, inner: { n: 2 } }; " + code + "; «[o.n, o.inner.n]»");
  };
  CHECK(after("console.log(o)") == "[1, 2]");
  CHECK(after("device.createBuffer(o)") == "[1, 2]");
  CHECK(after("function read(p) { return p.n; } read(o)") == "[1, 2]");
  CHECK(after("o.inner.n = 3") == "[1, unknown]");
  CHECK(after("const { inner } = o; inner.n++") == "[unknown, unknown]");
  CHECK(after("o.n = 3") == "[unknown, unknown]");
  CHECK(after("const p = c ? o : other; delete p.n") == "[unknown, unknown]");
  CHECK(after("Object.assign(o, other)") == "[unknown, unknown]");
  CHECK(after("unseen([o])") == "[unknown, unknown]");
}

TEST_CASE("a member of a class is known if it is given one value") {
  CHECK(valueOf("class A { s = 'a'; } «new A().s»") == "'a'");
  CHECK(valueOf("class A { s = null; constructor(s) { this.s = s; } } «new A('a').s»") == "'a'");
  CHECK(
      valueOf(
          "class A { constructor(private n: number) {} f() { return this.n; } } «new A(3).f()»") ==
      "3");
  CHECK(valueOf("class A { s = 'a'; } class B extends A {} «new B().s»") == "'a'");
  CHECK(valueOf("class A { static s = 'a'; s = 'b'; } «[A.s, new A().s]»") == "['a', 'b']");
  CHECK(valueOf("class A { s = 'a'; } class B { f() { this.s = 'b'; } } «new A().s»") == "'a'");
  CHECK(valueOf("class A { s = 'a'; f() { this.s = 'b'; } } «new A().s»") == "unknown");
  CHECK(valueOf("class A { s = 'a'; } other.s = 'b'; «new A().s»") == "unknown");
  CHECK(valueOf("class A { s = 'a'; f() { «this.s»; } } class B extends A { s = 'b'; }") ==
        "unknown");
  // Any other file may tune a number that is public.
  CHECK(valueOf("class A { n = 1; readonly m = 2; } «[new A().n, new A().m]»") == "[unknown, 2]");
}

TEST_CASE("texts are followed through the methods that build shaders") {
  CHECK(valueOf("«`a ${1 + 2} ${b}`»") == "'a 3 ?'");
  CHECK(valueOf("«['a', 'b'].map((s, i) => s + i).join('-')»") == "'a0-b1'");
  CHECK(valueOf("«'a'.concat('b', 1)»") == "'ab1'");
  CHECK(valueOf("«'a a'.replace('a', 'b')»") == "'b a'");
  CHECK(valueOf("«'a a'.replace(/a/g, 'b')»") == "'b b'");
  CHECK(valueOf("«'[' + ' a '.trimStart() + ']'»") == "'[a ]'");
  CHECK(valueOf("«Object.keys({ a: 1, b: 2 })»") == "['a', 'b']");
  CHECK(valueOf("«await fetch('./a.wgsl').then(r => r.text())»\n--- a.wgsl\nb") == "'b'");
  CHECK(valueOf("import { s } from './a'; «s»\n--- a.ts\nexport const s = 'a';") == "'a'");
  CHECK(valueOf("function f(n) { return f(n + 1); } «f(0)»") == "unknown");
}

/// What `read` makes of the first argument of the marked call.
std::string fieldOf(StringRef marked, auto read) {
  ScriptFixture fixture(marked);
  FieldReader reader(fixture.evaluator, fixture.found);
  auto field = read(Dictionary(reader, reader.argument(fixture.markedCode(), 0, "descriptor")));
  // The report of coverage counts on this.
  CHECK(reader.firstUnknown.has_value() == field.isUnknown());
  if (!field)
    return field.isLeftOut ? "left out" : "unknown";
  return format("{0}{1}", *field, field.isLeftOut ? " by default" : "");
}

TEST_CASE("a field is written, left out or unknown") {
  auto size = [](const Dictionary &descriptor) { return descriptor.count("size"); };
  CHECK(fieldOf("«d.f({ size: 4 * 4 })»", size) == "16");
  CHECK(fieldOf("const size = 8; «d.f({ size })»", size) == "8");
  CHECK(fieldOf("«d.f({})»", size) == "left out");
  CHECK(fieldOf("«d.f()»", size) == "left out");
  CHECK(fieldOf("«d.f({ size: undefined })»", size) == "left out");
  CHECK(fieldOf("«d.f({ size: n })»", size) == "unknown");
  CHECK(fieldOf("«d.f({ size: -1 })»", size) == "unknown");
  CHECK(fieldOf("«d.f({ ...other })»", size) == "unknown");
  CHECK(fieldOf("«d.f(other)»", size) == "unknown");
  CHECK(fieldOf("«d.f(...all)»", size) == "unknown");
  // Code that is out of sight may add the property.
  CHECK(fieldOf("const o = {}; «d.f({ size: o.size })»", size) == "unknown");
}

TEST_CASE("a field that is left out has its default, at any depth") {
  auto type = [](const Dictionary &entry) { return entry.inner("buffer").word("type", "uniform"); };
  CHECK(fieldOf("«d.f({ buffer: { type: 'storage' } })»", type) == "storage");
  CHECK(fieldOf("«d.f({ buffer: {} })»", type) == "uniform by default");
  CHECK(fieldOf("«d.f({})»", type) == "uniform by default");
  CHECK(fieldOf("«d.f({ buffer: other })»", type) == "unknown");
  CHECK(fieldOf("«d.f({ buffer: { type: `read-${a}` } })»", type) == "unknown");

  auto dynamic = [](const Dictionary &buffer) { return buffer.toggle("dynamic"); };
  CHECK(fieldOf("«d.f({ dynamic: 1 < 2 })»", dynamic) == "true");
  CHECK(fieldOf("«d.f({})»", dynamic) == "false by default");
}

TEST_CASE("each element of a list is known or not by itself") {
  auto offsetsIn = [](StringRef marked) {
    ScriptFixture fixture(marked);
    FieldReader reader(fixture.evaluator, fixture.found);
    auto list = Dictionary(reader, reader.argument(fixture.markedCode(), 0, "descriptor"))
                    .list("all", [](const Dictionary &each) { return each.count("offset"); });
    std::string text;
    for (const auto &each : list.elements)
      text += each ? std::to_string(**each) : each.isLeftOut ? "-" : "?";
    return text + (list.isLengthKnown ? "" : "...");
  };
  CHECK(offsetsIn("«d.f({ all: [{ offset: 4 }, null, other] })»") == "4-?");
  CHECK(offsetsIn("«d.f({ all: [0, 1].map(i => ({ offset: 8 * i })) })»") == "08");
  CHECK(offsetsIn("«d.f({})»").empty());
  CHECK(offsetsIn("«d.f({ all: [{ offset: 4 }, ...more] })»") == "...");
}

} // namespace
} // namespace wgsld::host
