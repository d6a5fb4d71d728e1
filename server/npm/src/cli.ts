#!/usr/bin/env node
// The `wgsld` command. It gives the program Node's disk, environment and streams.

import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { isatty } from 'node:tty';
import { setFlagsFromString } from 'node:v8';
import { instantiate, type Machine, type Output } from './core.js';
import { attempt, nodeDisk, readFrom, withSlashes } from './node_disk.js';
import { serveStandardStreams } from './stdio_server.js';

const couldNotDoTheJob = 2;

function outputTo(stream: NodeJS.WriteStream): Output {
  return {
    write: (bytes) => stream.write(bytes.slice()),
    isTerminal: stream.isTTY,
    hasColors: stream.isTTY && stream.hasColors(),
  };
}

/** Except on Windows, `..` after a symbolic link leads elsewhere than `resolve` would have it. */
function completePath(written: string): string {
  if (process.platform === 'win32') return withSlashes(resolve(written));
  return (isAbsolute(written) ? written : `${process.cwd()}/${written}`).replace(/^\/+/, '/');
}

process.stdout.on('error', (error: Error) => {
  process.stderr.write(`wgsld: cannot write the output: ${error.message}\n`);
  process.exit(couldNotDoTheJob);
});
// A client that closes the log must not end the server.
process.stderr.on('error', () => undefined);
// Otherwise a failure of the program would pass for an error in a shader.
process.on('uncaughtException', (error) => {
  process.stderr.write(`wgsld: internal error: ${error.message}\n`);
  process.exit(couldNotDoTheJob);
});

// Node does not exit until V8 has optimised all that it has begun to, which takes longer than most
// commands do. So for a command, only code that has run for long is optimised.
const words = process.argv.slice(2);
if (words.some((word) => !word.startsWith('-')))
  setFlagsFromString('--wasm-tiering-budget=1000000000');

const core = await instantiate(
  new WebAssembly.Module(readFileSync(new URL('./wgsld.wasm', import.meta.url))),
);
const home = attempt(homedir);
const machine: Machine = new core.Machine({
  disk: nodeDisk,
  out: outputTo(process.stdout),
  err: outputTo(process.stderr),
  home: 'value' in home ? home.value : '',
  completePath,
  environmentVariable: (name) => process.env[name] ?? '',
  readStandardInput: (limit) => attempt(() => readFrom(0, limit)),
  isInputTerminal: () => isatty(0),
  sleep(milliseconds) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
  },
  serve() {
    serveStandardStreams(core, machine);
  },
});
process.exitCode = machine.run(words);
