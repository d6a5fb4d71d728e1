import './page.css';
import { connect } from './connection.js';
import { byId, element, prose } from './dom.js';
import { type Example, examples } from './examples.js';
import { fragmentFor, textsIn } from './link.js';
import { Panes } from './panes.js';
import { showProblems, showVerdict } from './problems.js';
import { applyTheme } from './themes.js';

/** Browsers limit how often a page may change its address. */
const pauseBeforeSaving = 400;

applyTheme();
const panes = new Panes();

const buttons = new Map(
  examples.map((example) => [
    example,
    element('button', { type: 'button', onclick: openExample.bind(null, example) }, example.title),
  ]),
);

function introduce(lesson: string, chosen?: Example): void {
  byId('lesson').replaceChildren(...prose(lesson));
  for (const [example, button] of buttons) button.ariaPressed = String(example === chosen);
}

function openExample(example: Example): void {
  introduce(example.lesson, example);
  panes.replaceTexts(example);
}

async function openLink(): Promise<void> {
  if (location.hash.length <= 1) {
    openExample(examples[0]);
    return;
  }
  try {
    const texts = await textsIn(location.hash);
    const example = examples.find(
      ({ shader, script }) => shader === texts.shader && script === texts.script,
    );
    introduce(
      example?.lesson ?? 'This code came with the link. Edit it, or choose an example.',
      example,
    );
    panes.replaceTexts(texts);
  } catch {
    introduce('The link is damaged or cut short, so its code cannot be shown. Choose an example.');
  }
}

/** So that a reload loses nothing. */
async function saveInAddress(): Promise<void> {
  history.replaceState(null, '', await fragmentFor(panes.texts));
}

async function share(button: HTMLElement): Promise<void> {
  await saveInAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    button.textContent = 'Copied';
  } catch {
    button.textContent = 'Copy it from the address bar';
  }
  setTimeout(() => (button.textContent = 'Copy link'), 2500);
}

byId('examples').append(...buttons.values());
byId('share').onclick = () => share(byId('share'));
byId('format').onclick = () => panes.shader.getAction('editor.action.formatDocument')?.run();
addEventListener('hashchange', () => void openLink());
await openLink();

let saving: ReturnType<typeof setTimeout> | undefined;
panes.onChange(() => {
  clearTimeout(saving);
  saving = setTimeout(() => void saveInAddress(), pauseBeforeSaving);
});

connect({
  onChecked: () => {
    showProblems(panes);
  },
  onFailure: (reason) => {
    showVerdict(`The server has stopped, so nothing is checked: ${reason}`, 'error');
  },
});
