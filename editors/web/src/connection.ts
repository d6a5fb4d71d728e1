// Joins Monaco's own LSP client to the server in a worker.

import { MonacoLspClient, createTransportToWorker } from 'monaco-lsp-client';

interface Message {
  method?: string;
  params?: { capabilities?: { textDocument?: { diagnostic?: unknown } } };
}

/** Makes up for two habits of Monaco's client. */
class ServerWorker extends Worker {
  private firstMessages: Message[] | undefined;

  override postMessage(message: Message): void {
    // It pulls diagnostics only half a second after an edit, and only for the edited file. If it
    // does not offer to pull, the server pushes them at once, for both files.
    if (message.method === 'initialize')
      delete message.params?.capabilities?.textDocument?.diagnostic;

    if (this.firstMessages) this.firstMessages.push(message);
    else super.postMessage(message);
    if (message.method === 'initialized') this.openDocumentsFirst();
  }

  /** As it starts, it asks about the documents just before it opens them. */
  private openDocumentsFirst(): void {
    const held: Message[] = (this.firstMessages = []);
    setTimeout(() => {
      this.firstMessages = undefined;
      const rank = ({ method }: Message) => (method === 'textDocument/didOpen' ? 0 : 1);
      for (const message of held.sort((one, other) => rank(one) - rank(other)))
        super.postMessage(message);
    });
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
