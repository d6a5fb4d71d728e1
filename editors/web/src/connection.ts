// Joins Monaco's own LSP client to the server in a worker.

import { MonacoLspClient, createTransportToWorker } from 'monaco-lsp-client';

interface Message {
  method?: string;
  params?: { capabilities?: { textDocument?: { diagnostic?: unknown } } };
}

class ServerWorker extends Worker {
  /**
   * Monaco pulls diagnostics only half a second after an edit, and only for the edited file. If it
   * does not offer to pull, the server pushes them at once, for both files.
   */
  override postMessage(message: Message): void {
    if (message.method === 'initialize')
      delete message.params?.capabilities?.textDocument?.diagnostic;
    super.postMessage(message);
  }
}

export interface Listeners {
  onChecked: () => void;
  onFailure: (reason: string) => void;
}

export function connect({ onChecked, onFailure }: Listeners): MonacoLspClient {
  const worker = new ServerWorker(new URL('server_worker.js', import.meta.url), { type: 'module' });
  const client = new MonacoLspClient(createTransportToWorker(worker));
  worker.addEventListener('message', ({ data }: MessageEvent<Message>) => {
    // By then the client has made its markers. A clean file changes none, and so gives no event.
    if (data.method === 'textDocument/publishDiagnostics') setTimeout(onChecked);
  });
  worker.addEventListener('error', ({ message }) => {
    onFailure(message || 'it could not be loaded');
  });
  return client;
}
