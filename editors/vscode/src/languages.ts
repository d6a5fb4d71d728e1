import type { TextDocumentFilter } from 'vscode-languageclient';

/** The documents that the client serves. */
export interface Selectors {
  shaders: TextDocumentFilter[];
  /** In the languages that may hold a shader, and that have servers of their own. */
  hosts: TextDocumentFilter[];
}

const hostLanguages = [
  'javascript',
  'javascriptreact',
  'typescript',
  'typescriptreact',
  'html',
  'vue',
  'svelte',
  'rust',
  'cpp',
  'python',
];

/** Other schemes show copies, such as a file's text at some commit. */
export function selectorsFor(savedSchemes: string[]): Selectors {
  const schemes = [...new Set([...savedSchemes, 'untitled'])];
  const select = (language: string) => schemes.map((scheme) => ({ scheme, language }));
  return { shaders: select('wgsl'), hosts: hostLanguages.flatMap(select) };
}
