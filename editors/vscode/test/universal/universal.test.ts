// The universal package, which $WGSLD_UNIVERSAL_VSIX names.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { withEditor } from '../editor';

const files = {
  'wgsld.toml': '[prelude]\n"main.wgsl" = ["lib/sizes.wgsl"]\n',
  'lib/sizes.wgsl': '\n/// The side of one tile.\nconst TILE = 8;\n',
  'main.wgsl': 'var<private> cells: array<f32, TILE>;\nfn first() -> f32 { return cels[0]; }\n',
};

const places = {
  Node: { kind: 'workspace', sign: 'cli.mjs' },
  'a browser': { kind: 'web', sign: 'worker' },
};

for (const [place, { kind, sign }] of Object.entries(places))
  test(`the WebAssembly server works across files in ${place}`, () => {
    const vsix = process.env.WGSLD_UNIVERSAL_VSIX;
    assert(vsix);
    const settings = { 'remote.extensionKind': { 'wgsld.wgsld': [kind] } };
    return withEditor({ files, settings, extensions: [vsix] }, async (editor) => {
      await editor.open('main.wgsl');
      await editor.awaitError();
      await editor.goTo(2, 29);
      await editor.applyAction('Change to `cells`');
      await editor.awaitError('detached');

      await editor.goTo(1, 33);
      await editor.showHover('The side of one tile.');
      await editor.photograph(`universal-${kind}`);
      await editor.page.keyboard.press('Escape');

      // The other file is not open, so its change must come from the disk.
      writeFileSync(join(editor.project, 'lib/sizes.wgsl'), '\n\n\noverride TILE = 8;\n');
      await editor.awaitError();
      await editor.page.keyboard.press('F12');
      await editor.awaitLine('override TILE');
      await editor.awaitCursor(4, 10);

      await editor.runCommand('wgsld: Show Log');
      await editor.page.locator('.output-view .view-line', { hasText: sign }).waitFor();
    });
  });
