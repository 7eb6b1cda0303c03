// The page's one state, with undo and redo.

/** @import {Game, State} from './types.js' */

import { isCell } from './game.js';

const UNDO_DEPTH = 500;

/** @type {Game} Stands in until the first puzzle is read. */
export const NO_GAME = {
  sheet: { file: { version: 1 }, symbols: [], side: 0, rows: 0, gaps: [], svg: '', caption: [] },
  givens: [],
  entries: [],
};

/** @type {State} */
export let state = {
  game: NO_GAME,
  past: [],
  future: [],
  mode: 'play',
  fill: false,
  candidates: true,
  selected: 0,
  position: null,
  verdict: { kind: 'checking' },
  help: null,
  reconnections: 0,
};

/** @type {{inputs: (state: State) => unknown[], react: () => void, seen: unknown[]}[]} */
const watchers = [];

/**
 * Calls `react` whenever one of the `inputs` is replaced.
 * @param {(state: State) => unknown[]} inputs
 * @param {() => void} react
 */
export function watch(inputs, react) {
  watchers.push({ inputs, react, seen: [] });
}

/** @param {Partial<State>} change */
export function update(change) {
  const before = state;
  state = { ...state, ...change };
  if (state.game !== before.game || state.fill !== before.fill) state.help = null;
  if (state.game.sheet !== before.game.sheet) {
    state.position = null;
    state.verdict = { kind: 'checking' };
    if (!isCell(state.game.sheet, state.selected)) state.selected = 0;
  }
  if (state.game === NO_GAME) return;
  for (const watcher of watchers) {
    const inputs = watcher.inputs(state);
    if (inputs.every((input, index) => input === watcher.seen[index])) continue;
    watcher.seen = inputs;
    watcher.react();
  }
}

/**
 * Moves on to a game, in a way that can be undone.
 * @param {Game} game
 * @param {Partial<State>} [also]
 */
export function commit(game, also) {
  if (game === state.game) return;
  const past = [...state.past, state.game].filter((earlier) => earlier !== NO_GAME);
  update({ game, past: past.slice(-UNDO_DEPTH), future: [], ...also });
}

export function undo() {
  const { game, past, future } = state;
  if (past.length > 0)
    update({ game: past.at(-1), past: past.slice(0, -1), future: [game, ...future] });
}

export function redo() {
  const { game, past, future } = state;
  if (future.length > 0)
    update({ game: future[0], past: [...past, game], future: future.slice(1) });
}
