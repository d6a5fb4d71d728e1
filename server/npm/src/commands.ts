// The commands as functions, on files in memory.

import { instantiate, type Machine } from './core.js';
import { hostFile, shaderFile } from './file_kinds.js';
import { bytesOf, memoryHost, TextOutput } from './memory_host.js';
import type { CheckOptions, Diagnostic, Files, Input, Options, Reflection } from './types.js';

type Compiled = () => Promise<WebAssembly.Module>;

const errorsFound = 1;

export async function check(
  compiled: Compiled,
  input: Input,
  options: CheckOptions = {},
): Promise<Diagnostic[]> {
  const { entryPoint, constants = {}, coverage } = options;
  const words = ['check', '--format=json'];
  if (coverage) words.push('--coverage');
  if (entryPoint !== undefined) words.push(`--entry=${entryPoint}`);
  for (const [key, value] of Object.entries(constants))
    words.push(`--constant=${key}=${String(value)}`);

  const { files, path } = projectOf(input, options);
  const paths = path
    ? [path]
    : Object.keys(files).filter((each) => shaderFile.test(each) || hostFile.test(each));
  if (paths.length === 0) throw new Error('wgsld: none of the files is a shader or a script');
  const { output } = await run(compiled, files, [...words, '--', ...paths], errorsFound);
  return JSON.parse(output) as Diagnostic[];
}

export async function format(
  compiled: Compiled,
  input: Input,
  options: Options = {},
): Promise<string> {
  const { files, path = refuseWithoutPath() } = projectOf(input, options);
  const { machine } = await run(compiled, files, ['format', '--', path]);
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(machine.read(path));
}

export async function reflect(
  compiled: Compiled,
  input: Input,
  options: Options = {},
): Promise<Reflection> {
  const { files, path = refuseWithoutPath() } = projectOf(input, options);
  const { output } = await run(compiled, files, ['reflect', '--', path]);
  return JSON.parse(output) as Reflection;
}

function projectOf(input: Input, { path }: Options): { files: Files; path: string | undefined } {
  if (typeof input === 'string' || input instanceof Uint8Array) {
    path ??= 'shader.wgsl';
    return { files: { [path]: input }, path };
  }
  if (path !== undefined && !Object.hasOwn(input, path))
    throw new TypeError(`wgsld: the option \`path\` names ${path}, which is not one of the files`);
  return { files: input, path };
}

/** A folder that is deep enough in the project for each `../` of the paths to stay inside. */
function baseFolderFor(paths: string[]): string {
  const depth = paths.reduce((most, path) => Math.max(most, path.split('../').length - 1), 0);
  return `/project${'/-'.repeat(depth)}`;
}

function refuseWithoutPath(): never {
  throw new TypeError('wgsld: the option `path` must say which of the files is meant');
}

/** Each run has an instance of its own, since WebAssembly never gives memory back. */
async function run(
  compiled: Compiled,
  files: Files,
  words: string[],
  worstStatus = 0,
): Promise<{ machine: Machine; output: string }> {
  const core = await instantiate(await compiled());
  const out = new TextOutput();
  const err = new TextOutput();
  const base = baseFolderFor(Object.keys(files));
  const machine = new core.Machine(memoryHost(base, out, err));
  // This marks the top of the project.
  machine.write(`${'../'.repeat(base.split('/').length - 2)}.git`, new Uint8Array());
  for (const [path, contents] of Object.entries(files))
    machine.write(path, bytesOf(contents, path));
  if (machine.run(words) > worstStatus) throw new Error(err.text.trim());
  return { machine, output: out.text };
}
