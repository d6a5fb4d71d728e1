// Gives each extreme input to the commands and to the editor's requests, under a cap on memory, and prints
// the slowest step. It fails if a step crashes or overruns. Usage: ./dev stress [PATTERN]

import { spawnSync } from 'node:child_process';
import console from 'node:console';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { performance } from 'node:perf_hooks';
import process from 'node:process';
import { clearTimeout, setTimeout } from 'node:timers';
import { pathToFileURL } from 'node:url';
import { cases } from './extreme_inputs.mjs';
import { Server } from './server.mjs';

const [program, pattern = ''] = process.argv.slice(2);
const memoryInKiB = 2 << 20;
const patienceInMs = 10_000;
const capped = ['sh', '-c', `ulimit -v ${memoryInKiB} && exec "$0" "$@"`, program];
const requestFailed = -32803;

function runCommand(...words) {
  const [shell, ...options] = [...capped, ...words];
  const { status, signal, stderr } = spawnSync(shell, options, {
    timeout: patienceInMs,
    stdio: ['ignore', 'ignore', 'pipe'],
    maxBuffer: Infinity,
  });
  const isRefusal = status === 2 && /limit of|whole module/.test(stderr);
  if (status !== 0 && status !== 1 && !isRefusal) throw new Error(`ended with ${signal ?? status}`);
}

/** Places in the first line, the middle and the last line, each just inside a word if it can be. */
function positionsIn(text) {
  return [0, text.length >> 1, Math.max(0, text.length - 12)].map((from) => {
    const lines = text.slice(0, from + text.slice(from).search(/\b[a-z]\d*\b|$/)).split('\n');
    return { line: lines.length - 1, character: lines.at(-1).length };
  });
}

function* requests(text) {
  const whole = { start: { line: 0, character: 0 }, end: { line: text.length, character: 0 } };
  for (const method of ['documentSymbol', 'foldingRange', 'codeLens', 'semanticTokens/full'])
    yield [method, {}];
  yield ['formatting', { options: { tabSize: 2, insertSpaces: true } }];
  for (const method of ['inlayHint', 'semanticTokens/range']) yield [method, { range: whole }];
  for (const position of positionsIn(text)) {
    for (const method of ['hover', 'definition', 'documentHighlight', 'prepareCallHierarchy'])
      yield [method, { position }];
    for (const method of ['typeDefinition', 'completion', 'signatureHelp'])
      yield [method, { position }];
    yield ['references', { position, context: { includeDeclaration: true } }];
    yield ['rename', { position, newName: 'renamed' }];
    yield ['selectionRange', { positions: [position] }];
    yield ['codeAction', { range: { start: position, end: position }, context: {} }];
  }
}

/** Returns the slowest step. */
async function stress(folder, name, text) {
  let slowest = { seconds: 0 };
  const server = await Server.start(capped, folder);
  async function step(label, run) {
    const start = performance.now();
    const watchdog = setTimeout(() => server.stop(), patienceInMs);
    try {
      await run();
    } catch (error) {
      if (error.code !== requestFailed)
        throw new Error(`${label}: ${error.message}`, { cause: error });
    } finally {
      clearTimeout(watchdog);
    }
    const seconds = (performance.now() - start) / 1000;
    if (seconds > slowest.seconds) slowest = { label, seconds };
  }

  const path = join(folder, name);
  const uri = pathToFileURL(path).href;
  try {
    await step('check', () => runCommand('check', path, folder));
    if (name.endsWith('sl'))
      for (const words of [['format', '--check'], ['reflect'], ['check', '--constant', 'c0=2']])
        await step(words.join(' '), () => runCommand(...words, path));
    else if (name.endsWith('.js'))
      await step('format', () => runCommand('format', '--check', path));
    await step('open', () => server.open(uri, text));
    for (const [method, params] of requests(text))
      await step(method, () =>
        server.ask(`textDocument/${method}`, { textDocument: { uri }, ...params }),
      );
    await step('symbol', () => server.ask('workspace/symbol', { query: 'c1' }));
    const middle = positionsIn(text)[1];
    await step('edit', () => server.edit(uri, 2, { start: middle, end: middle }, 'x'));
    await step('check --fix', () => runCommand('check', '--fix', path));
  } finally {
    server.stop();
  }
  return slowest;
}

for (const [name, make] of Object.entries(cases).filter(([name]) => name.match(pattern))) {
  const folder = mkdtempSync(join(tmpdir(), 'wgsld-stress-'));
  mkdirSync(join(folder, '.git'));
  symlinkSync('.', join(folder, 'loop'));
  const files = Object.entries(make());
  for (const [file, contents] of files) writeFileSync(join(folder, file), contents);
  try {
    const { label, seconds } = await stress(folder, ...files[0]);
    console.log(`${name.padEnd(28)}${seconds.toFixed(2).padStart(6)} s  ${label}`);
  } catch (error) {
    console.log(`${name.padEnd(28)}  FAILED  ${error.message}`);
    process.exitCode = 1;
  }
  rmSync(folder, { recursive: true });
}
