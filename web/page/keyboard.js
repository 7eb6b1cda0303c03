// Keys. No letter is a shortcut, since big grids use them as digits.

import { focusSelected } from './board.js';
import { enter } from './controls.js';
import { byId, isElsewhere } from './dom.js';
import { isCell } from './game.js';
import { closeHelp } from './help.js';
import { nextHint } from './hint.js';
import { stepBy } from './steps.js';
import { NO_GAME, redo, state, undo, update } from './store.js';

/** Two figures typed into one cell within this time make one number. */
const NUMBER_MS = 900;

let figure = { key: '', cell: -1, time: 0 };

/** @type {(from: number, stride: number) => void} Selects the next cell, leaping a samurai's gaps. */
function move(from, stride) {
  const { game } = state;
  for (let at = from + stride; at >= 0 && at < game.givens.length; at += stride) {
    if (isCell(game.sheet, at)) {
      update({ selected: at });
      break;
    }
  }
  focusSelected();
}

/** @param {string} key @returns {[from: number, stride: number] | undefined} */
function movement(key) {
  const [at, { side }] = [state.selected, state.game.sheet];
  const rowStart = at - (at % side);
  /** @type {Record<string, [number, number]>} */
  const moves = {
    ArrowLeft: [at, -1],
    ArrowRight: [at, 1],
    ' ': [at, 1],
    ArrowUp: [at, -side],
    ArrowDown: [at, side],
    Home: [rowStart - 1, 1],
    End: [rowStart + side, -1],
  };
  return moves[key];
}

/** @param {KeyboardEvent} event @returns {boolean} Whether the key was a digit. */
function typeDigit({ key, timeStamp: time }) {
  const { symbols } = state.game.sheet;
  const follows = figure.cell === state.selected && time - figure.time < NUMBER_MS;
  const number = follows ? symbols.indexOf(figure.key + key) + 1 : 0;
  const digit = number || symbols.indexOf(key.toUpperCase()) + 1;
  if (digit) enter(digit);
  figure = { key, cell: digit && !number ? state.selected : -1, time };
  return digit !== 0;
}

/** @param {string} key @returns {boolean} Whether the key erases. */
function erase(key) {
  const erases = ['Backspace', 'Delete', '0', '.'].includes(key);
  if (erases) enter(0);
  return erases;
}

/** @param {KeyboardEvent} event @returns {boolean} Whether the key was used. */
function act(event) {
  const { key, target } = event;
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    const action = { z: event.shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
    action?.();
    return action !== undefined;
  }
  const shortcut = {
    '?': nextHint,
    '[': () => stepBy(-1),
    ']': () => stepBy(1),
    Escape: closeHelp,
  }[key];
  if (shortcut) {
    shortcut();
    return true;
  }
  if (event.altKey) return false;
  if (typeDigit(event) || erase(key)) {
    // Otherwise the Space or arrow that follows would work whichever control was used last.
    focusSelected();
    return true;
  }
  const onGrid =
    target === document.body || (target instanceof Node && byId('grid').contains(target));
  const step = onGrid ? movement(key) : undefined;
  if (step) move(...step);
  return step !== undefined;
}

export function startKeyboard() {
  addEventListener('keydown', (event) => {
    if (state.game !== NO_GAME && !isElsewhere(event) && act(event)) event.preventDefault();
  });
}
