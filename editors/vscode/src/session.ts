import * as vscode from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { formatShaders } from './format_shaders';

/** Makes a client that is ready to start, or throws an error that is worded for the user. */
export type Connect = (
  log: vscode.LogOutputChannel,
) => BaseLanguageClient | Promise<BaseLanguageClient>;

/** The language client, which is made anew at each start because its server may change. */
export class Session {
  private readonly log = vscode.window.createOutputChannel('wgsld', { log: true });
  private client: BaseLanguageClient | undefined;
  private lastChange = Promise.resolve();

  constructor(
    context: vscode.ExtensionContext,
    private readonly connect: Connect,
  ) {
    context.subscriptions.push(
      this.log,
      vscode.commands.registerCommand('wgsld.formatShaders', async () => {
        const document = vscode.window.activeTextEditor?.document;
        // The server may still be starting.
        await this.lastChange;
        if (document) await formatShaders(document);
      }),
      vscode.commands.registerCommand('wgsld.restart', () => this.restart()),
      vscode.commands.registerCommand('wgsld.showLog', () => {
        this.log.show();
      }),
    );
  }

  restart(): Promise<void> {
    return this.enqueue(async () => {
      await this.stopClient();
      await this.startClient();
    });
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.stopClient());
  }

  /** Overlapping restarts would leave two servers running. */
  private enqueue(change: () => Promise<void>): Promise<void> {
    this.lastChange = this.lastChange.then(change).catch((error: unknown) => {
      void this.report(error instanceof Error ? error.message : String(error));
    });
    return this.lastChange;
  }

  private async startClient(): Promise<void> {
    const client = await this.connect(this.log);
    this.client = client;
    // The client tells the user of its own failures.
    await client.start().catch((error: unknown) => {
      this.log.error('The server did not start:', error);
    });
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A server that hangs or has crashed is the usual reason for a restart, not an obstacle to it.
    await client?.dispose().catch((error: unknown) => {
      this.log.warn('The server did not stop in order:', error);
    });
  }

  private async report(problem: string): Promise<void> {
    this.log.error(problem);
    if (await vscode.window.showErrorMessage(problem, 'Open Settings'))
      await vscode.commands.executeCommand('workbench.action.openSettings', 'wgsld.path');
  }
}
