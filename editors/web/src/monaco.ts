// Monaco with all of its editing features, but with only two languages and none of their servers.

import 'monaco-editor/features/register.all.js';
import 'monaco-editor/languages/definitions/javascript/register.js';
import 'monaco-editor/languages/definitions/wgsl/register.js';

export * from 'monaco-editor/editor/editor.api.js';

globalThis.MonacoEnvironment = {
  getWorker: () => new Worker(new URL('editor_worker.js', import.meta.url), { type: 'module' }),
};
