// Times whole LSP round trips on generated shaders, and prints medians. Usage: ./dev bench

import assert from 'node:assert/strict';
import { Buffer } from 'node:buffer';
import { spawn } from 'node:child_process';
import console from 'node:console';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { performance } from 'node:perf_hooks';
import process from 'node:process';
import { pathToFileURL } from 'node:url';

class Server {
  #process = spawn(process.argv[2], { stdio: ['pipe', 'pipe', 'inherit'] });
  #input = Buffer.alloc(0);
  #waiting = new Map();
  #lastId = 0;

  static async start(root) {
    const server = new Server();
    const capabilities = { textDocument: { diagnostic: {} } };
    await server.ask('initialize', { rootUri: root && pathToFileURL(root).href, capabilities });
    return server;
  }

  constructor() {
    this.#process.stdout.on('data', (chunk) => this.#receive(chunk));
  }

  tell(method, params, id) {
    const body = JSON.stringify({ jsonrpc: '2.0', id, method, params });
    this.#process.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  ask(method, params) {
    this.tell(method, params, ++this.#lastId);
    return new Promise((resolve) => this.#waiting.set(this.#lastId, resolve));
  }

  async errors(uri) {
    const { items } = await this.ask('textDocument/diagnostic', { textDocument: { uri } });
    return items.filter(({ severity }) => severity === 1).length;
  }

  async open(uri, text) {
    this.tell('textDocument/didOpen', {
      textDocument: { uri, languageId: 'wgsl', version: 1, text },
    });
    assert.equal(await this.errors(uri), 0);
  }

  /** Gives the first function a name and a number that it has never had. */
  async type(uri, count) {
    const range = { start: { line: 3, character: 0 }, end: { line: 3, character: 99 } };
    const contentChanges = [{ range, text: `  let typed${count} = ${count}.5;` }];
    this.tell('textDocument/didChange', {
      textDocument: { uri, version: count + 2 },
      contentChanges,
    });
    assert.equal(await this.errors(uri), 0);
  }

  /** In MiB. Linux only. */
  peakMemory() {
    return (
      readFileSync(`/proc/${this.#process.pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1] / 1024
    );
  }

  stop() {
    this.#process.stdin.end();
  }

  #receive(chunk) {
    this.#input = Buffer.concat([this.#input, chunk]);
    for (
      let header;
      (header = /^Content-Length: (\d+)\r\n\r\n/.exec(this.#input.toString('ascii', 0, 40)));
    ) {
      const end = header[0].length + Number(header[1]);
      if (this.#input.length < end) return;
      const { id, result } = JSON.parse(this.#input.toString('utf8', header[0].length, end));
      this.#input = this.#input.subarray(end);
      this.#waiting.get(id)?.(result);
      this.#waiting.delete(id);
    }
  }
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

async function time(name, rounds, run) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await run(round);
    times.push(performance.now() - start);
  }
  report(name, times.sort((a, b) => a - b)[rounds >> 1], 'ms');
}

function report(name, value, unit) {
  console.log(`${name.padEnd(56)}${value.toFixed(2).padStart(9)} ${unit}`);
}

async function editing(parts) {
  const text = shader(parts);
  const size = `${Math.round(text.length / 1000)} kB`;
  const uri = 'untitled:edited';
  const server = await Server.start();
  await time(`${size}: open`, 5, () => server.open(uri, text));
  await time(`${size}: keystroke`, 201, (round) => server.type(uri, round));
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
  const server = await Server.start();
  await server.open(uri, shader(10));
  for (let count = 1; count <= 100_000; count++) {
    await server.type(uri, count);
    if (count === 10_000 || count === 100_000)
      report(`peak memory after ${count} edits`, server.peakMemory(), 'MiB');
  }
  server.stop();
}

async function largeWorkspace() {
  const root = mkdtempSync(join(tmpdir(), 'wgsld-bench-'));
  for (let n = 0; n < 5000; n++) {
    mkdirSync(join(root, `part${n % 50}`), { recursive: true });
    writeFileSync(join(root, `part${n % 50}`, `${n}.wgsl`), shader(10));
  }
  const uri = pathToFileURL(join(root, 'open.wgsl')).href;
  const server = await Server.start(root);
  const start = performance.now();
  const symbols = server.ask('workspace/symbol', { query: 'shade1' });
  await time('open, while 5,000 files are indexed', 1, () => server.open(uri, shader(10)));
  await time('keystroke, while they are indexed', 51, (round) => server.type(uri, round));
  assert((await symbols).length > 0);
  report('the index is ready', performance.now() - start, 'ms');
  server.stop();
  rmSync(root, { recursive: true });
}

await time('start to first diagnostics', 21, async () => {
  const server = await Server.start();
  await server.open('untitled:first', shader(3));
  server.stop();
});
await editing(600);
await editing(6000);
await longEditing();
await largeWorkspace();
