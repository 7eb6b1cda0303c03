// A new puzzle: generated, or a blank grid to type clues into.

import * as engine from './engine.js';
import { focusSelected } from './board.js';
import { byId, formValues, onPress, setText, typed } from './dom.js';
import { fromReading } from './game.js';
import { loading } from './opening.js';
import { commit } from './store.js';
import { sentence } from './words.js';

/** At some sizes a level is so rare that waiting longer seldom helps. */
const PATIENCE = '10s';

/** @type {(mode: 'play' | 'clues', signal: AbortSignal) => Promise<void>} */
async function make(mode, signal) {
  const { level, size, variant } = formValues('new-form');
  setText('new-message', '');
  try {
    // A pattern looks better, but leaves more clues than a killer or a big grid wants.
    const symmetry = size === '9' && !variant ? 'rotate180' : undefined;
    const { puzzle } =
      mode === 'play'
        ? await engine.generate({ level, size, variant, symmetry, timeout: PATIENCE }, signal)
        : { puzzle: new Blob([JSON.stringify({ version: 1, size: Number(size) })]) };
    commit(fromReading(await engine.read(puzzle, {}, signal)), { mode, selected: 0 });
    typed('new-dialog', HTMLDialogElement).close();
    focusSelected();
  } catch (error) {
    if (!signal.aborted && error instanceof Error) setText('new-message', sentence(error.message));
  }
}

export function startMaking() {
  const dialog = typed('new-dialog', HTMLDialogElement);
  onPress('new', () => {
    setText('new-message', '');
    dialog.showModal();
  });
  // On the tiniest grid, the generator finds only easy puzzles.
  const size = typed('new-size', HTMLSelectElement);
  size.addEventListener('change', () => size.value === '4' && byId('new-easy').click());
  dialog.addEventListener('close', () => byId('new-go').ariaBusy && loading.cancel());
  onPress('new-blank', (button) => loading.run((signal) => make('clues', signal), button));
  byId('new-form').addEventListener('submit', (event) => {
    event.preventDefault();
    void loading.run((signal) => make('play', signal), byId('new-go'));
  });
}
