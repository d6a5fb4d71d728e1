// The extension where it runs in Node: the server is another process, and reads the disk itself.

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { type Executable, LanguageClient } from 'vscode-languageclient/node';
import { hostFeatures } from './host_features';
import { selectorsFor } from './languages';
import { findServer } from './server_path';
import { Session } from './session';

class DesktopClient extends LanguageClient {
  private isRetired = false;

  constructor(server: Executable, log: vscode.LogOutputChannel) {
    const selectors = selectorsFor(['file']);
    super('wgsld', 'wgsld', server, { documentSelector: selectors.shaders, outputChannel: log });
    this.registerFeature(hostFeatures(this, selectors));
  }

  override dispose(timeout?: number): Promise<void> {
    this.isRetired = true;
    return super.dispose(timeout);
  }

  /**
   * Messages that are under way when the client is retired fail, and that is no news to the user.
   * A change of `wgsld.path` always has one: the notice to the old server that settings changed.
   */
  override error(message: string, data?: unknown, showNotification?: boolean | 'force'): void {
    if (this.isRetired) this.debug(message, data, false);
    else super.error(message, data, showNotification);
  }
}

/** A package for one platform holds a native server, and the universal one holds WebAssembly. */
function chooseServer(context: vscode.ExtensionContext): Executable {
  const setting = vscode.workspace.getConfiguration('wgsld').get<string>('path', '').trim();
  const script = context.asAbsolutePath('dist/wasm/cli.mjs');
  if (!setting && existsSync(script)) {
    // The editor's own program is Node as well, when it is told so.
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
    return { command: process.execPath, args: [script], options: { env } };
  }
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const command = findServer({
    setting,
    bundled: context.asAbsolutePath('dist/bin/wgsld'),
    trustedFolder: vscode.workspace.isTrusted ? folder : undefined,
    home: homedir(),
    searchPath: process.env.PATH ?? '',
  });
  // Node starts a batch file, such as npm makes for a command, only through the shell.
  return /\.(bat|cmd)$/i.test(command)
    ? { command: `"${command}"`, options: { shell: true } }
    : { command };
}

let session: Session | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  session = new Session(context, (log) => {
    const server = chooseServer(context);
    log.info(`Starting ${server.args?.[0] ?? server.command}`);
    return new DesktopClient(server, log);
  });
  context.subscriptions.push(
    vscode.workspace.onDidGrantWorkspaceTrust(() => session?.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('wgsld.path')) void session?.restart();
    }),
  );
  await session.restart();
}

export async function deactivate(): Promise<void> {
  await session?.stop();
}
