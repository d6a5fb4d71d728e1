import type { Host, Output } from './core.js';

/** Collects text. */
export class TextOutput implements Output {
  text = '';
  private readonly decoder = new TextDecoder();

  write(bytes: Uint8Array): void {
    this.text += this.decoder.decode(bytes, { stream: true });
  }
}

/** Has no disk, environment or input. Every path is within `folder`. */
export function memoryHost(folder: string, out: Output, err: Output): Host {
  return {
    out,
    err,
    home: '',
    completePath: (path) => `${folder}/${path}`,
    environmentVariable: () => '',
    readStandardInput: () => ({ error: 'ENOTSUP' }),
    isInputTerminal: () => false,
    sleep: () => undefined,
    serve: () => undefined,
  };
}

/** Emscripten's own encoder loses the character after half of a surrogate pair. */
export function bytesOf(contents: unknown, path: string): Uint8Array {
  if (typeof contents === 'string') return new TextEncoder().encode(contents);
  if (contents instanceof Uint8Array) return contents;
  throw new TypeError(`wgsld: the contents of ${path} must be a string or a Uint8Array`);
}
