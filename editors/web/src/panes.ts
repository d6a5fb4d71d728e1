// The two editors, which the server sees as two files in one folder.

import { byId } from './dom.js';
import type { Texts } from './examples.js';
import * as monaco from './monaco.js';

type Editor = monaco.editor.IStandaloneCodeEditor;

function makeEditor(id: string, name: string, language: string): Editor {
  const model = monaco.editor.createModel('', language, monaco.Uri.file(`/playground/${name}`));
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  return monaco.editor.create(byId(id), {
    model,
    ariaLabel: name,
    automaticLayout: true,
    fixedOverflowWidgets: true,
    fontFamily: getComputedStyle(document.body).getPropertyValue('--code'),
    fontSize: 13,
    hover: { above: false },
    lineHeight: 20,
    lineNumbersMinChars: 3,
    minimap: { enabled: false },
    overviewRulerBorder: false,
    padding: { top: 10 },
    renderLineHighlightOnlyWhenFocus: true,
    scrollBeyondLastLine: false,
    stickyScroll: { enabled: false },
    tabSize: 2,
    wordBasedSuggestions: 'off',
    'semanticHighlighting.enabled': true,
  });
}

export class Panes {
  readonly shader = makeEditor('shader', 'shader.wgsl', 'wgsl');
  readonly script = makeEditor('script', 'main.js', 'javascript');

  constructor() {
    // Alone, Monaco follows a definition only within one editor.
    monaco.editor.registerEditorOpener({
      openCodeEditor: (_source, uri, place) => this.show(uri, place),
    });
  }

  get texts(): Texts {
    return { shader: this.shader.getValue(), script: this.script.getValue() };
  }

  /** As an edit, so that Undo brings back what the user had typed. */
  replaceTexts({ shader, script }: Texts): void {
    for (const [editor, text] of [
      [this.shader, shader],
      [this.script, script],
    ] as const) {
      const model = editor.getModel();
      if (!model) continue;
      editor.pushUndoStop();
      editor.executeEdits(
        null,
        [{ range: model.getFullModelRange(), text }],
        [new monaco.Selection(1, 1, 1, 1)],
      );
      editor.pushUndoStop();
      editor.setScrollTop(0);
    }
  }

  onChange(listener: () => void): void {
    this.shader.onDidChangeModelContent(listener);
    this.script.onDidChangeModelContent(listener);
  }

  /** Puts the cursor there. False if neither editor has the file. */
  show(uri: monaco.Uri, place?: monaco.IRange | monaco.IPosition): boolean {
    const editor = [this.shader, this.script].find(
      (each) => each.getModel()?.uri.path === uri.path,
    );
    const position = monaco.Range.isIRange(place) ? monaco.Range.getStartPosition(place) : place;
    if (position) {
      editor?.setPosition(position);
      editor?.revealPositionInCenterIfOutsideViewport(position);
    }
    editor?.focus();
    return editor !== undefined;
  }
}
