// Measures the package's rate on a file of classic puzzles, one a line: `node web/tests/rate.js FILE`.

import { readFileSync } from 'node:fs';
import { solve, solveMany } from '../../target/npm/index.js';

const RUNS = 3;
const SINGLE_CALLS = 2000;

const lines = readFileSync(process.argv[2], 'utf8').match(/^[.\d]{81}/gm);
const cells = Uint8Array.from(lines.join(''), (symbol) => Number(symbol) || 0);
const some = lines.slice(0, SINGLE_CALLS);

for (const [name, count, work] of [
  ['solveMany, bytes', lines.length, () => solveMany(cells)],
  ['solveMany, lines', lines.length, () => solveMany(lines)],
  ['solve', some.length, () => Promise.all(some.map((line) => solve(line)))],
]) {
  let best = Infinity;
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await work();
    best = Math.min(best, (performance.now() - start) / 1000);
  }
  console.log(`${name}: ${Math.round(count / best)} puzzles a second`);
}
