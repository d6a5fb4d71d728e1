// Rename in a host, for the names in a shader, the keys of `constants` and `entryPoint` strings.
//
// VS Code goes on to the host's own provider if ours returns `undefined`. The language client's
// provider cannot be used, because it turns the server's `null`, "not ours", into a refusal.

import * as vscode from 'vscode';
import {
  type BaseLanguageClient,
  LSPErrorCodes,
  PrepareRenameRequest,
  Range,
  RenameRequest,
  ResponseError,
} from 'vscode-languageclient';
import type { Selectors } from './languages';

export function registerHostRename(
  client: BaseLanguageClient,
  { hosts }: Selectors,
): vscode.Disposable {
  const selector = client.protocol2CodeConverter.asDocumentSelector(hosts);
  return vscode.languages.registerRenameProvider(selector, new HostRename(client));
}

/** Only a refusal shows that a position is ours. Other failures must not stop the host's rename. */
function isRefusal(error: unknown): error is ResponseError {
  return error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed;
}

class HostRename implements vscode.RenameProvider {
  constructor(private readonly client: BaseLanguageClient) {}

  async prepareRename(
    document: vscode.TextDocument,
    position: vscode.Position,
    token: vscode.CancellationToken,
  ): Promise<vscode.Range | undefined> {
    const { client } = this;
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    try {
      const name = await client.sendRequest(PrepareRenameRequest.type, params, token);
      return Range.is(name) ? client.protocol2CodeConverter.asRange(name) : undefined;
    } catch (error) {
      if (isRefusal(error)) throw error;
      client.warn('Rename could not be prepared.', error, false);
      return undefined;
    }
  }

  async provideRenameEdits(
    document: vscode.TextDocument,
    position: vscode.Position,
    newName: string,
    token: vscode.CancellationToken,
  ): Promise<vscode.WorkspaceEdit | undefined> {
    const { client } = this;
    const place = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    try {
      const edit = await client.sendRequest(RenameRequest.type, { ...place, newName }, token);
      if (!edit) return undefined;
      if (!client.validateWorkspaceEdit(edit)) return refuse('A file changed during the rename.');
      return await client.protocol2CodeConverter.asWorkspaceEdit(edit, token);
    } catch (error) {
      if (isRefusal(error)) return refuse(error.message);
      client.warn('Rename failed.', error, false);
      return undefined;
    }
  }
}

/** After an exception VS Code would ask the host, which renames a key without its override. */
function refuse(reason: string): vscode.WorkspaceEdit {
  void vscode.window.showInformationMessage(reason);
  return new vscode.WorkspaceEdit();
}
