// The words around the grid: its title and rules, the verdict, and what is amiss.

/** @import {Sheet, State} from './types.js' */

import { byId, setText } from './dom.js';
import { state, watch } from './store.js';
import { counted, listed, sentence } from './words.js';

const HEADLINES = {
  checking: 'Checking…',
  unique: 'One solution',
  multiple: 'Needs more clues',
  none: 'No solution',
  unknown: 'Not known',
};

/** @param {Sheet} sheet */
function kindOf({ file, side, rows, gaps }) {
  const size = `${rows}×${side}`;
  if (gaps.length > 0) return 'Samurai';
  if (file.rules?.every(({ type }) => type === 'cage')) return `Killer ${size}`;
  if (file.rules?.every(({ type }) => type === 'jigsaw')) return `Jigsaw ${size}`;
  if (file.rules || file.version > 1) return `Variant ${size}`;
  return `${side === 9 ? 'Classic' : 'Sudoku'} ${size}`;
}

function showHeading() {
  const { sheet, givens } = state.game;
  const { title, author } = sheet.file;
  const clues = givens.filter(Boolean).length;
  const facts = [author && `by ${author}`, clues ? counted(clues, 'clue') : 'no given digits'];
  setText('title', title ?? kindOf(sheet));
  byId('title').title = title ?? '';
  setText('byline', facts.filter(Boolean).join(' · '));
  setText('caption', sheet.caption.join(' '));
  setText('warnings', sheet.warnings?.map(sentence).join(' ') ?? '');
  document.title = title ? `${title} · nonant` : 'nonant';
}

/** @type {(state: State) => [tone: string, text: string]} */
function finding({ game, position, verdict, help }) {
  if (verdict.kind === 'none' && verdict.detail) return ['bad', verdict.detail];
  if (game.revealed && !help?.reply.steps.length)
    return ['plain', 'The solution is shown. Undo or type to hide it.'];
  if (position?.clashes.length) return ['bad', `Clash: ${position.clashes[0].message}.`];
  if (position?.blocked.length)
    return ['bad', sentence(`no digit fits ${listed(position.blocked)}`)];
  if (position?.solved) return ['good', 'Solved. Every rule is met.'];
  return ['plain', verdict.detail ?? ''];
}

function showVerdict() {
  const { kind, grade = '' } = state.verdict;
  byId('status').dataset.kind = kind;
  setText('verdict', HEADLINES[kind]);
  setText('grade', grade);
  const [tone, text] = finding(state);
  byId('finding').dataset.tone = tone;
  setText('finding', text);
}

export function startStatus() {
  watch(({ game }) => [game.sheet, game.givens], showHeading);
  watch(({ game, position, verdict, help }) => [game, position, verdict, help], showVerdict);
}
