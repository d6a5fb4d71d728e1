// What the tests of installed packages share.

import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { dirname, extname, join } from 'node:path';
import process from 'node:process';
import { URL } from 'node:url';

/** A shader of two files, and a script that makes a pipeline of it. */
export const project = {
  'package.json': '{}',
  'shaders/größe.wgsl': 'override SIZE = 64u;\r\nfn   twice(x:f32)->f32{return x*2;}\r\n',
  'shaders/main.wgsl': '@compute @workgroup_size(SIZE)\nfn main() {\n  _ = twice(1);\n}\n',
  'src/app.js': `import sizes from '../shaders/größe.wgsl?raw';
import main from '../shaders/main.wgsl?raw';
export const make = (device) => device.createComputePipeline({
  layout: 'auto',
  compute: { module: device.createShaderModule({ code: sizes + main }), constants: { SIZE: 32 } },
});
`,
};

/** A folder with spaces and accents in its name, which lasts as long as the test. */
export class Folder {
  constructor(test, files, parent = tmpdir()) {
    const own = realpathSync.native(mkdtempSync(join(parent, 'wgsld-')));
    test.after(() => rmSync(own, { recursive: true, maxRetries: 10 }));
    this.root = join(own, 'mes shadérs 影');
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  path(name) {
    return join(this.root, name);
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8');
  }

  write(name, text) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
  }
}

/** Serves a folder's files on loopback, as long as the test lasts. Gives the address. */
export async function serveFolder(test, folder) {
  const types = {
    '.html': 'text/html',
    '.js': 'text/javascript',
    '.css': 'text/css',
    '.svg': 'image/svg+xml',
  };
  const server = createServer((request, response) => {
    const name = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    try {
      const contents = readFileSync(join(folder, name));
      response.writeHead(200, {
        'Content-Type': types[extname(name)] ?? 'application/octet-stream',
      });
      response.end(contents);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  test.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Opens a page in Chromium. `trouble` collects its exceptions, and its requests to other hosts. */
export async function openPage(test, address, options = {}) {
  const { chromium } = await import('playwright-core');
  const { default: which } = await import('which');
  const browser = await chromium.launch({
    executablePath: which.sync(process.env.CHROMIUM ?? 'chromium'),
  });
  test.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const trouble = [];
  page.on('pageerror', (error) => trouble.push(error.message));
  await page.route(
    (target) => target.origin !== new URL(address).origin,
    (route) => {
      trouble.push(route.request().url());
      return route.abort();
    },
  );
  await page.goto(address);
  return { page, trouble };
}
