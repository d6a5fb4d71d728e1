// The API of the npm package, as it is installed in $WGSLD_INSTALLED from $WGSLD_ARCHIVE.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { on } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import process from 'node:process';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { MessageChannel } from 'node:worker_threads';
import { Folder, project } from './fixtures.mjs';

const installed = process.env.WGSLD_INSTALLED;
const entry = createRequire(join(installed, 'user.js')).resolve('wgsld');
const { check, format, reflect, serve } = await import(pathToFileURL(entry));

const errorsOf = (diagnostics) =>
  diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ file, line }) => `${file}:${line}`);

test('the package has the version of its program, the notices, and no script', () => {
  const read = (name) => readFileSync(join(installed, 'node_modules/wgsld', name), 'utf8');
  const { version, scripts, dependencies } = JSON.parse(read('package.json'));
  assert.equal(String(execFileSync(process.env.WGSLD, ['--version'])), `wgsld ${version}\n`);
  assert.deepEqual([scripts, dependencies], [undefined, undefined]);
  for (const name of ['LLVM Support', 'tree-sitter', 'toml++', 'Emscripten'])
    assert(read('NOTICES.txt').includes(`===== ${name} =====`), name);
});

test('the package has at most 2.5 MB', () => {
  const { size } = statSync(process.env.WGSLD_ARCHIVE);
  assert(size <= 2_500_000, `it has ${size} bytes`);
});

test('check takes a text, a project, or a file of one', async () => {
  assert.deepEqual(errorsOf(await check('\nconst a: u32 = 1.5;')), ['shader.wgsl:2']);
  assert.deepEqual(errorsOf(await check(project)), []);
  const broken = { ...project, 'shaders/größe.wgsl': 'override SIZE = 64u;' };
  assert.deepEqual(errorsOf(await check(broken)), ['shaders/main.wgsl:3']);
  assert.deepEqual(errorsOf(await check(broken, { path: 'shaders/größe.wgsl' })), [
    'shaders/main.wgsl:3',
  ]);
  await assert.rejects(check({ 'README.md': '' }), /none of the files/);

  const far = { '../a.wgsl': 'const', '/b.wgsl': 'const', 'node_modules/c.wgsl': 'const' };
  assert.deepEqual(
    errorsOf(await check(far)),
    Object.keys(far).map((name) => `${name}:1`),
  );
  assert.deepEqual(errorsOf(await check('// \ud83d\nconst')), ['shader.wgsl:2']);
});

test('check takes a pipeline', async () => {
  const shader = 'override N = 1;\n@compute @workgroup_size(N) fn main() {}';
  assert.deepEqual(errorsOf(await check(shader, { entryPoint: 'main', constants: { N: 8 } })), []);
  assert.deepEqual(errorsOf(await check(shader, { constants: { N: 0 } })), ['shader.wgsl:2']);
});

test('format and reflect', async () => {
  assert.equal(await format('const   é=1;'), 'const é = 1;\n');
  const files = { 'wgsld.toml': '[format]\nindentWidth = 3', 'a.wgsl': 'fn f() {\nreturn;\n}\n' };
  assert.equal(await format(files, { path: 'a.wgsl' }), 'fn f() {\n   return;\n}\n');
  await assert.rejects(format(files), /`path`/);
  await assert.rejects(format(files, { path: '.' }), /not one of the files/);
  assert.equal(
    await format('\ufeffconst   long_enough_name=1;'),
    '\ufeffconst long_enough_name = 1;\n',
  );

  const { entryPoints } = await reflect(project, { path: 'shaders/main.wgsl' });
  assert.deepEqual(entryPoints[0].overrides, ['SIZE']);
  await assert.rejects(reflect('const a = b;'), /`b`/);
});

test('the server on a port follows its files, and heeds a cancellation', async (t) => {
  const { port1, port2 } = new MessageChannel();
  t.after(() => port1.close());
  const messages = on(port1, 'message');
  const send = (method, params, id) => port1.postMessage({ jsonrpc: '2.0', method, params, id });
  const next = async () => (await messages.next()).value[0];
  const errorCount = async () =>
    (await next()).params.diagnostics.filter(({ severity }) => severity === 1).length;

  const ended = serve(port2, {
    files: {
      '/app/wesl.toml': 'edition = "unstable_2025"\nroot = "."',
      '/app/util.wesl': 'fn a() {}',
    },
  });
  send('initialize', { rootUri: 'file:///app', capabilities: {} }, 1);
  assert.equal((await next()).result.serverInfo.name, 'wgsld');

  const uri = 'file:///app/main.wesl';
  const text = 'import package::util::b;\nfn main() { b(); }';
  send('textDocument/didOpen', { textDocument: { uri, languageId: 'wgsl', version: 1, text } });
  assert((await errorCount()) > 0);
  send('wgsld/didChangeFiles', { files: { '/app/util.wesl': 'fn b() {}' } });
  assert.equal(await errorCount(), 0);

  send('textDocument/hover', { textDocument: { uri }, position: { line: 1, character: 12 } }, 2);
  send('$/cancelRequest', { id: 2 });
  assert.equal((await next()).error.code, -32800);
  send('exit');
  await ended;
});

test('the server outlives a message that is not JSON, and ends with its port', async (t) => {
  const warn = t.mock.method(globalThis.console, 'warn', () => undefined);
  const { port1, port2 } = new MessageChannel();
  const ended = serve(port2);
  port1.postMessage({ id: 1n });
  port1.postMessage({ method: 'wgsld/didChangeFiles', params: { files: { '/a.wgsl': 3 } } });
  port1.close();
  await ended;
  assert.equal(warn.mock.callCount(), 2);
});

test('the types fit', (t) => {
  const folder = new Folder(
    t,
    {
      'user.mts': `import { check, reflect, serve, type Diagnostic } from 'wgsld';
      export const found: Diagnostic[] = await check({ 'a.wgsl': '' }, { constants: { A: true } });
      export const size: number | undefined = (await reflect('')).structs[0]?.size;
      await serve(new MessageChannel().port1);
      await serve(self);
      // @ts-expect-error: a constant is a number or a boolean.
      await check('', { constants: { A: '1' } });`,
    },
    installed,
  );
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];
  execFileSync('tsc', [...options, 'user.mts'], { cwd: folder.root, stdio: 'inherit' });
});
