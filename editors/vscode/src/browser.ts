// The extension in a browser: the server runs in a worker, on a copy of the workspace's files.

import * as vscode from 'vscode';
import {
  BrowserMessageReader,
  BrowserMessageWriter,
  LanguageClient,
  type MessageTransports,
  RenameRequest,
} from 'vscode-languageclient/browser';
import { fromServerUri, toServerUri } from './browser_uris';
import type { WorkerSetup } from './browser_worker';
import { hostFeatures } from './host_features';
import { selectorsFor } from './languages';
import { Session } from './session';
import { WorkspaceMirror } from './workspace_mirror';

/** What belongs to the server that is running. */
let running: { worker: Worker; mirror: WorkspaceMirror } | undefined;

function stopServer(): void {
  running?.mirror.dispose();
  running?.worker.terminate();
}

async function startServer(
  extension: vscode.Uri,
  log: vscode.LogOutputChannel,
): Promise<MessageTransports> {
  stopServer();
  const read = (path: string) => vscode.workspace.fs.readFile(vscode.Uri.joinPath(extension, path));
  const module = new Uint8Array(await read('dist/wasm/wgsld.wasm')).buffer;
  // VS Code starts no worker from the address of an extension that is installed remotely.
  const script = new Blob([new Uint8Array(await read('dist/browser_worker.js'))], {
    type: 'text/javascript',
  });
  const worker = new Worker(URL.createObjectURL(script));
  const { port1: ours, port2: theirs } = new MessageChannel();
  worker.postMessage({ module, port: theirs } satisfies WorkerSetup, [module, theirs]);
  worker.onerror = ({ message }) => {
    log.error(message);
    void vscode.window.showErrorMessage('wgsld has stopped. Run "wgsld: Restart Server".');
  };

  const mirror = new WorkspaceMirror((params) => {
    ours.postMessage({ jsonrpc: '2.0', method: 'wgsld/didChangeFiles', params });
  }, log);
  running = { worker, mirror };
  // With only a part of the files, a shader's imports would seem to be missing.
  await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'wgsld: reading the workspace' },
    () => mirror.fill(),
  );
  return { reader: new BrowserMessageReader(ours), writer: new BrowserMessageWriter(ours) };
}

function connect(extension: vscode.Uri, log: vscode.LogOutputChannel): LanguageClient {
  log.info('Starting the server in a worker');
  const folders = vscode.workspace.workspaceFolders ?? [];
  const selectors = selectorsFor(['file', ...folders.map(({ uri }) => uri.scheme)]);
  const client = new LanguageClient('wgsld', 'wgsld', () => startServer(extension, log), {
    documentSelector: selectors.shaders,
    outputChannel: log,
    middleware: {
      // Not every change is reported, and edits for an older text would damage a file.
      async sendRequest(type, params, token, next) {
        const method = typeof type === 'string' ? type : type.method;
        if (method === RenameRequest.method) await running?.mirror.fill();
        return next(type, params, token);
      },
    },
    uriConverters: {
      code2Protocol: (uri) => toServerUri(uri).toString(),
      protocol2Code: (uri) => fromServerUri(vscode.Uri.parse(uri)),
    },
  });
  client.registerFeature(hostFeatures(client, selectors));
  return client;
}

let session: Session | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  session = new Session(context, (log) => connect(context.extensionUri, log));
  context.subscriptions.push(
    vscode.workspace.onDidChangeWorkspaceFolders(() => session?.restart()),
  );
  await session.restart();
}

export async function deactivate(): Promise<void> {
  await session?.stop();
  stopServer();
}
