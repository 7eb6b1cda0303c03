// A game as a value: what has been typed, and nothing that follows from it.

/** @import {Candidate, Game, Marks, PuzzleFile, Reading, Settings, Sheet, Source} from './types.js' */

/** @type {(sheet: Sheet, index: number) => string} */
export const cellName = ({ side }, index) =>
  `r${Math.floor(index / side) + 1}c${(index % side) + 1}`;

/** @type {(sheet: Sheet, place: {row: number, col: number}) => number} */
export const indexAt = ({ side }, { row, col }) => (row - 1) * side + col - 1;

/** @type {(sheet: Sheet, name: string) => number} */
export function indexOf(sheet, name) {
  const [row, col] = name.slice(1).split('c').map(Number);
  return indexAt(sheet, { row, col });
}

/** @type {(sheet: Sheet, index: number) => boolean} */
export const isCell = (sheet, index) =>
  index >= 0 && index < sheet.side * sheet.rows && !sheet.gaps.includes(cellName(sheet, index));

/** @type {(sheet: Sheet) => string} The sheet's symbols, as the engine's `alphabet` option. */
export function alphabet({ symbols }) {
  // An alphabet has four symbols or more. A grid with fewer is always written in its own digits.
  if (symbols.length < 4) return '';
  return symbols.some((symbol) => symbol.length > 1) ? 'numbers' : symbols.join('');
}

/**
 * A game counts its digits from 1, as the engine's answers do. A puzzle file has them as people
 * see them, which may be from 0, and this is the difference.
 * @type {(file: PuzzleFile) => number}
 */
export const offset = ({ digits = '1' }) => parseInt(digits, 10) - 1;

/** @type {<T, U>(cells: Record<string, T> | undefined, change: (it: T) => U) => Record<string, U> | undefined} */
const changed = (cells, change) =>
  cells && Object.fromEntries(Object.entries(cells).map(([name, it]) => [name, change(it)]));

/** @type {(marks: Marks | undefined, by: number) => Marks | undefined} */
const shifted = (marks, by) => changed(marks, (digits) => digits.map((digit) => digit + by));

/** @type {(puzzle: Reading['puzzle']) => PuzzleFile & {givens: number[], entries?: Record<string, number>}} */
export function fromFile(puzzle) {
  const by = -offset(puzzle);
  /** @param {string} symbol */
  const digit = (symbol) => (symbol === '.' ? 0 : parseInt(symbol, 36) + by);
  const givens = typeof puzzle.givens === 'string' ? [...puzzle.givens].map(digit) : puzzle.givens;
  const entries = changed(puzzle.entries, (entry) => entry + by);
  return { ...puzzle, givens, entries, marks: shifted(puzzle.marks, by) };
}

/** @type {(puzzle: PuzzleFile) => PuzzleFile} Its grids must be arrays. */
export function toFile(puzzle) {
  const by = offset(puzzle);
  /** @param {PuzzleFile['entries']} grid */
  const line = (grid) =>
    Array.isArray(grid)
      ? grid.map((digit) => (digit ? (digit + by).toString(36) : '.')).join('')
      : undefined;
  if (by === 0) return puzzle;
  const marks = shifted(puzzle.marks, by);
  return { ...puzzle, givens: line(puzzle.givens), entries: line(puzzle.entries), marks };
}

/** @type {(reading: Reading, source?: Source) => Game} */
export function fromReading({ puzzle, symbols, side, rows, gaps, svg, caption, warnings }, source) {
  const { givens, entries: named, marks, ...rest } = fromFile(puzzle);
  // Beside entries, pencil marks are a player's notes. Alone, they are clues.
  const file = named ? rest : { ...rest, marks };
  const sheet = { file, symbols, side, rows, gaps, svg, caption, warnings, source };
  const entries = givens.map((_, index) => named?.[cellName(sheet, index)] ?? 0);
  return { sheet, givens, entries, notes: named && marks && { marks, basis: givens } };
}

/** @type {(game: Game) => number[]} */
const written = ({ givens, entries }) => givens.map((given, index) => given || entries[index]);

/**
 * Notes count only while every digit that they were deduced from is still on the grid.
 * @type {(game: Game) => Marks}
 */
export function liveMarks(game) {
  const digits = written(game);
  const hold = game.notes?.basis.every((digit, index) => !digit || digit === digits[index]);
  return { ...game.sheet.file.marks, ...(hold ? game.notes?.marks : {}) };
}

/** @type {(game: Game) => PuzzleFile} The puzzle as it was set. */
export const asSet = ({ sheet, givens }) => toFile({ ...sheet.file, givens });

/** @type {(game: Game, marks?: Marks) => PuzzleFile} The puzzle with the player's work. */
export const asPlayed = (game, marks = liveMarks(game)) =>
  toFile({ ...game.sheet.file, givens: game.givens, entries: game.entries, marks });

/**
 * Writes a clue or an entry, or erases with 0. The same game comes back if nothing changes.
 * @type {(game: Game, mode: Settings['mode'], index: number, digit: number) => Game}
 */
export function write(game, mode, index, digit) {
  const [given, entry] = mode === 'clues' ? [digit, 0] : [game.givens[index], digit];
  const same = given === game.givens[index] && entry === game.entries[index];
  if ((same && !game.revealed) || (given && entry)) return game;
  return {
    ...game,
    // An unchanged list of givens keeps its identity, which spares a new rating.
    givens: given === game.givens[index] ? game.givens : game.givens.with(index, given),
    entries: game.entries.with(index, entry),
    revealed: undefined,
  };
}

/** @type {(game: Game, steps: {place: Candidate[], remove: Candidate[]}[]) => Game} */
export function afterSteps(game, steps) {
  const { sheet } = game;
  const [entries, marks] = [[...game.entries], liveMarks(game)];
  const all = sheet.symbols.map((_, index) => index + 1);
  let { notes } = game;
  for (const { place, remove } of steps) {
    for (const candidate of place) entries[indexAt(sheet, candidate)] = candidate.digit;
    for (const candidate of remove) {
      const name = cellName(sheet, indexAt(sheet, candidate));
      marks[name] = (marks[name] ?? all).filter((digit) => digit !== candidate.digit);
    }
    if (remove.length > 0) notes = { marks, basis: written({ ...game, entries }) };
  }
  return { ...game, entries, notes, revealed: undefined };
}

/** @type {(game: Game) => Game} */
export const restarted = ({ sheet, givens }) => ({ sheet, givens, entries: givens.map(() => 0) });
