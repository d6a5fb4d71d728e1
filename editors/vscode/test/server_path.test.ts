import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { after, test } from 'node:test';
import { findServer, type Places } from '../src/server_path';

const root = mkdtempSync(join(tmpdir(), 'wgsld-path-'));
after(() => {
  rmSync(root, { recursive: true });
});

function makeServer(folder: string, mode = 0o755): string {
  mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(join(root, folder, 'wgsld'), '', { mode });
  return join(root, folder, 'wgsld');
}

const bundled = makeServer('extension');
const onPath = makeServer('bin');
const inHome = makeServer('home/bin');
const inProject = makeServer('project/build');

function find(places: Partial<Places>): string {
  return findServer({
    setting: '',
    bundled,
    trustedFolder: join(root, 'project'),
    home: join(root, 'home'),
    searchPath: dirname(onPath),
    ...places,
  });
}

test('the bundled server comes before PATH', () => {
  assert.equal(find({}), bundled);
  assert.equal(find({ bundled: join(root, 'absent') }), onPath);
  assert.throws(() => find({ bundled: join(root, 'absent'), searchPath: '' }), /Put it on PATH/);
});

test('the setting is a name or a path', () => {
  assert.equal(find({ setting: 'wgsld' }), onPath);
  assert.equal(find({ setting: inHome }), inHome);
  assert.equal(find({ setting: '~/bin/wgsld' }), inHome);
  assert.equal(find({ setting: 'build/wgsld' }), inProject);
});

test('a wrong setting is reported, not passed over', () => {
  for (const setting of ['absent', root, makeServer('not-executable', 0o644)])
    assert.throws(() => find({ setting }), /wgsld\.path names/);
});

test('nothing is found relative to an untrusted or the current folder', () => {
  const fromHere = relative('.', inProject);
  assert.throws(() => find({ setting: fromHere, trustedFolder: undefined }));
  assert.throws(() => find({ setting: 'wgsld', searchPath: dirname(fromHere) }));
});
