// Types, their layout, and the address spaces that can hold them.

#include "tests/analysis/language/expectations.h"

#include "analysis/module/analysis.h"

namespace wgsld::testing {
namespace {

/// The alignment and size of `T`, and the offsets of any members.
std::string layoutOf(const std::string &declarations) {
  Module module("enable f16;" + declarations);
  module.update();
  REQUIRE(module.diagnostics().empty());
  const Stores &stores = module.analysis().stores();
  TypeId id = module.analysis().environment()[stores.symbols.find("T")].type;
  const Type &type = stores.types[id];
  std::string layout = format("align {0}, size {1}", type.alignment, type.size);
  if (type.is(TypeKind::Struct))
    for (const Member &member : stores.types.structOf(id).members)
      layout += format(", {0} at {1}", stores.symbols[member.name], member.offset);
  return layout;
}

TEST_CASE("each type has its alignment and size") {
  CHECK(layoutOf("alias T = bool;") == "align 4, size 4");
  CHECK(layoutOf("alias T = f16;") == "align 2, size 2");
  CHECK(layoutOf("alias T = atomic<i32>;") == "align 4, size 4");
  CHECK(layoutOf("alias T = vec2u;") == "align 8, size 8");
  CHECK(layoutOf("alias T = vec3f;") == "align 16, size 12");
  CHECK(layoutOf("alias T = vec3h;") == "align 8, size 6");
  CHECK(layoutOf("alias T = mat3x2f;") == "align 8, size 24");
  CHECK(layoutOf("alias T = mat2x3f;") == "align 16, size 32");
  CHECK(layoutOf("alias T = mat3x3h;") == "align 8, size 24");
  CHECK(layoutOf("alias T = array<vec3f, 3>;") == "align 16, size 48");
}

TEST_CASE("members are placed in order, each at its alignment") {
  CHECK(layoutOf("struct T { a: f32, b: vec3f, c: f32 }") ==
        "align 16, size 32, a at 0, b at 16, c at 28");
  CHECK(layoutOf("struct T { a: f16, b: f32, c: f16 }") ==
        "align 4, size 12, a at 0, b at 4, c at 8");
  CHECK(layoutOf("struct T { @size(9) a: u32, b: u32, @align(32) c: u32 }") ==
        "align 32, size 64, a at 0, b at 12, c at 32");
  CHECK(layoutOf("struct I { a: vec3f } struct T { a: u32, b: I, c: u32 }") ==
        "align 16, size 48, a at 0, b at 16, c at 32");
}

TEST_CASE("`@align` and `@size` suit their member") {
  checkRule("attribute-value", "struct S { $ a: vec2f }",
            {"@align(8)", "@align(1 << 8)", "@align(«12»)", "@align(«0»)", "«@align(4)»",
             "@size(8)", "@size(9u)", "«@size(7)»", "@size(«-8»)"});
  checkRule("attribute-placement", {"struct S { «@size(16)» a: array<u32> }"});
}

TEST_CASE("a type takes its own template arguments") {
  checkRule("template-arguments", "struct S { a: u32 } alias A = $;",
            {"vec2<bool>", "«vec2»", "«vec2<f32, f32>»", "«vec2f<f32>»", "«f32<f32>»", "«S<f32>»",
             "«mat2x2»", "«array»", "«array<f32, 1, 1>»", "«atomic»", "«ptr<function>»",
             "«texture_2d»", "«texture_depth_2d<f32>»", "«texture_storage_2d<r32float>»",
             "«sampler<f32>»"});
  checkRule("template-arguments", "fn f() { let a = 1; _ = $; }",
            {"«a<u32>»", "«min<u32>»(1, 2)", "«bitcast»(1)"});
  checkRule("unknown-enumerant", "alias A = $;",
            {"texture_storage_3d<rg11b10ufloat, read_write>",
             "texture_storage_2d<«rgb8unorm», write>", "texture_storage_2d<r32float, «writeonce»>",
             "ptr<«handle», u32>", "ptr<«read», u32>"});
}

TEST_CASE("composites hold only certain types") {
  checkRule("invalid-type", "struct Tail { a: array<u32> } alias A = $;",
            {"vec2<«vec2f»>", "mat2x2<«i32»>", "atomic<u32>", "atomic<«f32»>", "texture_cube<i32>",
             "texture_2d<«bool»>", "array<atomic<u32>>", "array<array<bool, 2>>",
             "array<«sampler», 2>", "array<«ptr<function, u32>», 2>", "array<«array<u32>», 2>",
             "array<«Tail»>"});
  checkRule("invalid-type", "struct Tail { a: array<u32> } struct S { $ }",
            {"a: atomic<u32>, b: array<u32>", "a: «array<u32>», b: u32", "a: «Tail»",
             "a: «texture_2d<f32>»", "a: «ptr<function, u32>»"});
}

TEST_CASE("an array has a positive integer size") {
  checkRule("array-size", "alias A = array<u32, $>;",
            {"1", "2u", "3i * 2", "«0»", "«-1»", "«1u - 1u»"});
  checkRule("type-mismatch", "alias A = array<u32, $>;", {"«1.0»", "«true»", "«vec2(1, 1)»"});
  checkRule("array-size",
            {"alias A = buffer<8>;", "alias A = buffer<«6»>;", "enable f16; alias A = buffer<6>;"});
}

TEST_CASE("structs are the same by name, and other types by shape") {
  checkRule("type-mismatch", "struct A { a: u32 } struct B { a: u32 } alias C = A; const $;",
            {"a: C = A()", "a: B = «A()»", "a: vec2<f32> = vec2f()",
             "a: array<u32, 2u> = array<u32, 1 + 1>()", "a: array<u32, 2> = «array<u32, 3>()»",
             "a: mat2x3f = «mat3x2f()»"});
}

TEST_CASE("only abstract numbers convert by themselves") {
  checkRule("type-mismatch", "enable f16; fn f() { $; }",
            {"let a: u32 = 1", "let a: f16 = 1", "let a: f32 = 1.5", "let a: vec2f = vec2(1, 2)",
             "let a: array<f32, 2> = array(1, 2)", "const c = 1; let a: f32 = c",
             "let a: i32 = «1.0»", "let a: u32 = «1i»", "let a: f32 = «1h»", "let a: bool = «1»",
             "let c = 1; let a: u32 = «c»", "let a: vec2f = «1.0»", "var a = 1.0; a = «1i»"});
  checkRule("evaluation", "enable f16; fn f() { $; }",
            {"let a: u32 = «-1»", "let a = -2147483648", "let a = «2147483648»",
             "const a = 2147483648", "var a = «1e39»", "let a: f16 = «70000»",
             "let a: vec2u = «vec2(1, -1)»"});
  checkWording("fn f(i: u32) -> f32 { return «i»; }", R"(
1 type-mismatch: the result of `f` must be `f32`, but this is `u32`
help: WGSL does not convert this by itself; write `f32(i)`)");
}

TEST_CASE("a declaration has enough to give it a type") {
  checkRule("incomplete-declaration", {"const «a»: u32;", "override «a»;", "var<private> «a»;",
                                       "fn f() { let «a»: u32; }", "fn f() { var «a»; }"});
}

TEST_CASE("values outside memory are constructible") {
  checkRule("invalid-type",
            "@group(0) @binding(0) var<storage, read_write> tail: array<u32>; var<workgroup> "
            "count: atomic<u32>;\n"
            "@group(0) @binding(1) var image: texture_2d<f32>; $",
            {"fn f(a: sampler, b: ptr<storage, array<u32>>) { let c = image; let d = &tail; _ = "
             "image; _ = &count; }",
             "fn f(a: «array<u32>») {}", "fn f(a: «atomic<u32>») {}",
             "fn f(p: ptr<function, u32>) -> «ptr<function, u32>» { return p; }",
             "fn f() -> «texture_2d<f32>» { return image; }", "fn f() { let a = «tail»; }",
             "fn f() { let a = «count»; }", "fn f() { _ = «tail»; }", "fn f() { «count» = 1; }",
             "fn f() { _ = «atomic<u32>»(); }"});
}

TEST_CASE("a variable is in an address space that suits its place") {
  checkRule("address-space",
            {"var<private> a = 1;", "var «a»: u32;", "var<«function»> a: u32;",
             "fn f() { var<function> a = 1; }", "fn f() { var<«private»> a = 1; }",
             "var<workgroup> a: u32 = «1»;", "var<private, «read_write»> a: u32;",
             "fn f() { var a: «sampler»; }", "fn f() { var a = 1; var p = «&a»; }"});
  checkRule("address-space", "@group(0) @binding(0) $;",
            {"var a: sampler", "var<storage, read> a: u32", "var<storage, «write»> a: u32",
             "var<uniform, «read»> a: u32", "var<uniform> a: «sampler»",
             "var<uniform> a: u32 = «1»"});
}

TEST_CASE("each address space holds only certain types") {
  checkRule("address-space", "struct Flag { a: bool } @group(0) @binding(0) var$;",
            {"<uniform> a: array<f32, 4>", "<uniform> a: «bool»", "<storage> a: «array<Flag>»",
             "<uniform> a: «array<vec4f>»", "<uniform> a: «atomic<u32>»",
             "<storage> a: «atomic<u32>»", "<storage, read_write> a: array<atomic<u32>>",
             "<storage> a: buffer", "<uniform> a: buffer<16>", "<uniform> a: «buffer»"});
  checkRule("address-space", "var$;",
            {"<workgroup> a: array<atomic<i32>, 2>", "<workgroup> a: bool",
             "<workgroup> a: «array<u32>»", "<private> a: «atomic<u32>»",
             "<private> a: «array<u32>»", "<private> a: «buffer<16>»", "<immediate> a: mat2x2f",
             "<immediate> a: «bool»", "<immediate> a: «array<u32, 2>»"});
  checkRule("address-space", "alias A = ptr<$>;",
            {"storage, atomic<u32>, read_write", "function, «atomic<u32>»", "uniform, «bool»",
             "function, u32, «read_write»", "function, «ptr<function, u32>»",
             "private, «sampler»"});
  checkRule("address-space", {"enable atomic_vec2u_min_max; var<workgroup> a: «atomic<vec2u>»;"});
}

TEST_CASE("a view lies within its buffer") {
  constexpr const char *frame = "var<workgroup> b: buffer<16>; fn g(p: ptr<workgroup, buffer>) { _ "
                                "= bufferView<vec4u>(p, 16); }\n"
                                "fn f() { $; }";
  checkRule("evaluation", frame,
            {"*bufferView<vec2u>(&b, 8) = vec2u(bufferLength(&b))",
             "_ = arrayLength(bufferArrayView<array<u32>>(&b, 4, 12))",
             "_ = bufferView<vec2u>(&b, «4»)", "_ = «bufferView<vec2u>(&b, 16)»",
             "_ = bufferArrayView<array<vec2u>>(&b, 0, «12»)", "g(«&b»)"});
  checkRule("invalid-type", frame,
            {"_ = «bufferView<bool>»(&b, 0)", "_ = «bufferArrayView<u32>»(&b, 0, 4)"});
}

} // namespace
} // namespace wgsld::testing
