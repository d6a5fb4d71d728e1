import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { smallTypeScriptProject, withEditor } from './editor';

const files = {
  ...smallTypeScriptProject,
  'pipeline.ts': readFileSync('../../tests/editors/pipeline.ts', 'utf8'),
  'buffers.js': readFileSync('../../tests/editors/buffers.js', 'utf8'),
  'blur.rs': readFileSync('../../tests/editors/blur.rs', 'utf8'),
};

test('descriptors in scripts and in Rust are checked and mended, and their keys are renamed', () =>
  withEditor({ files }, async (editor) => {
    const { keyboard } = editor.page;
    await editor.open('pipeline.ts');
    await editor.awaitError();
    await editor.goTo(8, 25);
    for (let step = 0; step < 10; step++) await keyboard.press('ArrowRight');
    // The list of quick fixes waits for TypeScript's answer too.
    await editor.awaitBreadcrumb('create');
    await editor.showHover('matches no override');
    await editor.photograph('host-error');
    await editor.applyAction('Change to `GROUP_SIZE`');
    await editor.awaitError('detached');

    await editor.goTo(2, 14);
    await editor.rename('LANES');
    await editor.awaitLine('LANES: 64');
    await editor.awaitLine('workgroup_size(LANES)');

    // TypeScript's own server still renames and formats.
    await editor.goTo(8, 10);
    await editor.showHover('const constants');
    await editor.rename('values');
    await editor.awaitLine('constants: values');
    await editor.goTo(6, 7);
    await keyboard.type('   ');
    await editor.page.locator('.view-line', { hasText: /export\s{4}function/ }).waitFor();
    await editor.format('export function');

    await editor.open('buffers.js');
    await editor.awaitError();
    await editor.goTo(10, 40);
    await editor.showHover('`wind` needs 32 bytes');
    await editor.photograph('buffer-size');
    await editor.applyAction('Set `size` to `32`');
    await editor.awaitLine('size: 32');

    await editor.open('blur.rs');
    await editor.awaitError();
    await editor.goTo(15, 30);
    await editor.showHover('no compute entry point');
    await editor.photograph('rust');
    await editor.applyAction('Change to `blur`');
    await editor.awaitError('detached');
    await editor.goTo(2, 12);
    await editor.rename('REACH');
    await editor.awaitLine('("REACH", 8.0)');
  }));
