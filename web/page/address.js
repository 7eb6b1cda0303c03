// The position in the URL's fragment, which no request carries to the server.

/** @import {Game, Help, Marks, State} from './types.js' */

import * as engine from './engine.js';
import { alphabet, cellName, fromFile, fromReading, indexOf, isCell, offset, toFile } from './game.js';
import { readGame } from './opening.js';

const USUAL = { file: '{"version":1,"box":"3x3"}', alphabet: '123456789' };

/** @type {(digits?: number[]) => string} */
const packed = (digits = []) =>
  digits.some(Boolean) ? digits.map((digit) => (digit ? digit.toString(36) : '.')).join('') : '';

/** @type {(text: string) => number[]} */
const unpacked = (text) => [...text].map((symbol) => parseInt(symbol, 36) || 0);

/** @type {(marks?: Marks) => string} */
const packedMarks = (marks = {}) =>
  Object.entries(marks)
    .map(([name, digits]) => `${name}-${packed(digits)}`)
    .join('_');

/** @type {(text: string) => Marks} */
const unpackedMarks = (text) =>
  Object.fromEntries(
    text.split('_').map((item) => [item.split('-')[0], unpacked(item.split('-')[1] ?? '')]),
  );

/** @param {State} state */
export function toFragment({ game, mode, fill, candidates, selected, help }) {
  const fields = {
    givens: packed(game.givens) || '.'.repeat(game.givens.length),
    entries: packed(game.entries),
    revealed: packed(game.revealed),
    notes: packedMarks(game.notes?.marks),
    basis: packed(game.notes?.basis),
    mode: mode === 'clues' ? mode : '',
    fill: fill ? 'on' : '',
    candidates: candidates ? '' : 'off',
    cell: selected ? cellName(game.sheet, selected) : '',
    ...(help && { [help.kind]: String(help.at) }),
    alphabet: alphabet(game.sheet),
    file: JSON.stringify(game.sheet.file),
  };
  const usual = new Map(Object.entries(USUAL));
  const telling = Object.entries(fields).filter(([name, text]) => text && text !== usual.get(name));
  return `#${new URLSearchParams(telling)}`;
}

/** @param {string} fragment */
const fieldsOf = (fragment) => Object.fromEntries(new URLSearchParams(fragment.slice(1)));

/**
 * The game in a fragment, which anyone may have written: the engine checks all of it.
 * @param {string} fragment
 * @param {AbortSignal} signal
 * @returns {Promise<Game | undefined>}
 */
export async function gameIn(fragment, signal) {
  const fields = fieldsOf(fragment);
  if (fields.puzzle) return readGame(new Blob([fields.puzzle]), {}, 1, signal);
  if (!fields.givens) return undefined;
  const set = JSON.parse(fields.file ?? USUAL.file);
  /** @param {string} text Where digits count from 1, it is a file's own way to write a grid. */
  const cells = (text) => (offset(set) === 0 ? text : unpacked(text));
  const file = { ...set, givens: cells(fields.givens) };
  const options = { alphabet: fields.alphabet };
  /** @param {object} more */
  const read = (more) => engine.read(toFile({ ...file, ...more }), options, signal);
  const game = fromReading(await read({}));
  /** @param {string} text */
  const grid = async (text) => fromFile((await read({ givens: cells(text) })).puzzle).givens;
  if (fields.entries) {
    game.entries = fromReading(await read({ entries: cells(fields.entries) })).entries;
  }
  if (fields.revealed) game.revealed = await grid(fields.revealed);
  if (fields.notes) {
    const { marks = {} } = fromFile((await read({ marks: unpackedMarks(fields.notes) })).puzzle);
    game.notes = { marks, basis: fields.basis ? await grid(fields.basis) : [] };
  }
  return game;
}

/** @type {(fragment: string, game: Game) => import('./types.js').Settings} */
export function settingsIn(fragment, { sheet }) {
  const { mode, fill, candidates, cell = '' } = fieldsOf(fragment);
  const selected = indexOf(sheet, cell);
  return {
    mode: mode === 'clues' ? mode : 'play',
    fill: fill === 'on',
    candidates: candidates !== 'off',
    selected: Number.isInteger(selected) && isCell(sheet, selected) ? selected : 0,
  };
}

/** @type {(fragment: string) => Omit<Help, 'reply'> | undefined} */
export function helpIn(fragment) {
  const { hint = '', steps = '' } = fieldsOf(fragment);
  if (/^[123]$/.test(hint)) return { kind: 'hint', at: Number(hint) };
  return /^\d+$/.test(steps) ? { kind: 'steps', at: Number(steps) } : undefined;
}
