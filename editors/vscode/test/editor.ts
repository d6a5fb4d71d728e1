// Real VS Code for tests: code-server on loopback, with the packaged extension installed, seen
// through Chromium. $WGSLD_VSIX names the package; $CODE_SERVER and $CHROMIUM may name the programs.

import assert from 'node:assert/strict';
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import which from 'which';

export interface Setup {
  /** The project's files, by name. */
  files: Record<string, string>;
  /** The user's settings. */
  settings?: Record<string, unknown>;
  untrusted?: boolean;
  /** The packages to install. By default, only wgsld's. */
  extensions?: string[];
  viewport?: { width: number; height: number };
}

const quietSettings = {
  'workbench.startupEditor': 'none',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'security.workspace.trust.startupPrompt': 'never',
  'typescript.disableAutomaticTypeAcquisition': true,
  // A second server would give poorer answers while the first one loads.
  'js/ts.tsserver.useSyntaxServer': 'never',
};

/** A small library spares the time that the browser's declarations take to load. */
export const smallTypeScriptProject = {
  'tsconfig.json': JSON.stringify({
    compilerOptions: { allowJs: true, jsx: 'preserve', lib: ['es5'], types: [], noEmit: true },
  }),
};

const offlineChromium = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Runs `use` in a new installation of VS Code, and removes all traces of that afterwards. */
export async function withEditor(setup: Setup, use: (editor: Editor) => Promise<void>) {
  const home = mkdtempSync(join(tmpdir(), 'wgsld-vscode-'));
  const project = join(home, 'my shadérs [ü]');
  let server: ChildProcess | undefined;
  let browser: Browser | undefined;
  try {
    writeFiles(project, setup.files);
    server = startCodeServer(home, setup);
    const url = await addressOf(server);
    browser = await chromium.launch({
      executablePath: which.sync(process.env.CHROMIUM ?? 'chromium'),
      args: offlineChromium,
    });
    const page = await browser.newPage({
      viewport: setup.viewport ?? { width: 1200, height: 800 },
    });
    page.setDefaultTimeout(30_000);
    await page.route(
      (target) => target.origin !== url.origin,
      (route) => route.abort(),
    );
    await removeColouringDeadline(page);
    await page.goto(`${url.href}?folder=${encodeURIComponent(project)}`);
    const editor = new Editor(page, project);
    await use(editor).catch(async (error: unknown) => {
      await editor.photograph(`failure-${String(Date.now())}`);
      throw error;
    });
  } finally {
    await browser?.close();
    if (server?.pid && server.exitCode === null) {
      process.kill(-server.pid, 'SIGKILL');
      await once(server, 'exit');
    }
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

/**
 * VS Code gives up colouring a line after half a second, and does not try again. On a busy machine,
 * compiling a grammar for its first line takes longer. So the tokenizer's clock is stopped.
 */
async function removeColouringDeadline(page: Page) {
  await page.context().route('**/vscode-textmate/release/main.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll('Date.now()', '0') });
  });
}

/** Repeats `attempt` until it passes, for what VS Code does in steps or cancels by itself. */
export async function eventually(attempt: () => Promise<void>) {
  const deadline = Date.now() + 30_000;
  while (Date.now() < deadline) {
    if (
      await attempt().then(
        () => true,
        () => false,
      )
    )
      return;
    await setTimeout(200);
  }
  await attempt();
}

function writeFiles(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}

export function wgsldPackage(): string {
  const vsix = process.env.WGSLD_VSIX;
  assert(vsix, 'WGSLD_VSIX must name the packaged extension');
  return vsix;
}

function startCodeServer(home: string, setup: Setup): ChildProcess {
  const { settings, untrusted, extensions = [wgsldPackage()] } = setup;
  writeFiles(home, {
    'config.yaml': 'auth: none\n',
    'data/User/settings.json': JSON.stringify({ ...quietSettings, ...settings }),
  });
  const program = which.sync(process.env.CODE_SERVER ?? 'code-server');
  // conda-forge's launcher runs the first Node on PATH, but needs the one that is beside it.
  const PATH = [dirname(program), process.env.PATH].join(delimiter);
  const env = { PATH, HOME: home, LANG: 'C.UTF-8', EXTENSIONS_GALLERY: '{}' };
  const places = [
    `--config=${join(home, 'config.yaml')}`,
    `--user-data-dir=${join(home, 'data')}`,
    `--extensions-dir=${join(home, 'extensions')}`,
  ];
  const installations = extensions.flatMap((vsix) => ['--install-extension', vsix]);
  execFileSync(program, [...places, ...installations], { env });

  const options = [
    '--bind-addr=127.0.0.1:0',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-proxy',
    ...(untrusted ? [] : ['--disable-workspace-trust']),
  ];
  // In a process group of its own, so that its helpers can be ended with it.
  return spawn(program, [...places, ...options], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
}

async function addressOf({ stdout }: ChildProcess): Promise<URL> {
  assert(stdout);
  for await (const line of createInterface(stdout)) {
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
    if (!address) continue;
    stdout.resume();
    return new URL(address[0]);
  }
  throw new Error('code-server ended before it listened');
}

/** What a user does and sees. */
export class Editor {
  readonly errors: Locator;
  readonly hover: Locator;

  constructor(
    readonly page: Page,
    readonly project: string,
  ) {
    this.errors = page.locator('.editor-instance .squiggly-error');
    this.hover = page.locator('.monaco-hover:visible');
  }

  async open(name: string) {
    await this.page.getByRole('treeitem', { name }).dblclick();
    await this.page
      .locator(`.editor-instance .monaco-editor.focused[data-uri$="${name}"]`)
      .waitFor();
  }

  async runCommand(title: string) {
    await this.page.keyboard.press('F1');
    await this.page.locator('.quick-input-box input').fill(`>${title}`);
    // A click could miss, because the rows move while the list is filtered.
    await this.page
      .locator('.quick-input-list .monaco-list-row.focused', { hasText: title })
      .waitFor();
    await this.page.keyboard.press('Enter');
  }

  /** The command is missing from the palette until a server is ready, so first wait for that. */
  async format(expectedLine: string) {
    await this.runCommand('Format Document');
    await this.awaitLine(expectedLine);
  }

  async goTo(line: number, column: number) {
    await this.page.keyboard.press('Control+G');
    await this.page.locator('.quick-input-box input').fill(`:${String(line)}:${String(column)}`);
    await this.page.keyboard.press('Enter');
    await this.awaitCursor(line, column);
  }

  async awaitCursor(line: number, column: number) {
    const position = new RegExp(`^\\s*Ln ${String(line)}, Col ${String(column)}\\b`);
    await this.page.locator('.statusbar-item', { hasText: position }).waitFor();
  }

  /** VS Code asks only once, so first wait for a sign that the server is ready. */
  async showHover(expected: string) {
    await this.page.keyboard.press('Escape');
    await this.page.keyboard.press('Control+K');
    await this.page.keyboard.press('Control+I');
    await this.hover.filter({ hasText: expected }).waitFor();
  }

  /** The line as it is drawn, inlay hints included. A space may be missing. */
  async awaitLine(text: string) {
    const words = text.split(' ').map((word) => word.replace(/\W/g, '\\$&'));
    const hasText = new RegExp(words.join('[\\s\\u200a]?'));
    await this.page.locator('.editor-instance .view-line', { hasText }).first().waitFor();
  }

  /** Chooses a quick fix or refactoring at the cursor, which must be the first on offer. */
  async applyAction(title: string) {
    const chosen = this.page.locator('.action-widget .monaco-list-row.focused', { hasText: title });
    // After any change of diagnostics, VS Code asks again for its light bulb, and half a second
    // later cancels the user's request. Nothing shows that no more diagnostics are to come.
    await eventually(async () => {
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('Control+.');
      await chosen.waitFor({ timeout: 3000 });
    });
    await this.page.keyboard.press('Enter');
  }

  async rename(name: string) {
    await this.page.keyboard.press('Escape');
    await this.page.keyboard.press('F2');
    await this.page.locator('.rename-input:focus').fill(name);
    await this.page.keyboard.press('Enter');
  }

  /** The notifications on the screen. */
  notifications(hasText?: string): Locator {
    return this.page.locator('.notification-toast', { hasText });
  }

  /** The breadcrumbs come from the outline, so in a host they show that its own server is ready. */
  async awaitBreadcrumb(hasText: string) {
    await this.page.locator('.monaco-breadcrumb-item', { hasText }).waitFor();
  }

  async awaitError(state: 'attached' | 'detached' = 'attached') {
    await this.errors.first().waitFor({ state });
  }

  /** Saves the screen in $WGSLD_SCREENSHOTS, if that is set. */
  async photograph(name: string) {
    const folder = process.env.WGSLD_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}
