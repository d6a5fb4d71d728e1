// The commands as functions, on files in memory.

import { instantiate, type Machine } from './core.js';
import { memoryHost, TextOutput } from './memory_host.js';
import type { CheckOptions, Diagnostic, Files, Options, Reflection } from './types.js';

type Input = string | Files;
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

  const { files, path = '.' } = projectOf(input, options);
  const { output } = await run(compiled, files, [...words, '--', path], errorsFound);
  // A search of `.` puts that before each path.
  const withoutDot = (key: string, value: unknown) =>
    key === 'file' && path === '.' ? String(value).replace(/^\.\//, '') : value;
  return JSON.parse(output, withoutDot) as Diagnostic[];
}

export async function format(
  compiled: Compiled,
  input: Input,
  options: Options = {},
): Promise<string> {
  const { files, path = refuseWithoutPath() } = projectOf(input, options);
  const { machine } = await run(compiled, files, ['format', '--', path]);
  return machine.read(path);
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
  if (typeof input !== 'string') return { files: input, path };
  path ??= 'shader.wgsl';
  return { files: { [path]: input }, path };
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
  const machine = new core.Machine(memoryHost('/project', out, err));
  machine.write('.git', ''); // So that all the files are one project.
  for (const [path, contents] of Object.entries(files)) machine.write(path, contents);
  if (machine.run(words) > worstStatus) throw new Error(err.text.trim());
  return { machine, output: out.text };
}
