// The language server on a message port, with its files in memory.

import { instantiate, type Machine, type Output, type Server } from './core.js';
import { Driver } from './driver.js';
import { bytesOf, memoryHost } from './memory_host.js';
import type { Port, ServeOptions } from './types.js';

/** The parameters of `wgsld/didChangeFiles`. */
export interface FileChanges {
  /** By the path of a `file:` URI. `null` removes a file, or a folder with all that it holds. */
  files: Record<string, string | Uint8Array | null>;
}

const decoder = new TextDecoder();

const log: Output = {
  write(bytes) {
    console.warn(decoder.decode(bytes).trimEnd());
  },
};

export async function serve(
  compiled: () => Promise<WebAssembly.Module>,
  port: Port,
  { files = {} }: ServeOptions = {},
): Promise<void> {
  // A worker drops the messages that come while nothing listens.
  const early: unknown[] = [];
  let receive: (message: unknown) => void = (message) => early.push(message);
  const listener = (event: object) => {
    if ('data' in event) receive(event.data);
  };
  const onClose = () => {
    receive({ jsonrpc: '2.0', method: 'exit' });
  };
  port.addEventListener('message', listener);
  port.addEventListener('close', onClose);
  port.start?.();

  try {
    const core = await instantiate(await compiled());
    // The host takes each path as it is: `store` has spelt it as the server does.
    const machine = new core.Machine({ ...memoryHost('', log, log), completePath: (path) => path });
    const server = new core.Server(machine, (body) => {
      port.postMessage(JSON.parse(decoder.decode(body)));
    });
    store(machine, { files });

    await new Promise<void>((onEnd, onFailure) => {
      const driver = new Driver(server, { soon: (step) => setTimeout(step), onEnd, onFailure });
      receive = (message) => {
        try {
          if (isFileChange(message)) changeFiles(machine, server, message.params);
          else server.receiveBody(JSON.stringify(message ?? null));
        } catch (error) {
          // Such a message is not JSON, or holds something else than texts.
          if (error instanceof TypeError)
            console.warn(`wgsld: ignored a message: ${error.message}`);
          else onFailure(new Error('wgsld: the server has failed', { cause: error }));
        }
        driver.wake();
      };
      early.splice(0).forEach(receive);
    });
  } finally {
    port.removeEventListener('message', listener);
    port.removeEventListener('close', onClose);
  }
}

function isFileChange(message: unknown): message is { params: FileChanges } {
  const { method, params } = Object(message) as { method?: unknown; params?: Partial<FileChanges> };
  return method === 'wgsld/didChangeFiles' && params?.files instanceof Object;
}

function store(machine: Machine, { files }: FileChanges): void {
  for (const [path, contents] of Object.entries(files)) {
    // The URI of a path on Windows has a slash before the drive.
    const onDisk = withSlash(path).replace(/^\/(?=[a-z]:\/)/i, '');
    if (contents === null) machine.remove(onDisk);
    else machine.write(onDisk, bytesOf(contents, path));
  }
}

/** The server then hears of them as it would from a watcher of the disk. */
function changeFiles(machine: Machine, server: Server, change: FileChanges): void {
  const [changed, deleted] = [2, 3];
  store(machine, change);
  const changes = Object.entries(change.files).map(([path, contents]) => ({
    uri: `file://${withSlash(path).replace(/[%?#]/g, encodeURIComponent)}`,
    type: contents === null ? deleted : changed,
  }));
  const method = 'workspace/didChangeWatchedFiles';
  server.receiveBody(JSON.stringify({ jsonrpc: '2.0', method, params: { changes } }));
}

function withSlash(path: string): string {
  return path.replace(/^\/*/, '/');
}
