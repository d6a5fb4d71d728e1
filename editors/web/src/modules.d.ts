declare module '*.css';

/** Monaco's main entry has this too, but only along with all of its languages. */
declare module 'monaco-lsp-client' {
  import { lsp } from 'monaco-editor';
  export import MonacoLspClient = lsp.MonacoLspClient;
  export import createTransportToWorker = lsp.createTransportToWorker;
}
