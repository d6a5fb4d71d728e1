// In a browser only the editor can read files, and it answers later, while the server cannot wait.
// So the files that may matter are copied to the server's memory, and kept up to date.

import * as vscode from 'vscode';
import { hostFile, settingsFile, shaderFile } from '../../../server/npm/src/file_kinds.js';
import type { FileChanges } from '../../../server/npm/src/port_server.js';
import { toServerUri } from './browser_uris';

const { fs } = vscode.workspace;

const mostFiles = 5000;
const mostFolders = 5000;
const mostBytes = 128 << 20;
/** Each read may be a request over the network. */
const readsAtOnce = 32;

/** As the server's own search has it. */
const skippedFolder = /^(\..*|node_modules|target)$/;

export class WorkspaceMirror implements vscode.Disposable {
  private readonly watcher = vscode.workspace.createFileSystemWatcher('**/*');
  /** Of the files that the server has, by its paths. */
  private readonly sizes = new Map<string, number>();
  private bytes = 0;
  private hasWarned = false;
  /** Updates take turns, so that an older text never overwrites a newer one. */
  private lastUpdate = Promise.resolve();

  constructor(
    private readonly send: (changes: FileChanges) => void,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.watcher.onDidCreate((uri) => this.enqueue(() => this.copyChanged(uri, true)));
    this.watcher.onDidChange((uri) => this.enqueue(() => this.copyChanged(uri, false)));
    this.watcher.onDidDelete((uri) => this.enqueue(() => this.remove(uri)));
  }

  fill(): Promise<void> {
    const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri);
    return this.enqueue(async () => this.copy(await this.filesUnder(folders)));
  }

  dispose(): void {
    this.watcher.dispose();
  }

  private enqueue(update: () => Promise<FileChanges['files']>): Promise<void> {
    this.lastUpdate = this.lastUpdate.then(update).then(
      (files) => {
        if (Object.keys(files).length > 0) this.send({ files });
      },
      (error: unknown) => {
        this.log.warn('A change to the workspace was missed:', error);
      },
    );
    return this.lastUpdate;
  }

  private async copyChanged(uri: vscode.Uri, isNew: boolean): Promise<FileChanges['files']> {
    const folders = vscode.workspace.asRelativePath(uri, false).split('/');
    const name = folders.pop() ?? '';
    if (folders.some((folder) => skippedFolder.test(folder))) return {};
    const isNewFolder = isNew && ((await fs.stat(uri)).type & vscode.FileType.Directory) !== 0;
    if (!isNewFolder) return this.copy([uri]);
    return skippedFolder.test(name) ? {} : this.copy(await this.filesUnder([uri]));
  }

  private remove(uri: vscode.Uri): Promise<FileChanges['files']> {
    const { path } = toServerUri(uri);
    const gone = [...this.sizes.keys()].filter((held) => `${held}/`.startsWith(`${path}/`));
    for (const held of gone) this.forget(held);
    return Promise.resolve(gone.length > 0 ? { [path]: null } : {});
  }

  private forget(path: string): void {
    this.bytes -= this.sizes.get(path) ?? 0;
    this.sizes.delete(path);
  }

  /** Links to folders are not followed, since they may lead in a circle. */
  private async filesUnder(starts: vscode.Uri[]): Promise<vscode.Uri[]> {
    const files: vscode.Uri[] = [];
    const folders = [...starts];
    await this.readEach(folders, async (folder) => {
      for (const [name, type] of await fs.readDirectory(folder)) {
        const uri = vscode.Uri.joinPath(folder, name);
        if (type & vscode.FileType.File) files.push(uri);
        else if (type !== vscode.FileType.Directory || skippedFolder.test(name)) continue;
        else if (folders.length < mostFolders) folders.push(uri);
        else this.warnOfLimit();
      }
    });
    return files;
  }

  /** Shaders come first, in case there is no room for all. */
  private async copy(uris: vscode.Uri[]): Promise<FileChanges['files']> {
    const wanted = [shaderFile, settingsFile, hostFile].flatMap((kind) =>
      uris.filter(({ path }) => kind.test(path)),
    );
    const files: FileChanges['files'] = {};
    await this.readEach(wanted, async (uri) => {
      const { path } = toServerUri(uri);
      if (!this.sizes.has(path) && (this.sizes.size >= mostFiles || this.bytes >= mostBytes)) {
        this.warnOfLimit();
        return;
      }
      const contents = await fs.readFile(uri);
      this.forget(path);
      this.sizes.set(path, contents.length);
      this.bytes += contents.length;
      files[path] = contents;
    });
    return files;
  }

  /** The list may grow meanwhile. What cannot be read is left out. */
  private async readEach(
    uris: vscode.Uri[],
    read: (uri: vscode.Uri) => Promise<void>,
  ): Promise<void> {
    for (let done = 0; done < uris.length;) {
      const batch = uris.slice(done, done + readsAtOnce);
      done += batch.length;
      await Promise.all(
        batch.map((uri) =>
          read(uri).catch((error: unknown) => {
            this.log.warn(`Cannot read ${uri.toString(true)}:`, error);
          }),
        ),
      );
    }
  }

  private warnOfLimit(): void {
    if (this.hasWarned) return;
    this.hasWarned = true;
    void vscode.window.showWarningMessage(
      'wgsld: this workspace is too large to read in a browser. Shaders that are made of several files may be checked wrongly, and a rename may miss files.',
    );
  }
}
