import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, withEditor } from './editor';

const tiles = readFileSync('../../tests/editors/tiles.wgsl', 'utf8');

test('an error is shown, explored and mended', () =>
  withEditor({ files: { 'tiles.wgsl': tiles } }, async (editor) => {
    const { keyboard } = editor.page;
    await editor.open('tiles.wgsl');
    await editor.awaitError();
    assert.equal(await editor.errors.count(), 1);

    await editor.goTo(4, 33);
    await editor.showHover('The side of one tile.');
    const hover = await editor.hover.innerText();
    assert.match(hover, /`TILE` is an override/);
    assert.match(hover, /override-array-size/);
    assert.match(hover, /tiles\.wgsl\(2, 10\)/);
    await editor.photograph('error');
    await keyboard.press('Escape');

    await editor.goTo(9, 1);
    for (const key of ['ArrowLeft', 'Control+ArrowLeft', 'Control+ArrowLeft', 'Control+ArrowLeft'])
      await keyboard.press(key);
    await keyboard.press('F12');
    await editor.awaitCursor(12, 4);

    await editor.goTo(2, 1);
    await keyboard.press('Control+Delete');
    await keyboard.type('const');
    await keyboard.press('Escape');
    await editor.awaitError('detached');
    await editor.goTo(4, 33);
    await editor.showHover('const TILE');
    assert.equal(await editor.errors.count(), 0);
    await editor.photograph('mended');

    await editor.runCommand('wgsld: Show Log');
    await editor.page.locator('.output-view .view-line', { hasText: 'Starting' }).waitFor();
  }));

test('an untrusted folder is checked, but cannot choose the server', () => {
  const files = {
    'tiles.wgsl': tiles,
    'tools/server': '#!/bin/sh\ntouch "$0.ran"\n',
    '.vscode/settings.json': '{}',
  };
  return withEditor({ files, untrusted: true }, async (editor) => {
    const server = join(editor.project, 'tools/server');
    const settings = JSON.stringify({ 'wgsld.path': server, 'editor.lineNumbers': 'off' });
    writeFileSync(join(editor.project, '.vscode/settings.json'), settings);
    await editor.page.reload();
    await editor.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
    await editor.open('tiles.wgsl');
    await editor.awaitError();
    // The harmless setting shows that the file was read.
    assert.equal(await editor.page.locator('.line-numbers', { hasText: '1' }).count(), 0);
    assert(!existsSync(`${server}.ran`));
  });
});

test('a missing server is named, and a corrected setting takes effect at once', () => {
  const files = { 'tiles.wgsl': tiles, '.vscode/settings.json': '{"wgsld.path": "bin/absent"}' };
  return withEditor({ files }, async (editor) => {
    await editor.open('tiles.wgsl');
    const message = 'wgsld.path names "bin/absent", but no such program was found';
    await editor.page.locator('.notification-toast', { hasText: message }).waitFor();
    await editor.photograph('missing-server');
    writeFileSync(join(editor.project, '.vscode/settings.json'), '{}');
    await editor.awaitError();
  });
});

test('a change to another server, or a restart, takes effect without a message', () => {
  const files = {
    'tiles.wgsl': tiles,
    // The bundled server, which leaves a sign each time it starts.
    'tools/server': '#!/bin/sh\necho start >>starts\nexec ~/extensions/wgsld.*/dist/bin/wgsld\n',
    '.vscode/settings.json': '{}',
  };
  return withEditor({ files }, async (editor) => {
    await editor.open('tiles.wgsl');
    await editor.awaitError();
    writeFileSync(join(editor.project, '.vscode/settings.json'), '{"wgsld.path": "tools/server"}');
    const awaitStarts = (count: number) =>
      eventually(async () => {
        const starts = await readFile(join(editor.project, 'starts'), 'utf8');
        assert.equal(starts, 'start\n'.repeat(count));
      });
    await awaitStarts(1);
    await editor.awaitError();

    await editor.runCommand('wgsld: Restart Server');
    await awaitStarts(2);
    // Only the new server can have seen this line.
    await editor.goTo(3, 1);
    await editor.page.keyboard.type('!');
    await editor.errors.nth(1).waitFor();
    assert.deepEqual(await editor.notifications().allInnerTexts(), []);
  });
});
