// Inputs far beyond what anyone writes. Each is a function, so that only one is in memory at a time.

const deep = 200_000;
const long = 50_000;
const many = 20_000;
const doublings = 60;

const each = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join('\n');
/** Breaks the line now and then, since a host with very long lines is skipped as a bundle. */
const repeat = (text, count = deep) => `${text.repeat(100)}\n`.repeat(count / 100);
const nest = (open, inside, close) => repeat(open) + inside + repeat(close);
const inFunction = (body) => `fn f(a: i32, v: vec4f) { ${body} }`;
const create = (code) => `\ndevice.createShaderModule({ code: ${code} });`;

const wgsl = {
  'foreign-names': () => inFunction(each(long, () => '_ = lerp(float3(1), mod(v, 2), 1);')),
  'foreign-declarations': () => each(long, (n) => `float f${n}(int a) { return a ? 1 : 2; }`),
  'fixable-statements': () => inFunction(each(2000, (n) => `float x${n} = frac(1.5);`)),
  'chained-choices': () => inFunction(`_ = ${repeat('a > 1 ? 1 : ')}1;`),
  'missing-braces': () => inFunction(repeat('if (a > 1) ', long)),
  'integer-divisions': () => inFunction(each(long, (n) => `_ = f32(a / ${n + 2});`)),
  'repeated-conditions': () =>
    inFunction(repeat(`if a == 1 {} ${'else if a == 1 {} '.repeat(100)}`, 1000)),
  'padded-structs': () =>
    each(many, (n) => `struct S${n} { a: f32, b: vec3f, c: f32, d: S${n + 1} }`) +
    `struct S${many} { a: f32 } @group(0) @binding(0) var<storage> s: S${many - 100};`,
  'self-includes': () => repeat('#include "self-includes.wgsl"\n', many),
  'missing-includes': () => each(many, (n) => `#include "m${n}.wgsl"`),
  'doubling-macros': () =>
    `${each(doublings, (n) => `#define M${n + 1} M${n} + M${n}`)}
    #include <a>\nconst a = M${doublings};`,
  'nested-conditions': () => `#include <a>\n${nest('#ifdef A\n', 'const a = 1;\n', '#endif\n')}`,
  placeholders: () => inFunction(each(long, (n) => `_ = {{ value${n} }};`)),
  parentheses: () => `const a = ${nest('(', '1', ')')};`,
  negations: () => `const a = ${repeat('- ')}1;`,
  sum: () => `const a = 1${repeat('+1')};`,
  conjunction: () => `const a = true${repeat('&&true')};`,
  comparisons: () => inFunction(`_ = a${repeat('<a')};`),
  calls: () => `const a = ${nest('abs(', '1', ')')};`,
  swizzles: () => inFunction(`_ = v${repeat('.xyzw')};`),
  indices: () => inFunction(`_ = v${repeat('[0]')};`),
  templates: () => `alias a = ${nest('array<', 'f32', ',1>')};`,
  blocks: () => inFunction(nest('{', '', '}')),
  'unclosed-blocks': () => inFunction(repeat('{')),
  'else-ifs': () => inFunction(`if a > 0 {}${repeat('else if a > 1 {}')}`),
  comments: () => nest('/*', '', '*/'),
  attributes: () => `${repeat('@a ')}fn f() {}`,
  arguments: () => `const a = array(${repeat('1,')});`,
  semicolons: () => repeat(';', 10 * deep),
  'large-file': () =>
    each(
      110_000,
      (n) =>
        `fn f${n}(a: f32, v: vec4f) -> f32 { let b = a * v.x + ${n}.5; return max(b, dot(v, v)); }`,
    ),
  'large-function': () => inFunction(`var x = 0;${repeat('x+=a;', 1_000_000)}`),
  'tiny-declarations': () => repeat('fn f(){}', 10 * deep),
  'broken-declarations': () => repeat('var;', 2 * deep),
  cases: () => inFunction(`switch a { ${each(deep, (n) => `case ${n} {}`)} default {} }`),
  statements: () => inFunction(`var x = 0;${repeat('x += a; if x > 0 { x = 1; }')}`),
  'one-line': () => inFunction(`var é = 0;${'é += a;'.repeat(deep)}`),
  lets: () => inFunction(`let x0 = a;${each(deep, (n) => `let x${n + 1} = x${n};`)}`),
  branches: () => inFunction(each(long, (n) => `var x${n} = a; if a > 0 { x${n} = 1; }`)),
  loops: () =>
    inFunction(each(5000, (n) => `var x${n} = a;`) + repeat('loop { if a > 0 { break; } }', many)),
  'const-chain': () => `const c0 = 1;${each(long, (n) => `const c${n + 1} = c${n};`)}`,
  'const-cycle': () => each(long, (n) => `const c${n} = c${(n + 1) % long};`),
  'call-cycle': () => each(long, (n) => `fn c${n}() { c${(n + 1) % long}(); }`),
  'call-chain': () => `fn c0() { workgroupBarrier(); }
    ${each(long, (n) => `fn c${n + 1}() { c${n}(); }`)}
    @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {
      if i > 0 { c${long}(); }
    }`,
  'override-chain': () => `override c0 = 1;
    ${each(long, (n) => `override c${n + 1} = c${n};`)}
    @compute @workgroup_size(c${long}) fn main() {}
    var<private> p: array<f32, c${long}>;`,
  'struct-chain': () => `struct c0 { a: f32 }${each(long, (n) => `struct c${n + 1} { a: c${n} }`)}`,
  'entry-points': () =>
    `fn c0() {}${each(many, (n) => `fn c${n + 1}() { c${n}(); } @fragment fn e${n}() { c${n}(); }`)}`,
  'doubling-constants': () => `const c0 = array(1, 2);
    ${each(doublings, (n) => `const c${n + 1} = array(c${n}, c${n});`)}
    var<private> p = c${doublings};
    fn f() { let a = c25; }`,
  'doubling-structs': () => `struct c0 { a: f32 }
    ${each(doublings, (n) => `struct c${n + 1} { a: c${n}, b: c${n} }`)}
    const z = c28();`,
  zeros: () =>
    'const z = array<array<vec4f, 60000>, 4000>(); const b = z[5][7].x; var<private> p = z;',
  // The new name is in use, so a rename has to look for conflicts in each user.
  'many-users': () =>
    `const c0 = 1; fn f(renamed: i32) {}${each(deep, (n) => `const u${n} = c0;`)}`,
  'unknown-names': () => each(many, (n) => `const a${n} = b${n};`),
  'unknown-locals': () => inFunction(each(many, (n) => `_ = b${n};`)),
  ifndefs: () => `#import a\n${nest('#ifndef A\n', 'const a = b;\n', '#endif\n')}`,
  'oil-placeholders': () => `#import a\n${inFunction(repeat('_ = #{A};\n', long))}`,
  rivals: () =>
    `#include <a>\n${each(many, (n) => `#ifdef A${n}\nconst a = 1;\n#endif\nconst b${n} = a;`)}`,
  'local-rivals': () =>
    `#include <a>\n${inFunction(`\n${each(many, (n) => `#if A${n}\nlet x = 1;\n#endif\n_ = x;`)}`)}`,
  'conditional-members': () =>
    `#include <a>\nstruct S {\n${each(16_000, (n) => `#if A${n}\na: f32,\n#endif`)}\n}
    fn f(s: S) { ${repeat('_ = s.a;', many)} }`,
  redefinitions: () => `#include <a>\n${repeat('#if A\n#define A 1\n#endif\n', long)}`,
  'multiplying-macros': () =>
    `#include <a>\n${each(9, (n) => `#define m${n} ${`m${n + 1}+`.repeat(99)}1`)}\nconst a = m0;`,
  'includes-in-folders': () => each(long, (n) => `#include "a/b${n}.wgsl"`),
  'jinja-tags': () => `{{ a }}${nest('{% if a %}', '{{', '{% endif %}')}${repeat('{% {# {{')}`,
  'engine-lines': () =>
    `${each(many, (n) => `uniform u${n}: f32;`)}\nfn f() { ${repeat('_ = uniforms.u1;', many)} }`,
};

const wesl = {
  'nested-ifs': () => inFunction(nest('@if(A) {', '', '}')),
  'stacked-ifs': () => `${repeat('@if(A) ')}const a = 1;`,
  'unfinished-ifs': () => repeat('@if(A) a '),
  flags: () => each(long, (n) => `@if(!A${n}) const a${n} = b${n};`),
  elifs: () => `@if(A) const a = 1;${repeat('@elif(B) const a = 1;\n')}`,
  condition: () => `@if(${nest('(', 'A', ')')}) const a = 1;`,
  'conditional-errors': () => inFunction(each(long, (n) => `@if(!A) let x${n}: u32 = 1f;`)),
  'nested-imports': () => `import ${nest('a::{', 'b', '}')};`,
  imports: () =>
    each(long, (n) => `import a${n}::b${n};`) + each(long, (n) => `const c${n} = b${n};`),
  path: () => `const a = ${repeat('a::')}b;`,
};

const computing = (declarations) =>
  `const module = ${create(`"${declarations} @compute @workgroup_size(1) fn main() { _ = u; }"`)}`;
const withUniform = computing('@group(0) @binding(0) var<uniform> u: vec4f;');
const layoutOf = (entries) => `d.createBindGroupLayout({ entries: [${entries}] })`;
const pipelineOf = (layout) =>
  `d.createComputePipeline({ layout: ${layout}, compute: { module } })`;

const js = {
  'layout-entries': () =>
    `${withUniform} const group = ${layoutOf(each(many, (n) => `{binding:${n},visibility:4,buffer:{}},`))};
    ${pipelineOf('d.createPipelineLayout({ bindGroupLayouts: [group] })')};`,
  'bind-groups': () =>
    `${withUniform} const layout = ${pipelineOf('"auto"')}.getBindGroupLayout(0);
    const resource = { buffer: d.createBuffer({ size: 4, usage: 64 }) };
    ${each(12_000, () => 'd.createBindGroup({layout,entries:[{binding:0,resource}]});')}`,
  'doubling-spreads': () =>
    `${withUniform} const e0 = [{ binding: 0, visibility: 4, buffer: {} }];
    ${each(doublings, (n) => `const e${n + 1} = [...e${n}, ...e${n}];`)}
    ${layoutOf(`...e${doublings}`)}; ${layoutOf('...e14')};`,
  attributes: () =>
    `${withUniform} d.createRenderPipeline({ layout: "auto", vertex: { module, buffers: [{ arrayStride: 4,
    attributes: [${each(many, (n) => `{shaderLocation:${n},format:"uint32"},`)}] }] } });`,
  dispatches: () =>
    `${withUniform} const p = ${pipelineOf('"auto"')}, pass = e.beginComputePass();
    ${each(many, () => 'pass.setPipeline(p); pass.dispatchWorkgroups(1);')}`,
  'nested-choices': () => create(`${repeat('x ? "const a = 1;" : ', 5000)}""`),
  'conditional-appends': () =>
    `let s = ""; ${each(many, (n) => `if (x${n}) s += "const a${n} = 1;";`)}${create('s')}`,
  parentheses: () => create(nest('(', '"a"', ')')),
  'unclosed-parentheses': () => create(repeat('(')),
  sum: () => create(`"a"${repeat('+"a"')}`),
  arrays: () => create(nest('[', '', ']')),
  objects: () => create(nest('{a:', '1', '}')),
  templates: () => create(nest('`${', '1', '}`')),
  members: () => create(`a${repeat('.b')}`),
  calls: () => create(`a${repeat('.b()')}`),
  arrows: () => `const f = ${repeat('a=>')}1;${create('f(1)')}`,
  blocks: () => nest('{', create('"const a = b;"'), '}'),
  modules: () => each(15_000, (n) => create(`"const a = ${n};"`)),
  'one-module': () => `const o = { c: "const a = 1;" };${repeat(create('o.c'), many)}`,
  holes: () => create(`\`fn f() { ${repeat('_ = ${x};\n', many)} }\``),
  choices: () => create(`\`${each(10_000, (n) => `\${x${n} ? 'const a${n} = 1;' : ''}`)}\``),
  'doubling-choices': () => `const s0 = "const a = 1;";
    ${each(doublings, (n) => `const s${n + 1} = x${n} ? s${n} : s${n} + " ";`)}
    ${create(`s${doublings}`)}`,
  'near-misses': () => `/*wgsl*/\`${each(many, (n) => `const alpha${n}a = alhpa${n}a;`)}\``,
  marked: () => each(30_000, (n) => `/*wgsl*/\`fn f${n}() {}\`;`),
  'marked-sum': () =>
    `${repeat('a+', long)}/*wgsl*/\`a\`; import w from "./a.wgsl"; x = ${repeat('w+', 2 * long)}w;`,
  'doubling-strings': () => `const s0 = "const a = 1;";
    ${each(doublings, (n) => `const s${n + 1} = \`\${s${n}}\${s${n}}\`;`)}
    ${create(`s${doublings}`)}${create('s14')}`,
  chain: () => `const s0 = "const a = 1;";
    ${each(2 * many, (n) => `const s${n + 1}=s${n};`)}${create(`s${2 * many}`)}`,
  pipelines: () =>
    `const module = ${create('"override N = 1; @compute @workgroup_size(N) fn main() {}"')}
    ${each(12_000, (n) => `d.createComputePipeline({compute:{module,constants:{N:${n}}}});`)}`,
};

const html = { elements: () => `${repeat('<a>')}<script>${create('"a"')}</script>` };
const inRust = (body, items = '') =>
  `use wgpu::*; // wgsl\n${items}\nfn shader(a: u32) {}\nfn f(d: &Device) {\n${body}\n}`;
const createInRust = (text) =>
  `d.create_shader_module(ShaderModuleDescriptor { source: ShaderSource::Wgsl(${text}) });`;
const doubled = (make) => each(doublings, make);

const lines = (text, count) => each(count, () => text);
const rs = {
  'layout-entries': () =>
    inRust(`d.create_bind_group_layout(&BindGroupLayoutDescriptor { entries: &[
    ${each(10_000, (n) => `BindGroupLayoutEntry { binding: ${n}, visibility: ShaderStages::COMPUTE },`)}] });`),
  concats: () => inRust(repeat('concat!(', 2 * long)),
  macros: () => inRust(createInRust(`${repeat('vec![', 10_000)}1${repeat(']', 10_000)}`)),
  'other-macros': () =>
    inRust(`m!(${repeat('shader(', 10_000)}include_str!("a.wgsl")${repeat(')', 10_000)});`),
  blocks: () => inRust(`let a = 1; ${lines('{ shader(a);', 5000)}${lines('}', 5000)}`),
  methods: () => inRust(createInRust(`"const a = 1;"${lines('.into()', 7000)}`)),
  shadows: () =>
    inRust(
      `let mut a = "const a = 1;"; ${lines('let mut a = shader(a);', many)}${createInRust('a')}`,
    ),
  pushes: () =>
    inRust(`let mut a = String::new(); ${lines('a.push_str(" ");', long)}${createInRust('a')}`),
  elements: () => inRust(`let a = [${repeat('0,', deep)}]; ${lines('shader(a[1]);', many)}`),
  attributes: () =>
    inRust(lines('shader(size_of::<S>());', many), `${lines('#[a]', 7000)} struct S;`),
  'doubling-strings': () =>
    inRust(
      createInRust(`S${doublings}`),
      `const S0: &str = "const a = 1;";
      ${doubled((n) => `const S${n + 1}: &str = format!("{S${n}}{S${n}}");`)}`,
    ),
  'doubling-calls': () =>
    inRust(
      createInRust(`shader${doublings}(1)`),
      doubled((n) => `fn shader${n + 1}(a: u32) -> u32 { shader${n}(a) + shader${n}(a) }`),
    ),
  'doubling-structs': () =>
    inRust(
      `shader(size_of::<S${doublings}>());`,
      `#[repr(C)] struct S0 {} ${doubled((n) => `#[repr(C)] struct S${n + 1} { a: S${n}, b: S${n} }`)}`,
    ),
  globs: () =>
    inRust(
      each(5000, (n) => `g${n}(1);`),
      each(5000, (n) => `mod m${n} { pub use super::*; } pub use m${n}::*;`),
    ),
  pipelines: () =>
    inRust(`let m = ${createInRust('"@compute @workgroup_size(1) fn main() {}"')}
    ${lines('d.create_compute_pipeline(&ComputePipelineDescriptor { module: &m });', 10_000)}`),
};

/** Each case makes the files of a folder, by name. The first is the one to open. */
export const cases = {
  ...Object.fromEntries(
    Object.entries({ wgsl, wesl, js, html, rs }).flatMap(([extension, texts]) =>
      Object.entries(texts).map(([name, make]) => {
        const file = `${name}.${extension}`;
        return [file, () => ({ [file]: make() })];
      }),
    ),
  ),
  'doubling-imports': () =>
    Object.fromEntries(
      Array.from({ length: doublings }, (_, n) => [
        `m${n}.wesl`,
        `const a = super::m${n + 1}::a + super::m${n + 1}::b; const b = super::m${n + 1}::a;`,
      ]),
    ),
  'doubling-includes': () =>
    Object.fromEntries(
      Array.from({ length: doublings }, (_, n) => [
        `m${n}.wgsl`,
        `{\n#include "m${n + 1}.wgsl"\n#include "m${n + 1}.wgsl"\n}`,
      ]),
    ),
  'chained-includes': () =>
    Object.fromEntries(
      Array.from({ length: 1000 }, (_, n) => [
        `m${n}.wgsl`,
        `#include "m${n + 1}.wgsl"\nconst a${n} = 1;`,
      ]),
    ),
  'popular-include': () => ({
    'common.wgsl': each(100, (n) => `const c${n} = 1;`),
    ...Object.fromEntries(
      Array.from({ length: 2000 }, (_, n) => [
        `m${n}.wgsl`,
        '#include "common.wgsl"\nconst a = c0;',
      ]),
    ),
  }),
  'joined-declarations': () => ({
    'b.wgsl': repeat('fn f(){}', 260_000),
    'a.wgsl': repeat('fn g(){}', 260_000),
    'wgsld.toml': "modules.all = ['a.wgsl', 'b.wgsl']",
  }),
  'huge-file': () => ({ 'main.wgsl': '', 'huge.wgsl': 'const a = 10;\n\n'.repeat(20_000_000) }),
  'binary-file': () => ({
    'main.wgsl': '',
    'binary.wgsl': Uint8Array.from({ length: 1 << 20 }, (_, n) => (n * n) >> 3),
  }),
};
