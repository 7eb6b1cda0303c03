// What each cell shows, worked out from the state.

/** @import {Candidate, Help, State, Step} from './types.js' */

import { indexAt, indexOf } from './game.js';

/**
 * @typedef {object} Face
 * @property {number} digit
 * @property {'given' | 'entry' | 'forced' | 'solved' | 'empty'} kind
 * @property {number[]} candidates
 * @property {Record<number, string>} roles The part that a candidate plays in the step on show.
 * @property {string[]} flags Why the cell is highlighted.
 */

/** @type {(help: Help?) => Step | undefined} The step, if it is shown in full. */
export function stepOnShow(help) {
  if (help?.kind === 'steps') return help.reply.steps[help.at];
  return help?.at === 3 ? help.reply.steps[0] : undefined;
}

/** @type {(state: State) => Face[]} */
function plainFaces({ game, position, help, candidates, fill }) {
  const frame = help && (help.reply.positions?.[help.at] ?? help.reply);
  const teaches = help !== null && help.reply.steps.length > 0;
  const later = teaches ? frame?.grid : game.revealed;
  const marks = teaches && (candidates || stepOnShow(help)) ? frame : candidates ? position : null;
  return game.givens.map((given, index) => {
    const [entry, found] = [game.entries[index], later?.[index]];
    const forced = fill && !entry ? position?.forced[index] : 0;
    const digit = given || found || entry || forced || 0;
    /** @type {Face['kind']} */
    let kind = digit === entry ? 'entry' : digit === forced ? 'forced' : 'solved';
    if (given || !digit) kind = given ? 'given' : 'empty';
    const flags = entry && entry !== digit ? ['corrected'] : [];
    return {
      digit,
      kind,
      candidates: (!digit && marks?.candidates[index]) || [],
      roles: {},
      flags,
    };
  });
}

/** @type {(state: State) => Face[]} */
export function scene(state) {
  const { game, position, verdict, help } = state;
  const [faces, step] = [plainFaces(state), stepOnShow(help)];
  /** @type {(cells: string[] | undefined, name: string) => void} */
  const flag = (cells, name) =>
    new Set(cells).forEach((cell) => faces[indexOf(game.sheet, cell)].flags.push(name));
  /** @type {(candidates: Candidate[] | undefined, role: string) => void} */
  const cast = (candidates, role) =>
    candidates?.forEach((it) => (faces[indexAt(game.sheet, it)].roles[it.digit] = role));

  if (!game.revealed) {
    flag(
      position?.clashes.flatMap((clash) => clash.cells),
      'clash',
    );
    flag(position?.blocked, 'blocked');
  }
  flag(verdict.suspects, 'suspect');
  flag(help?.reply.mistakes, 'mistake');
  flag((step ?? (help?.kind === 'hint' ? help.reply.steps[0] : undefined))?.look, 'look');
  flag(step?.cells, 'pattern');
  cast(step?.pattern, 'pattern');
  cast(
    step?.links.flatMap(({ from, to }) => [from, to]),
    'pattern',
  );
  cast(
    step?.links.filter(({ strong }) => strong).map(({ to }) => to),
    'true',
  );
  cast(step?.remove, 'remove');
  cast(step?.place, 'place');
  return faces;
}
