// What wgsld adds to hosts such as TypeScript and Rust, without displacing their own features.
//
// VS Code ranks an extension's provider above a built-in one. For call hierarchy and semantic
// tokens it then asks no other, and a second formatter makes it ask the user to choose. So the
// client serves only shaders, and a feature reaches the hosts only by being named here.

import type { Disposable } from 'vscode';
import {
  CodeActionRequest,
  CodeLensRequest,
  CompletionRequest,
  DefinitionRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DocumentDiagnosticRequest,
  DocumentHighlightRequest,
  HoverRequest,
  InlayHintRequest,
  type BaseLanguageClient,
  ReferencesRequest,
  type ServerCapabilities,
  SignatureHelpRequest,
  type StaticFeature,
  TypeDefinitionRequest,
} from 'vscode-languageclient';
import { registerHostRename } from './host_rename';
import type { Selectors } from './languages';

/** As a feature, this runs after the client's own at each start, and is cleared at each stop. */
export function hostFeatures(client: BaseLanguageClient, selectors: Selectors): StaticFeature {
  let rename: Disposable | undefined;
  return {
    initialize(capabilities) {
      synchronizeHosts(client, capabilities, selectors);
      addDiagnostics(client, capabilities, selectors);
      addSharedFeatures(client, capabilities, selectors);
      addSignatureHelp(client, selectors);
      rename = registerHostRename(client, selectors);
    },
    clear() {
      rename?.dispose();
    },
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: 'static' }),
  };
}

function synchronizeHosts(
  client: BaseLanguageClient,
  capabilities: ServerCapabilities,
  { hosts }: Selectors,
) {
  for (const feature of [
    client.getFeature(DidOpenTextDocumentNotification.method),
    client.getFeature(DidChangeTextDocumentNotification.method),
    client.getFeature(DidCloseTextDocumentNotification.method),
  ])
    feature.initialize(capabilities, hosts);
}

/** One provider must serve both, so that an edit to a shader has its hosts checked again. */
function addDiagnostics(
  client: BaseLanguageClient,
  capabilities: ServerCapabilities,
  { shaders, hosts }: Selectors,
) {
  const feature = client.getFeature(DocumentDiagnosticRequest.method);
  feature.clear();
  feature.initialize(capabilities, [...shaders, ...hosts]);
}

/** VS Code merges the answers to these, or asks the next provider when ours has none. */
function addSharedFeatures(
  client: BaseLanguageClient,
  capabilities: ServerCapabilities,
  { hosts }: Selectors,
) {
  for (const feature of [
    client.getFeature(CodeActionRequest.method),
    client.getFeature(CodeLensRequest.method),
    client.getFeature(CompletionRequest.method),
    client.getFeature(DefinitionRequest.method),
    client.getFeature(DocumentHighlightRequest.method),
    client.getFeature(HoverRequest.method),
    client.getFeature(InlayHintRequest.method),
    client.getFeature(ReferencesRequest.method),
    client.getFeature(TypeDefinitionRequest.method),
  ])
    feature.initialize(capabilities, hosts);
}

/** One provider's trigger wakes them all, and HTML's own help does not open at a comma. */
function addSignatureHelp(client: BaseLanguageClient, { hosts }: Selectors) {
  const signatureHelpProvider = { triggerCharacters: ['('], retriggerCharacters: [','] };
  client.getFeature(SignatureHelpRequest.method).initialize({ signatureHelpProvider }, hosts);
}
