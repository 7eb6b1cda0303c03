// Keeping what follows from the game up to date. Candidates and the verdict are asked for apart,
// so that a slow rating never holds up a keystroke.

/** @import {Game, Verdict} from './types.js' */

import * as engine from './engine.js';
import { alphabet, asPlayed, asSet } from './game.js';
import { Latest } from './latest.js';
import { state, update, watch } from './store.js';
import { capitalised, listed, sentence, techniqueName } from './words.js';

/** The last verdict stays this long, so that a quick answer does not flicker. */
const PATIENCE_MS = 200;
/** The candidates get a head start, so that no search competes with them for a core. */
const HEAD_START_MS = 50;

/** @param {AbortSignal} signal */
async function findPosition(signal) {
  try {
    const options = { fill: state.fill, alphabet: alphabet(state.game.sheet) };
    update({ position: await engine.position(asPlayed(state.game), options, signal) });
  } catch (error) {
    if (!signal.aborted) update({ position: null });
    throw error;
  }
}

/**
 * Yields a verdict as soon as there is one, and then a fuller one.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Verdict>}
 */
async function* verdicts(game, signal) {
  const puzzle = asSet(game);
  const options = { alphabet: alphabet(game.sheet) };
  const { status, message = '' } = await engine.solve(puzzle, {}, signal);
  if (status === 'unique') {
    yield { kind: status, grade: 'rating…' };
    const { level, rating, technique, message = '' } = await engine.rate(puzzle, {}, signal);
    if (!level) return yield { kind: status, grade: 'unrated', detail: `No level: ${message}.` };
    const grade = [capitalised(level), rating?.toFixed(1)].join(' ').trim();
    const detail = technique ? `Hardest step: ${techniqueName(technique)}.` : '';
    yield { kind: status, level, grade, detail };
  } else if (status === 'none') {
    yield { kind: status };
    const { suspects, message = '' } = await engine.check(puzzle, options, signal);
    const named = suspects.length > 0 ? ` Suspect clues: ${listed(suspects)}.` : '';
    yield { kind: status, suspects, detail: message + named };
  } else if (status === 'multiple') {
    yield { kind: status, detail: 'These clues allow more than one solution.' };
  } else {
    yield { kind: 'unknown', detail: sentence(message) };
  }
}

/** @param {AbortSignal} signal */
async function findVerdict(signal) {
  const waiting = () => signal.aborted || update({ verdict: { kind: 'checking' } });
  const timer = setTimeout(waiting, PATIENCE_MS);
  /** @type {Verdict['kind']} What is proved stands, even if its details cannot be had. */
  let kind = 'unknown';
  try {
    await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    for await (const verdict of verdicts(state.game, signal)) {
      clearTimeout(timer);
      kind = verdict.kind;
      update({ verdict });
    }
  } catch (error) {
    clearTimeout(timer);
    if (signal.aborted || !(error instanceof Error)) return;
    update({ verdict: { kind, detail: sentence(error.message) } });
  }
}

export function startAnalysis() {
  const [position, verdict] = [new Latest(), new Latest()];
  watch(
    ({ game, fill, reconnections }) => [game, fill, reconnections],
    () => position.run(findPosition),
  );
  watch(
    ({ game, reconnections }) => [game.sheet, game.givens, reconnections],
    () => verdict.run(findVerdict),
  );
}
