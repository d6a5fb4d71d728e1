// The least of an LSP client that the measurements need.

import { Buffer } from 'node:buffer';
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

export class Server {
  #process;
  #chunks = [];
  #missing = 0;
  #waiting = new Map();
  #lastId = 0;

  /** `command` is the program and its arguments, and `root` the workspace folder, if any. */
  static async start(command, root) {
    const server = new Server(command);
    const capabilities = { textDocument: { diagnostic: {} } };
    await server.ask('initialize', { rootUri: root && pathToFileURL(root).href, capabilities });
    return server;
  }

  constructor([program, ...options]) {
    this.#process = spawn(program, options, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.#process.stdout.on('data', (chunk) => this.#receive(chunk));
    this.#process.stdin.on('error', () => this.stop());
    this.#process.on('close', (status, signal) => {
      for (const { reject } of this.#waiting.values())
        reject(new Error(`the server ended with ${signal ?? status}`));
    });
  }

  tell(method, params, id) {
    const body = JSON.stringify({ jsonrpc: '2.0', id, method, params });
    this.#process.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  ask(method, params) {
    this.tell(method, params, ++this.#lastId);
    return new Promise((resolve, reject) => this.#waiting.set(this.#lastId, { resolve, reject }));
  }

  async errors(uri) {
    const { items } = await this.ask('textDocument/diagnostic', { textDocument: { uri } });
    return items.filter(({ severity }) => severity === 1).length;
  }

  /** Gives the number of errors. */
  open(uri, text) {
    this.tell('textDocument/didOpen', { textDocument: { uri, languageId: '', version: 1, text } });
    return this.errors(uri);
  }

  /** Gives the number of errors. */
  edit(uri, version, range, text) {
    const contentChanges = [{ range, text }];
    this.tell('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
    return this.errors(uri);
  }

  /** In MiB. Linux only. */
  peakMemory() {
    const status = readFileSync(`/proc/${this.#process.pid}/status`, 'utf8');
    return status.match(/VmHWM:\s*(\d+)/)[1] / 1024;
  }

  stop() {
    this.#process.kill();
  }

  #receive(chunk) {
    this.#chunks.push(chunk);
    this.#missing -= chunk.length;
    while (this.#missing <= 0) {
      const input = Buffer.concat(this.#chunks);
      const header = /^Content-Length: (\d+)\r\n\r\n/.exec(input.toString('ascii', 0, 40));
      if (!header) return;
      const end = header[0].length + Number(header[1]);
      this.#missing = end - input.length;
      if (this.#missing > 0) return;
      this.#chunks = [input.subarray(end)];
      this.#settle(JSON.parse(input.toString('utf8', header[0].length, end)));
    }
  }

  #settle({ id, result, error }) {
    const waiter = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error) waiter?.reject(Object.assign(new Error(error.message), error));
    else waiter?.resolve(result);
  }
}
