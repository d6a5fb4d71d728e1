// Which features serve which languages. In a host, VS Code's own servers must not be displaced.

import type * as vscode from 'vscode';
import {
  DocumentFormattingRequest,
  DocumentRangeFormattingRequest,
  type LanguageClient,
  type Middleware,
  type StaticFeature,
  type TextDocumentFilter,
} from 'vscode-languageclient/node';

const shaderLanguages = ['wgsl'];
const hostLanguages = ['javascript', 'javascriptreact', 'typescript', 'typescriptreact', 'html'];

function select(languages: string[]): TextDocumentFilter[] {
  return languages.flatMap((language) =>
    ['file', 'untitled'].map((scheme) => ({ scheme, language })),
  );
}

function isShader(document: vscode.TextDocument): boolean {
  return shaderLanguages.includes(document.languageId);
}

export const documentSelector = select([...shaderLanguages, ...hostLanguages]);

/** VS Code takes the semantic tokens of just one provider. */
export const middleware: Middleware = {
  provideDocumentSemanticTokens: (document, token, next) =>
    isShader(document) ? next(document, token) : null,
  provideDocumentRangeSemanticTokens: (document, range, token, next) =>
    isShader(document) ? next(document, range, token) : null,
};

/**
 * With a second formatter for a language, VS Code would ask the user to choose. As a feature, this
 * runs after the client's own at each start.
 */
export function formatOnlyShaders(client: LanguageClient): StaticFeature {
  return {
    initialize() {
      for (const feature of [
        client.getFeature(DocumentFormattingRequest.method),
        client.getFeature(DocumentRangeFormattingRequest.method),
      ]) {
        feature.clear();
        feature.register({
          id: 'shaders',
          registerOptions: { documentSelector: select(shaderLanguages) },
        });
      }
    },
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: 'static' }),
    clear: () => undefined,
  };
}
