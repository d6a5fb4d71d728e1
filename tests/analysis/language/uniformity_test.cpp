// Uniformity analysis, in the scope of a workgroup and of a subgroup.

#include "tests/analysis/language/expectations.h"

namespace wgsld::testing {
namespace {

/// `same` is uniform and `differs` is not. `sync` needs uniform control flow.
constexpr const char *compute = R"(enable subgroups;
@group(0) @binding(0) var<uniform> same: u32;
@group(0) @binding(1) var<storage> input: array<u32>;
@group(0) @binding(2) var<storage, read_write> output: array<u32>;
@group(0) @binding(3) var image: texture_storage_2d<r32uint, read_write>;
var<private> own: u32;
var<workgroup> tile: array<u32, 4>;
var<workgroup> count: atomic<u32>;
override N = 1u;
fn sync() -> bool { workgroupBarrier(); return true; }
fn syncIf(a: u32, ignored: u32) { if a > 0 { workgroupBarrier(); } }
fn syncIfAt(p: ptr<function, u32>) { if *p > 0 { workgroupBarrier(); } }
fn first(a: u32, ignored: u32) -> u32 { return a; }
fn getOwn() -> u32 { return own; }
fn put(p: ptr<function, u32>, a: u32) { *p = a; }
fn putIf(p: ptr<function, u32>, a: u32) { if a > 0 { *p = 1; } }
fn copy(p: ptr<function, u32>, q: ptr<function, u32>) { *p = *q; }
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) differs: u32, @builtin(workgroup_id) group: vec3u,
        @builtin(workgroup_index) index: u32, @builtin(num_workgroups) groups: vec3u,
        @builtin(subgroup_id) subgroup: u32, @builtin(subgroup_size) lanes: u32) {
  $
})";

TEST_CASE("some values are uniform") {
  checkRule("uniformity", fill(compute, "if $ > 0 { sync(); }"),
            {"same", "N", "input[same]", "group.x + groups.y + index + lanes",
             "arrayLength(&output)", "max(same, 1)", "first(same, differs)",
             "workgroupUniformLoad(&tile[same])", "textureDimensions(image).x"});
}

TEST_CASE("other values may differ") {
  checkRule("uniformity", fill(compute, "if $ > 0 { «sync»(); }"),
            {"differs", "own", "tile[0]", "output[0]", "input[differs]", "atomicLoad(&count)",
             "vec2(same, differs).x", "first(differs, same)", "getOwn()",
             "textureLoad(image, vec2(0)).x", "subgroup", "subgroupAdd(same)"});
  checkRule(
      "uniformity",
      {R"(struct Ids { @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u }
@compute @workgroup_size(64) fn main(ids: Ids) { if ids.group.x > 0 { «workgroupBarrier»(); } })"});
}

TEST_CASE("control flow is uniform again only if every path goes on") {
  checkRule("uniformity", compute,
            {"if differs > 0 {} sync();", "if differs > 0 {} else { «sync»(); }",
             "if differs > 0 {} else if «sync»() {}", "if differs > 0 { return; } «sync»();",
             "if same > 0 { return; } sync();", "switch differs { default { «sync»(); } }",
             "switch differs { case 0 { break; } default {} } sync();",
             "switch same { default { if differs > 0 { break; } «sync»(); } }"});
}

TEST_CASE("the right side of `&&` and `||` is under a condition") {
  checkRule("uniformity", compute,
            {"_ = same > 0 && sync();", "_ = differs > 0 && «sync»();",
             "_ = differs > 0 || «sync»();", "_ = sync() && differs > 0;",
             "_ = (differs > 0) & sync();", "_ = differs > 0 && same > 0; sync();"});
}

TEST_CASE("an exit from a loop bears on all its later iterations") {
  checkRule("uniformity", compute,
            {"for (var i = 0u; i < same; i++) { sync(); }",
             "for (var i = 0u; i < differs; i++) { «sync»(); }",
             "for (var i = 0u; i < differs; i++) {} sync();",
             "loop { «sync»(); if differs > 0 { break; } }",
             "loop { «sync»(); continuing { break if differs > 0; } }",
             "loop { sync(); if differs > 0 { break; } break; }",
             "while same > 0 { if differs > 0 { continue; } «sync»(); }",
             "while same > 0 { if differs > 0 { return; } } «sync»();"});
}

TEST_CASE("a local variable is as uniform as what it holds at that point") {
  checkRule("uniformity", fill(compute, "var a = 0u; var v = vec2u(); $"),
            {"syncIf(a, 0); a = differs;", "a = differs; syncIf(«a», 0);",
             "a = differs; a = 1; syncIf(a, 0);", "a = differs; a += 1; syncIf(«a», 0);",
             "if differs > 0 { a = 1; } syncIf(«a», 0);",
             "if same > 0 { a = differs; return; } syncIf(a, 0);",
             "a = differs; if same > 0 { a = 1; } else { a = 2; } syncIf(a, 0);",
             "while same > 0 { syncIf(«a», 0); a = differs; }",
             "while same > 0 { var b = 0u; syncIf(b, 0); b = differs; }",
             "v.x = differs; v.x = 1; syncIf(«v.x», 0);", "v[differs] = 1; syncIf(«v.x», 0);",
             "v.x = differs; v = vec2u(); syncIf(v.x, 0);",
             "let p = &a; *p = differs; syncIf(«a», 0);",
             "let p = &a; a = differs; syncIf(«*p», 0);"});
}

TEST_CASE("calls carry uniformity through arguments and pointers") {
  checkRule("uniformity", fill(compute, "var a = 0u; var b = differs; $"),
            {"syncIf(same, differs);", "syncIfAt(&a);", "syncIfAt(«&b»);",
             "put(&b, same); syncIfAt(&b);", "put(&a, differs); syncIfAt(«&a»);",
             "putIf(&b, same); syncIfAt(«&b»);", "putIf(&a, differs); syncIfAt(«&a»);",
             "copy(&b, &a); syncIfAt(&b);", "copy(&a, &b); syncIfAt(«&a»);",
             "_ = workgroupUniformLoad(«&tile[differs]»);"});
}

TEST_CASE("subgroup operations need uniformity only within the subgroup") {
  checkRule("uniformity", compute,
            {"if subgroup > 0 { _ = subgroupAdd(1); }",
             "if subgroupAny(same > 0) { _ = subgroupElect(); }",
             "if subgroupBroadcastFirst(differs) > 0 { _ = «quadSwapX»(1); }",
             "if differs > 0 { _ = «subgroupAdd»(1); }",
             "if subgroupElect() { _ = «subgroupAdd»(1); }",
             "if subgroupExclusiveAdd(1) > 0 { _ = «subgroupAdd»(1); }",
             "_ = subgroupShuffle(1, differs);", "_ = subgroupShuffleUp(differs, subgroup);",
             "_ = subgroupShuffleXor(1, «differs»);"});
}

constexpr const char *fragment = R"(@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
fn slope() -> f32 { return dpdx(1); }
@diagnostic(off, derivative_uniformity) fn quietSlope() -> f32 { return dpdx(1); }
@fragment fn main(@location(0) x: f32) { $ })";

TEST_CASE("derivatives need uniform control flow") {
  checkRule("uniformity", fragment,
            {"if x > 0 { _ = «textureSample»(t, s, vec2f()); }",
             "if x > 0 { _ = textureSampleLevel(t, s, vec2f(), 0); }",
             "if x > 0 { discard; } _ = fwidth(x);", "if dpdx(1) > 0 { _ = «dpdy»(1); }"});
}

TEST_CASE("the filter that counts is the one around the builtin") {
  auto off = [](const char *frame) {
    return fill(frame, "@diagnostic(off, derivative_uniformity)");
  };
  checkRule("uniformity", fragment,
            {"if x > 0 { _ = quietSlope(); }", off("$ if x > 0 { _ = dpdx(x); }"),
             off("if x > 0 $ { _ = dpdx(x); }"), off("if x > 0 $ {} else { _ = «dpdx»(x); }"),
             off("$ if x > 0 { _ = «slope»(); }"),
             off("$ if x > 0 @diagnostic(error, derivative_uniformity) { _ = «dpdx»(x); }"),
             "@diagnostic(off, subgroup_uniformity) if x > 0 { _ = «dpdx»(x); }"});
  std::string failing = fill(fragment, "if x > 0 { _ = «slope»(); }");
  checkRule("warning uniformity", {"diagnostic(warning, derivative_uniformity);" + failing});
  checkRule("info uniformity", {"diagnostic(info, derivative_uniformity);" + failing});
  checkRule("uniformity",
            "diagnostic(off, derivative_uniformity); diagnostic(off, subgroup_uniformity);" +
                std::string(compute),
            {"if differs > 0 { _ = subgroupAdd(1); }", "if differs > 0 { «storageBarrier»(); }"});
}

TEST_CASE("a failure shows the call, the condition and the value") {
  checkWording(R"(fn sync() { «workgroupBarrier»(); }
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) index: u32) {
  let «lane» = «index» % 32;
  if «lane == 0» { «sync»(); }
})",
               R"(
5 uniformity: `sync` must be called by all invocations together, but only some may get here
1 note: `sync` needs that because it calls `workgroupBarrier`
4 note: control flow depends on `lane == 0`
2 note: `lane` gets its value here
3 note: the input `index` differs between invocations)");
  checkWording("var<workgroup> done: bool; fn f() { if «!«done»» { «workgroupBarrier»(); } }", R"(
3 uniformity: `workgroupBarrier` must be called by all invocations together, but only some may get here
1 note: control flow depends on `!done`
2 note: `done` is in writable `workgroup` memory, so it may differ between invocations
help: move the call out of the branch or before the early exit; to branch on `workgroup` memory, read it with `workgroupUniformLoad`)");
}

} // namespace
} // namespace wgsld::testing
