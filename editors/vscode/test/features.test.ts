import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { withEditor } from './editor';

const files = {
  'features.wgsl': readFileSync('../../tests/editors/features.wgsl', 'utf8'),
  'unopened.wgsl': 'fn faraway() {}\n',
};

test('a shader is annotated, written, refactored and searched', () =>
  withEditor({ files }, async (editor) => {
    const { page } = editor;
    const { keyboard } = page;
    const shown = (selector: string, hasText: string | RegExp) =>
      page.locator(selector, { hasText }).first();
    await editor.open('features.wgsl');

    await shown('.codelens-decoration', 'binds cells (0:0)').waitFor();
    await editor.awaitLine('heat: f32 offset 0, then 12 of padding');
    await editor.awaitLine('let cell: Cell');
    await editor.photograph('annotations');

    await editor.format('cells[index].heat = cool(');

    await editor.goTo(16, 27);
    await keyboard.type('\nlet speed = max(cell.');
    await shown('.suggest-widget .monaco-list-row', 'flow').waitFor();
    await shown('.parameter-hints-widget', 'max(').waitFor();
    await editor.photograph('completion');
    await keyboard.type('het, 0);');
    await editor.awaitError();
    await editor.goTo(17, 25);
    await editor.applyAction('Change to `heat`');
    await editor.awaitError('detached');

    await editor.goTo(1, 8);
    await editor.applyAction('Promote `SIZE` to an override');
    await editor.awaitLine('override SIZE: i32');

    await editor.goTo(10, 5);
    await editor.rename('chill');
    await editor.awaitLine('= chill(');

    await editor.runCommand('Calls: Show Call Hierarchy');
    await shown('.sidebar .monaco-list-row', 'main').waitFor();
    await editor.photograph('calls');

    writeFileSync(join(editor.project, 'wgsld.toml'), 'codeLens = false\nhints = 1\n');
    await shown('.notification-toast', 'wgsld.toml:2: unknown setting').waitFor();
    await page.locator('.codelens-decoration').waitFor({ state: 'detached' });

    await editor.runCommand('Go to Symbol in Workspace');
    await page.locator('.quick-input-box input').fill('#faraway');
    await shown('.quick-input-list .monaco-list-row', 'unopened.wgsl').click();
    await editor.awaitLine('fn faraway');
    assert.equal(await editor.errors.count(), 0);
  }));

test('WESL is checked across files, with its inactive code dimmed', () => {
  const wesl = readFileSync('../../tests/editors/imports.wesl', 'utf8');
  return withEditor({ files: { ...files, 'imports.wesl': wesl } }, async (editor) => {
    await editor.open('imports.wesl');
    await editor.awaitError();
    await editor.page.locator('.squiggly-inline-unnecessary').first().waitFor();
    await editor.photograph('imports');
    await editor.goTo(4, 15);
    await editor.page.keyboard.press('F12');
    await editor.awaitLine('struct Cell');
  });
});
