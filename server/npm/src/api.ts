import * as commands from './commands.js';
import { serve } from './port_server.js';
import type * as types from './types.js';

export interface Api {
  /** Checks one text, or a project: all of it, or the file that `path` names. */
  check: (input: types.Input, options?: types.CheckOptions) => Promise<types.Diagnostic[]>;
  /** Gives a shader's text, formatted. */
  format: (input: types.Input, options?: types.Options) => Promise<string>;
  /** Gives a shader's entry points, overrides, bindings and layouts. It fails on an error. */
  reflect: (input: types.Input, options?: types.Options) => Promise<types.Reflection>;
  /** Runs the language server on a port, until the client sends `exit` or closes it. */
  serve: (port: types.Port, options?: types.ServeOptions) => Promise<void>;
}

/** The module is compiled at the first call, and kept unless that fails. */
export function makeApi(readModule: () => Promise<BufferSource>): Api {
  let module: Promise<WebAssembly.Module> | undefined;
  const compiled = () =>
    (module ??= readModule()
      .then((bytes) => WebAssembly.compile(bytes))
      .catch((error: unknown) => {
        module = undefined;
        throw error;
      }));
  return {
    check: (input, options) => commands.check(compiled, input, options),
    format: (input, options) => commands.format(compiled, input, options),
    reflect: (input, options) => commands.reflect(compiled, input, options),
    serve: (port, options) => serve(compiled, port, options),
  };
}
