// Fills a folder with one of the products that hold JavaScript. `./dev` runs it.
//
// Usage: bundle.ts npm|vscode|playground FOLDER SERVER_BUILD
//
// SERVER_BUILD is the build folder of the server that is to be inside, native or WebAssembly.

import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { build, type BuildOptions } from 'esbuild';

const [product = '', folder = '', serverBuild = ''] = process.argv.slice(2);
const wasm = join(serverBuild, 'wgsld.wasm');

/** The folders of the npm packages that have gone into a bundle. */
const bundledPackages = new Set<string>();

async function bundle(source: string, target: string, options: BuildOptions): Promise<void> {
  const { metafile } = await build({
    entryPoints: [source],
    outfile: join(folder, target),
    bundle: true,
    metafile: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'warning',
    loader: { '.ttf': 'file' },
    alias: {
      'wgsld-loader': resolve(serverBuild, 'wgsld.js'),
      'monaco-lsp-client': resolve(
        'node_modules/monaco-editor/esm/external/monaco-lsp-client/out/index.js',
      ),
    },
    ...options,
  });
  for (const input of Object.keys(metafile?.inputs ?? {})) {
    const owner = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input);
    if (owner) bundledPackages.add(owner[0]);
  }
}

function copy(from: string, to = basename(from)): void {
  fs.cpSync(from, join(folder, to), { recursive: true });
}

function writeNotices(): void {
  let notices = fs.readFileSync(join(serverBuild, 'NOTICES.txt'), 'utf8');
  for (const owner of [...bundledPackages].sort()) {
    const licences = fs.readdirSync(owner).filter((name) => /^(licen[cs]e|thirdparty)/i.test(name));
    if (licences.length === 0) throw new Error(`${owner} has no licence to pass on`);
    notices += `\n\n===== ${owner.replace(/.*node_modules\//, '')} =====\n\n`;
    for (const name of licences) notices += fs.readFileSync(join(owner, name), 'utf8');
  }
  fs.writeFileSync(join(folder, 'NOTICES.txt'), notices);
}

async function npmPackage(): Promise<void> {
  for (const entry of ['cli', 'node', 'vite'])
    await bundle(`server/npm/src/${entry}.ts`, `dist/${entry}.js`, {
      platform: 'node',
      minify: false,
    });
  await bundle('server/npm/src/browser.ts', 'dist/browser.js', { minify: false });
  execFileSync(
    'node_modules/.bin/tsc',
    ['--project', 'server/npm', '--outDir', join(folder, 'dist/types')],
    { stdio: 'inherit' },
  );
  copy(wasm, 'dist/wgsld.wasm');
  copy('server/npm/package.json');
  copy('server/npm/README.md');
}

async function vscodeExtension(): Promise<void> {
  const source = 'editors/vscode';
  const manifest = JSON.parse(fs.readFileSync(join(source, 'package.json'), 'utf8')) as {
    browser?: string;
  };
  const asExtension = { format: 'cjs', external: ['vscode'] } satisfies BuildOptions;
  await bundle(`${source}/src/desktop.ts`, 'dist/desktop.js', { ...asExtension, platform: 'node' });

  if (fs.existsSync(wasm)) {
    await bundle(`${source}/src/browser.ts`, 'dist/browser.js', asExtension);
    await bundle(`${source}/src/browser_worker.ts`, 'dist/browser_worker.js', { format: 'iife' });
    await bundle('server/npm/src/cli.ts', 'dist/wasm/cli.mjs', { platform: 'node' });
    copy(wasm, 'dist/wasm/wgsld.wasm');
  } else {
    const program = fs.existsSync(join(serverBuild, 'wgsld.exe')) ? 'wgsld.exe' : 'wgsld';
    copy(join(serverBuild, program), `dist/bin/${program}`);
    delete manifest.browser;
  }
  for (const part of ['README.md', 'language-configuration.json', 'syntaxes'])
    copy(join(source, part));
  fs.writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest, null, 2));
}

async function playground(): Promise<void> {
  for (const entry of ['main', 'editor_worker', 'server_worker'])
    await bundle(`editors/web/src/${entry}.ts`, `${entry}.js`, {});
  copy(wasm);
  copy('editors/web/index.html');
  copy('editors/web/icon.svg');
}

async function main(): Promise<void> {
  const make = { npm: npmPackage, vscode: vscodeExtension, playground }[product];
  if (!make || !folder || !serverBuild) throw new Error('see the usage in .dev/bundle.ts');
  fs.rmSync(folder, { recursive: true, force: true });
  await make();
  writeNotices();
}

void main();
