// The list of diagnostics below the editors.

import { byId, element, prose } from './dom.js';
import * as monaco from './monaco.js';
import type { Panes } from './panes.js';

const { MarkerSeverity } = monaco;
const labels = new Map([
  [MarkerSeverity.Error, 'error'],
  [MarkerSeverity.Warning, 'warning'],
  [MarkerSeverity.Info, 'info'],
]);

export function showVerdict(text: string, kind: 'error' | 'good'): void {
  Object.assign(byId('verdict'), { textContent: text, className: kind });
}

export function showProblems(panes: Panes): void {
  const markers = monaco.editor
    .getModelMarkers({})
    .filter(({ severity }) => labels.has(severity))
    .sort((one, other) => other.severity - one.severity);
  byId('problems').replaceChildren(...markers.map((marker) => itemFor(marker, panes)));

  const errors = markers.filter(({ severity }) => severity === MarkerSeverity.Error).length;
  if (errors === 0) showVerdict('No errors found', 'good');
  else showVerdict(errors === 1 ? '1 error' : `${String(errors)} errors`, 'error');
}

function itemFor(marker: monaco.editor.IMarker, panes: Panes): HTMLElement {
  const row = (label: string, text: string, place?: monaco.editor.IRelatedInformation) => [
    place ? linkTo(place, panes) : element('span', {}),
    element('p', {}, element('b', { className: label }, label), ' ', ...prose(text)),
  ];
  const [message = '', help = ''] = marker.message.split('\nhelp: ');
  const [advice, ...table] = help.split('\n');
  return element(
    'li',
    {},
    ...row(labels.get(marker.severity) ?? '', message, marker),
    ...(marker.relatedInformation ?? []).flatMap((note) => row('note', note.message, note)),
    ...(advice ? row('help', advice) : []),
    ...(table.length > 0 ? [element('span', {}), element('pre', {}, table.join('\n'))] : []),
  );
}

function linkTo(place: monaco.editor.IRelatedInformation, panes: Panes): HTMLElement {
  const name = place.resource.path.split('/').pop();
  return element(
    'button',
    { type: 'button', onclick: () => panes.show(place.resource, place) },
    [name, place.startLineNumber, place.startColumn].join(':'),
  );
}
