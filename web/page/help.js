// What the hint, the explanation and the solvers share: tabs, one question at a time, and a step
// in words.

/** @import {Explained, Help, Step} from './types.js' */

import * as engine from './engine.js';
import { byId, html } from './dom.js';
import { alphabet, asPlayed, cellName, indexOf, liveMarks } from './game.js';
import { Latest } from './latest.js';
import { state, update, watch } from './store.js';
import { listed, sentence, techniqueName } from './words.js';

const TABS = ['hint', 'steps', 'solve'];

/** Cancelled by any change to the game, since its answer would be about another. */
export const helping = new Latest();

export function closeHelp() {
  helping.cancel();
  update({ help: null });
}

/** @param {string} chosen */
export function showTab(chosen) {
  const losesFocus = TABS.some(
    (name) => name !== chosen && byId(`panel-${name}`).contains(document.activeElement),
  );
  if (losesFocus) byId(`tab-${chosen}`).focus();
  for (const name of TABS) {
    byId(`tab-${name}`).ariaSelected = String(name === chosen);
    byId(`tab-${name}`).tabIndex = name === chosen ? 0 : -1;
    byId(`panel-${name}`).hidden = name !== chosen;
  }
}

/**
 * Reasons from the grid as the player sees it, forced cells and candidates included.
 * @type {(kind: Help['kind'], signal: AbortSignal) => Promise<Explained>}
 */
export async function reason(kind, signal) {
  const { game, fill } = state;
  const puzzle = asPlayed(game);
  const { forced, candidates } = await engine.position(puzzle, { fill }, signal);
  const options = { alphabet: alphabet(game.sheet) };
  /** @param {import('./types.js').PuzzleFile} from */
  const ask = (from) =>
    kind === 'hint'
      ? engine.hint(from, options, signal)
      : engine.explain(from, { ...options, positions: true }, signal);
  const entries = game.entries.map((entry, index) => entry || forced[index]);
  const open = [...candidates.entries()].filter(([, digits]) => digits.length > 0);
  const marks = Object.fromEntries(
    open.map(([index, digits]) => [cellName(game.sheet, index), digits]),
  );
  const reply = await ask(asPlayed({ ...game, entries }, { ...liveMarks(game), ...marks }));
  // All that follows from a wrong entry is wrong too, and only the entry is to blame.
  return ['mistake', 'none'].includes(reply.status) ? ask(puzzle) : reply;
}

/** @type {(kind: Help['kind'], at: number) => void} */
export function askForHelp(kind, at) {
  showTab(kind);
  void helping.run(
    async (signal) => {
      const reply = await reason(kind, signal);
      update({
        help: { kind, reply, at: kind === 'hint' ? at : Math.min(at, reply.steps.length) },
      });
    },
    byId(`${kind}-ask`),
  );
}

/** @param {Explained} reply Why there is no further step. */
export function ending({ status, message, mistakes }) {
  const { sheet, entries } = state.game;
  const wrong = mistakes.filter((cell) => entries[indexOf(sheet, cell)]);
  if (wrong.length > 0) {
    return `Check ${listed(wrong)}: ${wrong.length > 1 ? 'those entries are' : 'that entry is'} wrong.`;
  }
  return status === 'solved' ? 'The puzzle is solved.' : sentence(message ?? status);
}

/** @param {Step} step */
export function stepHeading({ technique, rating }) {
  const badge = html('span', { class: 'badge', title: 'Rating' }, rating.toFixed(1));
  return html('h3', {}, techniqueName(technique), ' ', badge);
}

/** @param {Step} step */
export function stepInWords(step) {
  const parts = [stepHeading(step), html('p', {}, step.text)];
  if (step.details.length > 0) {
    const lines = html('ol', {}, ...step.details.map((line) => html('li', {}, line)));
    parts.push(html('details', {}, html('summary', {}, 'The argument in full'), lines));
  }
  const keys = [
    step.place.length > 0 && ['place', 'placed'],
    step.remove.length > 0 && ['remove', 'removed'],
    step.links.some(({ strong }) => strong) && ['strong', 'if not this, then that'],
    step.links.some(({ strong }) => !strong) && ['weak', 'if this, then not that'],
  ].flatMap((key) => (key ? [html('li', { class: key[0] }, key[1])] : []));
  return [...parts, html('ul', { class: 'legend', 'aria-hidden': 'true' }, ...keys)];
}

export function startHelp() {
  watch(
    ({ game, fill }) => [game, fill],
    () => helping.cancel(),
  );
  TABS.forEach((name, index) => {
    const tab = byId(`tab-${name}`);
    tab.addEventListener('click', () => {
      if (tab.ariaSelected !== 'true') closeHelp();
      showTab(name);
    });
    tab.addEventListener('keydown', ({ key }) => {
      const stride = { ArrowRight: 1, ArrowLeft: TABS.length - 1 }[key];
      if (!stride) return;
      const next = byId(`tab-${TABS[(index + stride) % TABS.length]}`);
      next.focus();
      next.click();
    });
  });
}
