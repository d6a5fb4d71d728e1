// Makes the README's picture. Usage: ./dev screenshot

import { withEditor } from './editor';

const shader = `@group(0) @binding(0) var<storage, read_write> cells: array<f32>;

// The side of the square that one workgroup handles.
override TILE = 8u;

var<workgroup> tile: array<f32, TILE * TILE>;
var<private> table: array<f32, TILE * 2>;

@compute @workgroup_size(TILE, TILE)
fn blur(@builtin(local_invocation_index) index: u32) {
  tile[index] = cells[index];
  workgroupBarrier();
  cells[index] = tile[index] * table[index % TILE];
}
`;

const setup = {
  files: { 'blur.wgsl': shader },
  settings: {
    'breadcrumbs.enabled': false,
    'editor.hover.above': false,
    'workbench.activityBar.location': 'hidden',
  },
  viewport: { width: 1000, height: 520 },
};

void withEditor(setup, async (editor) => {
  await editor.open('blur.wgsl');
  await editor.awaitError();
  await editor.runCommand('View: Toggle Primary Side Bar Visibility');
  await editor.goTo(7, 32);
  await editor.showHover('The side of the square');
  await editor.page.locator('.part.editor').screenshot({ path: '../../docs/images/vscode.png' });
});
