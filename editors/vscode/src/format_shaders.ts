import * as vscode from 'vscode';

/** The server offers this as a code action, because a formatter would compete with the host's. */
const actionKind = 'source.formatShaders';

export async function formatShaders(document: vscode.TextDocument): Promise<void> {
  if (document.languageId === 'wgsl') {
    await vscode.commands.executeCommand('editor.action.formatDocument');
    return;
  }
  const { uri, version } = document;
  const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    'vscode.executeCodeActionProvider',
    uri,
    new vscode.Range(0, 0, 0, 0),
    actionKind,
  );
  // The edit would not fit a text that has changed meanwhile.
  if (document.version !== version) return;
  if (action?.edit) await vscode.workspace.applyEdit(action.edit);
  else vscode.window.setStatusBarMessage('wgsld found no shader that needs formatting.', 5000);
}
