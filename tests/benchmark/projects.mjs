// The measurements of ./dev bench whose shaders span several files.

import assert from 'node:assert/strict';
import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { Folder } from './folder.mjs';
import { command, open, report, time } from './measure.mjs';
import { Server } from './server.mjs';

const modules = 20;
const functionsInModule = 50;
const fileChanged = 2;

const lines = (count, make) => Array.from({ length: count }, (_, n) => `${make(n)}\n`).join('');

/** Each function calls the one before it, so that an importer of the last needs them all. */
const library = `fn step0(v: vec3f) -> vec3f { return v; }
${lines(functionsInModule, (n) => `fn step${n + 1}(v: vec3f) -> vec3f { return step${n}(v) * ${n}.5; }`)}
fn shade(v: vec3f) -> vec3f { return step${functionsInModule}(v); }
`;

const importer = `${lines(modules, (n) => `import package::part${n}::shade as shade${n};`)}
fn shadeAll(v: vec3f) -> vec3f {

  var sum = vec3f();
${lines(modules, (n) => `  sum += shade${n}(v);`)}
  return sum;
}
`;

function weslProject() {
  const folder = new Folder({ 'wesl.toml': '', 'shaders/main.wesl': importer });
  for (let n = 0; n < modules; n++) folder.write(`shaders/part${n}.wesl`, library);
  return folder;
}

/** Some are of kinds that the server has to search for shaders, and some it can pass by. */
function addUnrelatedFiles(folder) {
  const extensions = ['js', 'ts', 'rs', 'json', 'md'];
  for (let n = 0; n < 50_000; n++) {
    const parent = `area${Math.floor(n / 1000)}/part${Math.floor(n / 20)}`;
    folder.write(`${parent}/${n}.${extensions[n % extensions.length]}`, `// ${n}\n`);
  }
}

/** Returns once the first search of the folder is over. */
async function openImporter(folder, options) {
  const server = await Server.start(command, folder.root, options);
  const uri = folder.uri('shaders/main.wesl');
  await open(server, uri, importer);
  await untilQuiet(server);
  return { server, uri };
}

/** As a percentage of one core. */
async function cpuUseOver(server, milliseconds) {
  const start = performance.now();
  const before = server.cpuTime();
  await sleep(milliseconds);
  return (100 * (server.cpuTime() - before)) / (performance.now() - start);
}

/** No message says that a search is over. A server that never rests is measured as it is. */
async function untilQuiet(server) {
  for (let tries = 0; tries < 30; tries++) if ((await cpuUseOver(server, 1000)) < 5) return;
}

export async function typingWithImports() {
  const folder = weslProject();
  const { server, uri } = await openImporter(folder);
  const line = importer.split('\n').indexOf('  var sum = vec3f();') - 1;
  const range = { start: { line, character: 0 }, end: { line, character: 99 } };
  await time(`keystroke in WESL with ${modules} imports`, 201, async (round) =>
    assert.equal(await server.edit(uri, round + 2, range, `  let typed${round} = ${round}.5;`), 0),
  );
  server.stop();
  folder.remove();
}

/** A shader in a template, with its pipeline, its bind group and a dispatch. */
const kernel = (n) => `const code${n} = /* wgsl */ \`
  struct Item { position: vec3f, speed: f32 }
  @group(0) @binding(0) var<storage, read_write> items: array<Item>;
  override STEP = 1.0;
  @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {

    items[id.x].position += vec3f(items[id.x].speed * STEP);
  }\`;
const pipeline${n} = device.createComputePipeline({
  layout: 'auto',
  compute: { module: device.createShaderModule({ code: code${n} }), constants: { STEP: 2 } },
});
const buffer${n} = device.createBuffer({ size: 1024, usage: GPUBufferUsage.STORAGE });
const group${n} = device.createBindGroup({
  layout: pipeline${n}.getBindGroupLayout(0),
  entries: [{ binding: 0, resource: { buffer: buffer${n} } }],
});
function run${n}(encoder) {
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline${n});
  pass.setBindGroup(0, group${n});
  pass.dispatchWorkgroups(1);
}`;

/** Every other keystroke makes an error, so that a stale answer cannot pass for a fast one. */
export async function typingInScript(shaders) {
  const text = `\n${lines(shaders, kernel)}`;
  const folder = new Folder({ 'main.js': text });
  const uri = folder.uri('main.js');
  const server = await Server.start(command, folder.root);
  await open(server, uri, text);
  await untilQuiet(server);
  let version = 1;
  const type = async (line, typed, errors) => {
    const range = { start: { line, character: 0 }, end: { line, character: 99 } };
    assert.equal(await server.edit(uri, ++version, range, typed), errors);
  };
  await time(`script with ${shaders} shaders: keystroke in a shader`, 201, (round) =>
    type(6, `let typed: u32 = ${round}${round % 2 ? '.5' : ''};`, round % 2),
  );
  await time(`script with ${shaders} shaders: keystroke in the script`, 51, (round) =>
    type(0, `const typed = ${round};`, 0),
  );
  server.stop();
  folder.remove();
}

export async function highlights(uses) {
  const declaration = 'const SCALE = 2;\n';
  const user = `fn total() {\n  var sum = 0;\n${'  sum += SCALE;\n'.repeat(uses)}}\n`;
  // The first file of each is the one to open.
  const projects = {
    plain: { 'main.wgsl': declaration + user },
    joined: {
      'main.wgsl': user,
      'scale.wgsl': declaration,
      'wgsld.toml': "modules.all = ['scale.wgsl', 'main.wgsl']",
    },
    WESL: {
      'shaders/main.wesl': `import package::scale::SCALE;\n${user}`,
      'shaders/scale.wesl': declaration,
      'wesl.toml': '',
    },
  };
  for (const [kind, files] of Object.entries(projects)) {
    const folder = new Folder(files);
    const [[path, text]] = Object.entries(files);
    const uri = folder.uri(path);
    const server = await Server.start(command, folder.root);
    await open(server, uri, text);
    const at = { textDocument: { uri }, position: { line: 3, character: 10 } };
    await time(`highlight of ${uses} uses, ${kind}`, 11, async () =>
      assert((await server.ask('textDocument/documentHighlight', at)).length >= uses),
    );
    server.stop();
    folder.remove();
  }
}

/** Every other save breaks the importer, so that a stale answer cannot pass for a fast one. */
async function saving(folder, setting) {
  const { server, uri } = await openImporter(folder, { watchesFiles: true });
  const saved = 'shaders/part0.wesl';
  const changes = [{ uri: folder.uri(saved), type: fileChanged }];
  const breaks = (round) => round % 2 === 1;
  const write = (round) =>
    folder.write(saved, breaks(round) ? library.replace('fn shade', 'fn renamed') : library);
  const notify = async (round) => {
    server.tell('workspace/didChangeWatchedFiles', { changes });
    assert.equal((await server.errors(uri)) > 0, breaks(round));
  };
  await time(`save of an import, ${setting}`, 21, notify, write);
  server.stop();
}

async function idling(folder, setting, watchesFiles) {
  const { server } = await openImporter(folder, { watchesFiles });
  const name = `idle CPU, ${setting}, ${watchesFiles ? 'with' : 'no'} watchers`;
  report(name, await cpuUseOver(server, 10_000), '%');
  server.stop();
}

/** They share a folder, because it is slow to make. */
export async function savingAndIdling() {
  const folder = weslProject();
  await saving(folder, 'in a small project');
  addUnrelatedFiles(folder);
  await saving(folder, 'beside 50,000 files');
  for (const watchesFiles of [true, false])
    await idling(folder, 'beside 50,000 files', watchesFiles);
  folder.remove();
}
