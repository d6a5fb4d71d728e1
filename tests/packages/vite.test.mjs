// The npm package, as it is installed in $WGSLD_INSTALLED, in a Vite project.

import assert from 'node:assert/strict';
import process from 'node:process';
import { test } from 'node:test';
import { build, createServer } from 'vite';
import { Folder, openPage, project, serveFolder } from './fixtures.mjs';

const site = {
  ...project,
  'index.html': `<script type="module">import './src/app.js';</script><p>Hello</p>`,
  'vite.config.mjs': `import wgsld from 'wgsld/vite';\nexport default { plugins: [wgsld()] };`,
};
const shader = 'shaders/main.wgsl';
const broken = project[shader].replace('twice', 'twise');

const folderWith = (t, files) => new Folder(t, files, process.env.WGSLD_INSTALLED);

test('a broken shader fails the build', async (t) => {
  const folder = folderWith(t, site);
  const options = { root: folder.root, logLevel: 'silent', build: { write: false } };
  folder.write('dist/old.wgsl', broken);
  await build(options);
  folder.write(shader, broken);
  await assert.rejects(build(options), /main\.wgsl:3:7: error.*`twise`/);
});

test('the overlay comes with an error, and goes with it', async (t) => {
  const folder = folderWith(t, { ...site, [shader]: broken });
  const server = await createServer({
    root: folder.root,
    logLevel: 'silent',
    server: { host: '127.0.0.1', port: 0 },
  });
  try {
    await server.listen();
    const { page } = await openPage(t, server.resolvedUrls.local[0]);
    const overlay = page.locator('vite-error-overlay');
    await overlay.getByText('did you mean `twice`').waitFor();
    folder.write(shader, project[shader]);
    await overlay.waitFor({ state: 'detached' });
    folder.write('src/app.js', project['src/app.js'].replace('SIZE', 'SISE'));
    await overlay.getByText('matches no override').waitFor();
  } finally {
    await server.close();
  }
});

test('the API works in a page that Vite has bundled', async (t) => {
  const folder = folderWith(t, {
    'index.html': `<script type="module">import { check } from 'wgsld';
      document.body.textContent = (await check('const a = b;'))[0].message;</script>`,
  });
  await build({ root: folder.root, logLevel: 'silent' });
  const { page, trouble } = await openPage(t, await serveFolder(t, folder.path('dist')));
  await page.getByText('`b` is not declared').waitFor();
  assert.deepEqual(trouble, []);
});
