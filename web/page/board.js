// The board, in three layers: the engine's drawing of the rules, the cells with their digits,
// and the links that cross them.

/** @import {Face} from './scene.js' */

import * as engine from './engine.js';
import { byId, html, onPress, reconcile, svg, typed } from './dom.js';
import { parseDrawing } from './drawing.js';
import { alphabet, asSet, cellName } from './game.js';
import { CELL, Pen } from './ink.js';
import { Latest } from './latest.js';
import { scene, stepOnShow } from './scene.js';
import { state, update, watch } from './store.js';

/** @type {Record<string, string>} */
const SPOKEN = {
  given: 'clue',
  entry: 'your entry',
  forced: 'forced',
  solved: 'solution',
  clash: 'clashes',
  blocked: 'no digit fits',
  suspect: 'suspect',
  mistake: 'wrong',
  corrected: 'your entry was wrong',
  look: 'look here',
  pattern: 'part of the step',
};

/** @type {Map<number, {element: HTMLElement, ink: SVGElement, shown: string, inked: string}>} */
const cells = new Map();
/** @type {Pen} */
let pen;

/** @type {(index: number, isGap: boolean) => HTMLElement} */
function newCell(index, isGap) {
  if (isGap) return html('div', { role: 'none' });
  const { sheet } = state.game;
  const [row, col] = [Math.floor(index / sheet.side), index % sheet.side];
  // A browser repaints the whole of an SVG element that changes, so each cell has its own.
  const viewBox = `${col * CELL} ${row * CELL} ${CELL} ${CELL}`;
  // Rounding leaves a cell a pixel off square, which must not shift its digits out of line.
  const frame = { viewBox, preserveAspectRatio: 'none' };
  const ink = svg('svg', { class: 'face', 'aria-hidden': 'true', ...frame });
  const place = { 'aria-colindex': col + 1, 'data-cell': cellName(sheet, index) };
  const element = html('div', { role: 'gridcell', ...place }, ink);
  element.addEventListener('focus', () => update({ selected: index }));
  cells.set(index, { element, ink, shown: '', inked: '' });
  return element;
}

/** @param {string} picture The engine's drawing. A solution's layers may make it taller. */
function showDrawing(picture) {
  const { side, rows } = state.game.sheet;
  const drawing = parseDrawing(picture);
  const [left, top, width, height] = (drawing.getAttribute('viewBox') ?? '').split(' ').map(Number);
  for (const [name, value] of Object.entries({ left, top, width, height, side, rows })) {
    byId('board').style.setProperty(`--${name}`, String(value));
  }
  byId('drawing').replaceChildren(drawing);
  return { drawing, left, top };
}

/** @param {AbortSignal} signal Draws the layers of the solution on show, and hides them with it. */
async function showLayers(signal) {
  const { sheet, revealed } = state.game;
  if (!sheet.file.layers) return;
  showDrawing(sheet.svg);
  if (!revealed) return;
  const options = { layers: true, alphabet: alphabet(sheet) };
  showDrawing((await engine.read(asSet({ ...state.game, givens: revealed }), options, signal)).svg);
}

function build() {
  const { sheet } = state.game;
  const [board, grid] = [byId('board'), byId('grid')];
  const hadFocus = grid.contains(document.activeElement);
  const { drawing, left, top } = showDrawing(sheet.svg);
  pen = new Pen(sheet, drawing.querySelector('.cage, .sum, .dashes, .mark') !== null);

  cells.clear();
  const gaps = new Set(sheet.gaps);
  const rows = [...Array(sheet.rows).keys()].map((row) => {
    const indices = [...Array(sheet.side).keys()].map((col) => row * sheet.side + col);
    const members = indices.map((index) => newCell(index, gaps.has(cellName(sheet, index))));
    return html('div', { role: 'row' }, ...members);
  });
  grid.replaceChildren(...rows);
  grid.setAttribute('aria-colcount', String(sheet.side));
  typed('ink', SVGElement).setAttribute('viewBox', `0 0 ${sheet.side * CELL} ${sheet.rows * CELL}`);
  typed('rulers', SVGElement).replaceChildren(...pen.rulers(left, top));
  board.classList.toggle('variant', sheet.file.rules !== undefined);
  byId('zoom').hidden = sheet.side <= 9;
  if (sheet.side <= 9) setZoom(false);
  paint();
  if (hadFocus) focusSelected();
}

/** @type {(face: Face, index: number) => string} */
function label({ digit, kind, candidates, flags }, index) {
  const { symbols, side } = state.game.sheet;
  const marks = candidates.map((candidate) => symbols[candidate - 1]).join(' ');
  return [
    `Row ${Math.floor(index / side) + 1}, column ${(index % side) + 1}`,
    digit ? `${SPOKEN[kind]} ${symbols[digit - 1]}` : 'empty',
    marks && `candidates ${marks}`,
    ...flags.map((flag) => SPOKEN[flag]),
  ]
    .filter(Boolean)
    .join(', ');
}

function paint() {
  const faces = scene(state);
  const chosen = state.help ? 0 : faces[state.selected].digit;
  for (const [index, cell] of cells) {
    const [face, selected] = [faces[index], index === state.selected];
    const twin = chosen !== 0 && face.digit === chosen;
    const inked = JSON.stringify(face);
    const look = `${selected} ${twin} ${inked}`;
    if (look === cell.shown) continue;
    cell.shown = look;
    cell.element.className = [face.kind, ...face.flags, ...(twin ? ['twin'] : [])].join(' ');
    cell.element.ariaSelected = String(selected);
    cell.element.tabIndex = selected ? 0 : -1;
    if (inked === cell.inked) continue;
    cell.inked = inked;
    cell.element.ariaLabel = label(face, index);
    reconcile(cell.ink, pen.face(face, index));
  }
}

function paintLinks() {
  const links = stepOnShow(state.help)?.links ?? [];
  typed('links', SVGElement).replaceChildren(...links.map((link) => pen.link(link)));
}

/** @param {FocusOptions} [options] */
export function focusSelected(options) {
  cells.get(state.selected)?.element.focus(options);
}

/** @param {boolean} zoomed */
function setZoom(zoomed) {
  byId('zoom').ariaPressed = String(zoomed);
  byId('stage').classList.toggle('zoomed', zoomed);
}

export function startBoard() {
  const layers = new Latest();
  watch(({ game }) => [game.sheet], build);
  watch(
    ({ game }) => [game.sheet, game.revealed],
    () => layers.run(showLayers),
  );
  watch(
    (now) => [
      now.game,
      now.position,
      now.verdict,
      now.help,
      now.selected,
      now.candidates,
      now.fill,
    ],
    paint,
  );
  watch(({ help }) => [help], paintLinks);
  onPress('zoom', (button) => setZoom(button.ariaPressed !== 'true'));
}
