// Many classic puzzles in one call, which is the fastest way to solve them.

import { DEFAULT_SECONDS } from './call.js';
import { NonantError } from './error.js';
import { solver } from './modules.js';

const CELLS = 81;
/** In the order in which `bindings/wasm/src/lib.rs` numbers them. */
const STATUSES = ['unique', 'solved', 'multiple', 'none', 'timeout', 'invalid'];
/** WebAssembly never gives memory back, so it is handed this many puzzles at a time. */
const PUZZLES_PER_CALL = 1 << 14;
const NO_DIGIT = 255;
const ZERO = '0'.charCodeAt(0);
const DOT = '.'.charCodeAt(0);

/** @param {readonly unknown[]} lines */
function toGrids(lines) {
  const grids = new Uint8Array(lines.length * CELLS).fill(NO_DIGIT);
  lines.forEach((line, index) => {
    const text = typeof line === 'string' ? line.trim() : '';
    for (let cell = 0; text.length === CELLS && cell < CELLS; cell++) {
      const code = text.charCodeAt(cell);
      const digit = code === DOT ? 0 : code - ZERO;
      if (digit >= 0 && digit <= 9) grids[index * CELLS + cell] = digit;
    }
  });
  return grids;
}

/** @param {Uint8Array} grids They are overwritten. One that is blank gives `null`. */
function toLines(grids) {
  for (let cell = 0; cell < grids.length; cell++) grids[cell] += ZERO;
  const decoder = new TextDecoder();
  const lines = [];
  for (let start = 0; start < grids.length; start += CELLS) {
    lines.push(grids[start] === ZERO ? null : decoder.decode(grids.subarray(start, start + CELLS)));
  }
  return lines;
}

/**
 * @param {Uint8Array | readonly string[]} puzzles
 * @param {{first?: boolean, timeout?: number}} [options]
 */
export async function solveMany(puzzles, { first = false, timeout = DEFAULT_SECONDS } = {}) {
  /** @type {(message: string) => NonantError} */
  const invalid = (message) => new NonantError({ status: 'invalid', message });
  const isText = Array.isArray(puzzles);
  if (!isText && !(puzzles instanceof Uint8Array && puzzles.length % CELLS === 0)) {
    throw invalid('give an array of strings, or a Uint8Array with 81 cells for each puzzle');
  }
  if (!(timeout > 0)) throw invalid('timeout must be a number of seconds above zero');
  const grids = isText ? toGrids(puzzles) : new Uint8Array(/** @type {Uint8Array} */ (puzzles));
  /** @type {string[]} */
  const statuses = [];
  for (let start = 0; start < grids.length; start += PUZZLES_PER_CALL * CELLS) {
    const part = grids.subarray(start, start + PUZZLES_PER_CALL * CELLS);
    const numbers = await solver.run((glue) => glue.solveMany(part, first, timeout));
    for (const number of numbers) statuses.push(STATUSES[number]);
  }
  return { solutions: isText ? toLines(grids) : grids, statuses };
}
