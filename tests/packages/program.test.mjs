// Tries an installed `wgsld` on a project. It needs only Node, so it runs on every system.
//
// $WGSLD names the program. $WGSLD_PLATFORM is its platform, if it runs under wine or qemu.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, linkSync, readdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import process from 'node:process';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Server } from '../benchmark/server.mjs';
import { Folder, project } from './fixtures.mjs';

const program = resolve(process.env.WGSLD);
const command = program.endsWith('.js') ? [process.execPath, program] : [program];
const isWindows = (process.env.WGSLD_PLATFORM ?? process.platform).startsWith('win32');
const isUnderWine = isWindows && process.platform !== 'win32';

/** Wine shows the whole disk as drive Z. */
const forProgram = (path) => (isUnderWine ? `Z:${path.replaceAll('/', '\\')}` : path);
const uriOf = (path) => pathToFileURL(isUnderWine ? `/Z:${path}` : path).href;

function run(folder, words, input = '') {
  const options = { cwd: folder.root, input, encoding: 'utf8' };
  return spawnSync(command[0], [...command.slice(1), ...words], options);
}

function errorsIn(folder, ...paths) {
  const { status, stdout, stderr } = run(folder, ['check', '--format=json', ...paths]);
  const errors = JSON.parse(stdout).filter(({ severity }) => severity === 'error');
  assert.equal(status, errors.length > 0 ? 1 : 0, stderr);
  return errors.map(({ file, line }) => `${file}:${line}`);
}

async function startServer(folder) {
  const server = await Server.start(command);
  server.tell('workspace/didChangeWorkspaceFolders', {
    event: { added: [{ uri: uriOf(folder.root), name: '' }], removed: [] },
  });
  return server;
}

const misspelt = { ...project, 'src/app.js': project['src/app.js'].replace('SIZE', 'SISE') };

test('a project is checked as a whole', (t) => {
  assert.deepEqual(errorsIn(new Folder(t, project), '.'), []);
  const folder = new Folder(t, misspelt);
  assert.deepEqual(errorsIn(folder, '.'), ['./src/app.js:5']);
  assert.deepEqual(errorsIn(folder, 'shaders/größe.wgsl'), ['src/app.js:5']);
  assert.deepEqual(errorsIn(folder, forProgram(folder.root)), [
    `${forProgram(folder.path('src/app.js'))}:5`,
  ]);
  assert.deepEqual(errorsIn(folder, 'src/*.js'), ['src/app.js:5']);
  assert.equal(run(folder, ['check', 'src/*.wgsl']).status, 2);
  assert.equal(run(folder, ['check', 'absent.wgsl']).status, 2);
});

test('a rename reaches every file', async (t) => {
  const folder = new Folder(t, project);
  const server = await startServer(folder);
  try {
    const uri = uriOf(folder.path('shaders/main.wgsl'));
    assert.equal(await server.open(uri, project['shaders/main.wgsl']), 0);
    const position = { line: 0, character: 26 };
    const { changes } = await server.ask('textDocument/rename', {
      textDocument: { uri },
      position,
      newName: 'LANES',
    });

    for (const [changed, edits] of Object.entries(changes)) {
      const name = decodeURIComponent(changed).split('mes shadérs 影/')[1];
      const lines = folder.read(name).split('\n');
      for (const {
        range: { start, end },
        newText,
      } of edits)
        lines[start.line] =
          lines[start.line].slice(0, start.character) +
          newText +
          lines[start.line].slice(end.character);
      folder.write(name, lines.join('\n'));
    }
    for (const [name, text] of Object.entries(project))
      assert.equal(folder.read(name), text.replace('SIZE', 'LANES'));
  } finally {
    await server.end();
  }
});

const formatted = 'override SIZE = 64u;\r\nfn twice(x: f32) -> f32 {\r\n  return x * 2;\r\n}\r\n';

test('formatting replaces a file, and keeps its line ends, permissions and links', (t) => {
  const name = 'shaders/größe.wgsl';
  const folder = new Folder(t, { ...project, 'other/linked.wgsl': project[name] });
  linkSync(folder.path('other/linked.wgsl'), folder.path('other/link.txt'));
  chmodSync(folder.path(name), 0o640);
  const before = statSync(folder.path(name), { bigint: true });

  assert.equal(run(folder, ['format', '--check', '.']).status, 1);
  assert.equal(run(folder, ['format', '.']).status, 0);
  assert.equal(folder.read(name), formatted);
  assert.equal(folder.read('other/link.txt'), formatted);
  assert.deepEqual(readdirSync(folder.path('shaders')).sort(), ['größe.wgsl', 'main.wgsl']);
  const after = statSync(folder.path(name), { bigint: true });
  assert.notEqual(after.ino, before.ino);
  // Wine only imitates the permissions of Windows with those of Linux.
  if (!isUnderWine) assert.equal(after.mode, before.mode);
});

test('a path may be longer than the old limit of Windows', (t) => {
  const name = `${'a long name for a folder/'.repeat(12)}a.wgsl`;
  const folder = new Folder(t, { [name]: 'const   a=1;' });
  assert.equal(run(folder, ['format', '.']).status, 0);
  assert.equal(folder.read(name), 'const a = 1;\n');
});

test('a read-only file is left alone', (t) => {
  const folder = new Folder(t, { 'a.wgsl': 'const   a=1;' });
  chmodSync(folder.path('a.wgsl'), 0o444);
  assert.match(run(folder, ['format', 'a.wgsl']).stderr, /cannot write `a.wgsl`/);
  assert.equal(folder.read('a.wgsl'), 'const   a=1;');
});

test('standard input and output carry bytes as they are', (t) => {
  const folder = new Folder(t, project);
  // In text mode, Windows takes this character for the end of input.
  const text = `// é \x1a\r\n${formatted}`;
  assert.equal(run(folder, ['format', '-'], text).stdout, text);
  assert(run(folder, ['check', '--color=always', '-'], 'const').stdout.includes('\x1b['));
  assert.equal(JSON.parse(run(folder, ['reflect', '-'], text).stdout).overrides[0].default, 64);
  assert.match(run(folder, ['explain', 'override-array-size']).stdout, /override/);
});

test('the deepest syntax that is allowed has enough stack', (t) => {
  const expression = `${'('.repeat(60)}x${' + x'.repeat(440)}${')'.repeat(60)}`;
  const text = `fn f(x: f32) { ${'if x > 0 {'.repeat(60)} _ = ${expression}; ${'}'.repeat(60)} }`;
  const script = `device.createShaderModule({ code: ${'`${'.repeat(2000)}''${'}`'.repeat(2000)} });`;
  const folder = new Folder(t, { 'a.wgsl': text, 'b.wgsl': text, 'c.js': script });
  assert.deepEqual(errorsIn(folder, '.'), []);
});

test('the server ends when its client has died', { skip: isUnderWine }, async () => {
  const client = spawn(process.execPath, ['--eval', 'setInterval(() => {}, 1000)']);
  const server = new Server(command);
  await server.ask('initialize', { processId: client.pid, capabilities: {} });
  // By the next answer, the server has seen the client alive.
  await server.open('untitled:a', '');
  client.kill();
  await once(client, 'exit');
  assert.equal(await server.status, 1);
});

test('Windows spells one path in many ways', { skip: !isWindows }, async (t) => {
  const folder = new Folder(t, misspelt);
  const root = forProgram(folder.root);
  const spellings = [
    root.toUpperCase(),
    root.toLowerCase(),
    `\\\\?\\${root}`,
    `${root}\\src\\..\\`,
  ];
  for (const spelling of spellings) assert.equal(errorsIn(folder, spelling).length, 1, spelling);
  assert.equal(errorsIn(folder, 'src\\app.js', 'SRC/APP.js', ...spellings).length, 1);

  const server = await startServer(folder);
  try {
    // The open text must hide the file, although the script's import spells it otherwise.
    const shouted = uriOf(folder.path('SHADERS/GRÖßE.wgsl')).replace(
      /\/(\w):/,
      (_, drive) => `/${drive.toLowerCase()}%3A`,
    );
    const script = uriOf(folder.path('src/app.js'));
    assert.equal(await server.errors(script), 1);
    await server.open(shouted, `override SISE = 1;\n${project['shaders/größe.wgsl']}`);
    assert.equal(await server.errors(script), 0);
  } finally {
    await server.end();
  }
});
