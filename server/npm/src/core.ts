// The WebAssembly module, and what it asks of JavaScript. server/wasm has the other side.

import load from 'wgsld-loader';

/** `error` is the name of an `errno` value. */
export type Outcome<Value> = { value: Value } | { error: string };

export type FileKind = 'file' | 'folder' | 'link' | 'other';

export interface FileStatus {
  kind: FileKind;
  device: bigint;
  inode: bigint;
  /** In nanoseconds since 1970. */
  modified: bigint;
  size: bigint;
}

/** As `FileSystem` and `Machine` have it in C++. Nothing here may throw. */
export interface Disk {
  status(path: string): Outcome<FileStatus>;
  realPath(path: string): Outcome<string>;
  read(path: string, limit: number): Outcome<Uint8Array>;
  list(folder: string): Outcome<{ name: string; kind: FileKind }[]>;
  replace(path: string, contents: Uint8Array): Outcome<void>;
}

export interface Output {
  /** The bytes hold only during the call. */
  write(bytes: Uint8Array): void;
  isTerminal?: boolean;
  hasColors?: boolean;
}

export interface Host {
  /** Without one, the files are in memory. */
  disk?: Disk;
  out: Output;
  err: Output;
  home: string;
  completePath(written: string): string;
  environmentVariable(name: string): string;
  readStandardInput(limit: number): Outcome<Uint8Array>;
  isInputTerminal(): boolean;
  /** Blocks the thread. */
  sleep(milliseconds: number): void;
  /** Starts to speak LSP on standard input and output. */
  serve(): void;
}

export interface Machine {
  /** Carries out a command line, and gives its exit status. */
  run(words: string[]): number;
  // These are about the files in memory.
  write(path: string, contents: Uint8Array): void;
  read(path: string): Uint8Array | undefined;
  remove(path: string): void;
}

export interface Server {
  receiveStream(bytes: Uint8Array): void;
  receiveBody(body: string): void;
  isFlooded(): boolean;
  /** Gives the milliseconds until the next step, or -1 once the conversation is over. */
  step(): number;
  wasShutDown(): boolean;
  clientProcess(): number;
}

/** One instance of the module. All that it has made is freed with it. */
export interface Core {
  Machine: new (host: Host) => Machine;
  Server: new (machine: Machine, send: (body: Uint8Array) => void) => Server;
}

export function instantiate(module: WebAssembly.Module): Promise<Core> {
  return new Promise((resolve, reject) => {
    load<Core>({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(module, imports).then(done, reject);
      },
    }).then(resolve, reject);
  });
}
