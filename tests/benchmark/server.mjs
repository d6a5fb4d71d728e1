// The least of an LSP client that the measurements need.

import { Buffer } from 'node:buffer';
import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

export class Server {
  #process;
  #chunks = [];
  #missing = 0;
  #waiting = new Map();
  #lastId = 0;

  /**
   * `command` is the program and its arguments, and `root` the workspace folder, if any. With
   * `watchesFiles`, the server expects to be told of changes on disk.
   */
  static async start(command, root, { watchesFiles = false } = {}) {
    const server = new Server(command);
    const capabilities = {
      textDocument: { diagnostic: {} },
      workspace: { didChangeWatchedFiles: { dynamicRegistration: watchesFiles } },
    };
    await server.ask('initialize', { rootUri: root && pathToFileURL(root).href, capabilities });
    server.tell('initialized', {});
    return server;
  }

  constructor([program, ...options]) {
    this.#process = spawn(program, options, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.#process.stdout.on('data', (chunk) => this.#receive(chunk));
    this.#process.stdin.on('error', () => this.stop());
    /** Its exit status, once it has ended. */
    this.status = new Promise((resolve) => this.#process.on('close', resolve));
    this.#process.on('close', (status, signal) => {
      for (const { reject } of this.#waiting.values())
        reject(new Error(`the server ended with ${signal ?? status}`));
    });
  }

  tell(method, params, id) {
    this.#send({ id, method, params });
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

  /** In ms, over the threads that are alive. Linux only. `stat` would round to 10 ms. */
  cpuTime() {
    const threads = `/proc/${this.#process.pid}/task`;
    return readdirSync(threads)
      .map((thread) => parseInt(readFileSync(`${threads}/${thread}/schedstat`, 'utf8')) / 1e6)
      .reduce((sum, time) => sum + time);
  }

  async end() {
    await this.ask('shutdown');
    this.tell('exit');
    await this.status;
  }

  stop() {
    this.#process.kill();
  }

  #send(message) {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    this.#process.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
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

  #settle({ id, method, result, error }) {
    // The server numbers its own requests, such as the one for watchers, so their ids are not ours.
    if (method) {
      if (id !== undefined) this.#send({ id, result: null });
      return;
    }
    const waiter = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error) waiter?.reject(Object.assign(new Error(error.message), error));
    else waiter?.resolve(result);
  }
}
