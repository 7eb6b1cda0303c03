// The keypad, and the buttons and switches beside it.

import { focusSelected } from './board.js';
import { byId, html, onPress, setEnabled, setText, typed } from './dom.js';
import { restarted, write } from './game.js';
import { notify } from './notices.js';
import { commit, redo, state, undo, update, watch } from './store.js';

const MODES = /** @type {const} */ (['play', 'clues']);
const SWITCHES = /** @type {const} */ (['fill', 'candidates']);

/** @param {number} digit For the selected cell; 0 erases it. */
export function enter(digit) {
  const { game, mode, selected, position } = state;
  if (mode === 'play' && game.givens[selected]) {
    return notify('That is a clue. Choose “Edit clues” to change it.');
  }
  const next = write(game, mode, selected, digit);
  if (next === game && !digit && position?.forced[selected]) {
    notify('That digit is forced by the others. It goes when they do.');
  }
  commit(next);
}

function buildKeypad() {
  const { symbols } = state.game.sheet;
  const keys = symbols.map((symbol, index) => {
    const key = html('button', { type: 'button' }, symbol);
    key.addEventListener('click', () => enter(index + 1));
    return key;
  });
  const rows = Math.ceil(keys.length / 9);
  byId('keypad').style.setProperty('--across', String(Math.ceil(keys.length / rows)));
  byId('keypad').replaceChildren(...keys);
}

function show() {
  const { game, past, future, mode } = state;
  document.body.dataset.mode = mode;
  typed(`mode-${mode}`, HTMLInputElement).checked = true;
  for (const name of SWITCHES) typed(name, HTMLInputElement).checked = state[name];
  setText('mode-help', mode === 'play' ? 'Digits are your answers.' : 'Digits are clues.');
  setEnabled('undo', past.length > 0);
  setEnabled('redo', future.length > 0);
  setEnabled('restart', game.entries.some(Boolean) || Boolean(game.notes ?? game.revealed));
}

export function startControls() {
  watch(({ game }) => [game.sheet], buildKeypad);
  watch(({ game, mode, fill, candidates }) => [game, mode, fill, candidates], show);
  for (const mode of MODES) byId(`mode-${mode}`).addEventListener('change', () => update({ mode }));
  for (const name of SWITCHES) {
    const box = typed(name, HTMLInputElement);
    box.addEventListener('change', () => update({ [name]: box.checked }));
  }
  // After a click the keys belong to the grid. A label focuses its input only once the click is over.
  byId('controls').addEventListener('click', ({ detail: clicks, target }) => {
    if (clicks > 0 && target instanceof Element && target.closest('button, label')) {
      setTimeout(() => focusSelected({ preventScroll: true }));
    }
  });
  onPress('erase', () => enter(0));
  onPress('undo', undo);
  onPress('redo', redo);
  onPress('restart', () => commit(restarted(state.game)));
}
