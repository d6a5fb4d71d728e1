// The types of the API. docs/cli.md says more about each result.

/** The texts of a project by their paths, such as `src/blur.wgsl` and `wgsld.toml`. */
export type Files = Record<string, string | Uint8Array>;

/** One text, or a project. */
export type Input = string | Uint8Array | Files;

export interface Options {
  /**
   * For one text, the name that decides its language; `shader.wgsl` by default. Among several
   * files, the one to work on.
   */
  path?: string;
}

export interface CheckOptions extends Options {
  /** Also check the pipeline that is made from this entry point. */
  entryPoint?: string;
  /** The values of that pipeline's overrides. */
  constants?: Record<string, number | boolean>;
  /** Also list the shaders that are not checked fully, and why. */
  coverage?: boolean;
}

/** Lines and columns count from 1, and a column is one Unicode character. */
export interface Place {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Note extends Place {
  /** Given if it is not the diagnostic's. */
  file?: string;
  message: string;
}

export interface Diagnostic extends Place {
  file: string;
  severity: 'error' | 'warning' | 'info' | 'hint';
  /** The name that `wgsld explain` takes. */
  code: string;
  message: string;
  notes?: Note[];
  help?: string;
}

/** Sizes are in bytes. What an override decides, or what does not apply, is `null`. */
export interface Reflection {
  entryPoints: {
    name: string;
    stage: 'compute' | 'vertex' | 'fragment';
    overrides: string[];
    bindings: string[];
    workgroupSize?: (number | null)[];
    workgroupBytes?: number | null;
  }[];
  overrides: {
    name: string;
    key: string;
    id: number | null;
    type: string;
    initializer: string | null;
    default: number | boolean | null;
    requiredBy: string[];
  }[];
  bindings: {
    name: string;
    group: number;
    binding: number;
    addressSpace: string;
    access: string;
    type: string;
    minimumSize: number | null;
  }[];
  structs: {
    name: string;
    size: number;
    alignment: number;
    members: {
      name: string;
      type: string;
      offset: number;
      size: number;
      alignment: number;
      stride: number | null;
    }[];
  }[];
}

/** A `MessagePort`, or a worker's `self`. Each message is a JSON-RPC object. */
export interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: 'message' | 'close', listener: (event: object) => void): void;
  removeEventListener(type: 'message' | 'close', listener: (event: object) => void): void;
  start?(): void;
}

export interface ServeOptions {
  /** The files that are on disk at first, by the paths of their `file:` URIs. */
  files?: Files;
}
