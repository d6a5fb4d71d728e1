// Times whole LSP round trips on generated shaders, and prints medians. Usage: ./dev bench

import assert from 'node:assert/strict';
import { performance } from 'node:perf_hooks';
import { Folder } from './folder.mjs';
import { command, open, report, time } from './measure.mjs';
import { highlights, savingAndIdling, typingInScript, typingWithImports } from './projects.mjs';
import { Server } from './server.mjs';

/** Gives the first function a name and a number that it has never had. */
async function type(server, uri, count) {
  const range = { start: { line: 3, character: 0 }, end: { line: 3, character: 99 } };
  assert.equal(await server.edit(uri, count + 2, range, `  let typed${count} = ${count}.5;`), 0);
}

function shader(parts) {
  const part = (n) => `struct Light${n} { position: vec3f, color: vec3f, range: f32 }
const FALLOFF${n} = ${n}.0 / 64.0;
fn shade${n}(light: Light${n}, point: vec3f, normal: vec3f) -> vec3f {

  let toLight = light.position - point;
  var sum = vec3f();
  for (var step = 0u; step < 4u; step++) {
    let fade = saturate(1.0 - length(toLight) / light.range) * FALLOFF${n};
    if fade > 0.0 { sum += light.color * fade * max(dot(normal, normalize(toLight)), 0.0); }
  }
  return sum;
}
`;
  return Array.from({ length: parts }, (_, n) => part(n)).join('');
}

async function editing(parts) {
  const text = shader(parts);
  const size = `${Math.round(text.length / 1000)} kB`;
  const uri = 'untitled:edited';
  const server = await Server.start(command);
  await time(`${size}: open`, 5, () => open(server, uri, text));
  await time(`${size}: keystroke`, 201, (round) => type(server, uri, round));
  const at = { textDocument: { uri }, position: { line: 4, character: 16 } };
  for (const method of ['hover', 'definition', 'completion'])
    await time(`${size}: ${method}`, 51, async () =>
      assert(await server.ask(`textDocument/${method}`, at)),
    );
  report(`${size}: peak memory`, server.peakMemory(), 'MiB');
  server.stop();
}

async function longEditing() {
  const uri = 'untitled:edited';
  const server = await Server.start(command);
  await open(server, uri, shader(10));
  for (let count = 1; count <= 100_000; count++) {
    await type(server, uri, count);
    if (count === 10_000 || count === 100_000)
      report(`peak memory after ${count} edits`, server.peakMemory(), 'MiB');
  }
  server.stop();
}

async function largeWorkspace() {
  const folder = new Folder();
  for (let n = 0; n < 5000; n++) folder.write(`part${n % 50}/${n}.wgsl`, shader(10));
  const uri = folder.uri('open.wgsl');
  const server = await Server.start(command, folder.root);
  const start = performance.now();
  const symbols = server.ask('workspace/symbol', { query: 'shade1' });
  await time('open, while 5,000 files are indexed', 1, () => open(server, uri, shader(10)));
  await time('keystroke, while they are indexed', 51, (round) => type(server, uri, round));
  assert((await symbols).length > 0);
  report('the index is ready', performance.now() - start, 'ms');
  server.stop();
  folder.remove();
}

await time('start to first diagnostics', 21, async () => {
  const server = await Server.start(command);
  await open(server, 'untitled:first', shader(3));
  server.stop();
});
await editing(600);
await editing(6000);
await longEditing();
await largeWorkspace();
await typingWithImports();
await typingInScript(30);
await typingInScript(300);
await highlights(1000);
await highlights(10_000);
await savingAndIdling();
