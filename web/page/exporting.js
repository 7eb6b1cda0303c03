// Getting the puzzle out: as text, as a link and as a PDF.

import * as engine from './engine.js';
import { toFragment } from './address.js';
import { byId, html, onPress, setText, typed } from './dom.js';
import { alphabet, asSet } from './game.js';
import { Latest } from './latest.js';
import { state } from './store.js';
import { capitalised, listed, sentence } from './words.js';

/** What stands in for a form that cannot hold the puzzle's rules. */
const FULLER = { line: 'json', grid: 'toml' };

const exporting = new Latest();

/** @type {(message: string, text?: string) => void} */
function show(message, text = '') {
  setText('export-message', message);
  Object.assign(byId('export-text'), { value: text, hidden: !text });
}

/** @type {(text: string, note?: string) => Promise<void>} */
async function copy(text, note = '') {
  try {
    await navigator.clipboard.writeText(text);
    show(`Copied. ${note}`.trim(), text);
  } catch {
    // Browsers withhold the clipboard from a page that came over the network without TLS.
    show(`Copy it from here. ${note}`.trim(), text);
    typed('export-text', HTMLTextAreaElement).select();
  }
}

/** @type {(to: 'line' | 'grid', solution: boolean, signal: AbortSignal) => Promise<void>} */
async function copyAs(to, solution, signal) {
  const [puzzle, options] = [asSet(state.game), { solution, alphabet: alphabet(state.game.sheet) }];
  try {
    const { text } = await engine.convert(puzzle, { ...options, to }, signal);
    await copy(text.trimEnd());
  } catch (error) {
    if (solution || !(error instanceof engine.Refusal)) throw error;
    const { text } = await engine.convert(puzzle, { ...options, to: FULLER[to] }, signal);
    await copy(text.trimEnd(), `A plain ${to} cannot hold this puzzle, so it is a puzzle file.`);
  }
}

/** @param {AbortSignal} signal */
async function copyForSudokuPad(signal) {
  const { text, omitted } = await engine.convert(asSet(state.game), { to: 'sudokupad' }, signal);
  await copy(text.trimEnd(), omitted.length > 0 ? `It leaves out ${listed(omitted)}.` : '');
}

/** @param {AbortSignal} signal */
async function download(signal) {
  const { game, verdict } = state;
  const options = {
    paper: typed('export-paper', HTMLSelectElement).value,
    solution: typed('export-solution', HTMLInputElement).checked,
    label: capitalised(verdict.level ?? ''),
    alphabet: alphabet(game.sheet),
  };
  let note = '';
  const pdf = await engine.print(asSet(game), options, signal).catch((error) => {
    if (!(error instanceof engine.Refusal)) throw error;
    note = ` The title and author are left out: ${error.message}.`;
    return engine.print({ ...asSet(game), title: undefined, author: undefined }, options, signal);
  });
  const href = URL.createObjectURL(pdf);
  html('a', { href, download: 'sudoku.pdf' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  show(`Downloaded sudoku.pdf.${note}`);
}

/** @type {(id: string, task: (signal: AbortSignal) => Promise<void>) => void} */
function offer(id, task) {
  /** @param {AbortSignal} signal */
  const telling = (signal) =>
    task(signal).catch((error) => {
      if (!signal.aborted) show(sentence(error.message));
    });
  onPress(id, (button) => {
    show('');
    return exporting.run(telling, button);
  });
}

export function startExporting() {
  const dialog = typed('export-dialog', HTMLDialogElement);
  onPress('export', () => {
    show('');
    dialog.showModal();
  });
  dialog.addEventListener('close', () => exporting.cancel());
  for (const form of /** @type {const} */ (['line', 'grid'])) {
    offer(`copy-puzzle-${form}`, (signal) => copyAs(form, false, signal));
    offer(`copy-solution-${form}`, (signal) => copyAs(form, true, signal));
  }
  offer('copy-link', () => copy(new URL(toFragment(state), location.href).href));
  offer('copy-sudokupad', copyForSudokuPad);
  offer('export-pdf', download);
}
