// Digits, candidates and chain links as SVG, a hundred units to a cell.

/** @import {Face} from './scene.js' */
/** @import {Candidate, Sheet, Step} from './types.js' */

import { svg } from './dom.js';

export const CELL = 100;
/** Half the height of the font's digits, as a share of its size. */
const HALF_DIGIT = 0.364;

export class Pen {
  /**
   * @param {Sheet} sheet
   * @param {boolean} caged Whether sums and dashes take the top and the rim of the cells.
   */
  constructor({ symbols, side, rows }, caged) {
    const long = symbols.some((symbol) => symbol.length > 1);
    this.symbols = symbols;
    this.side = side;
    this.rows = rows;
    this.across = Math.ceil(Math.sqrt(symbols.length));
    const down = Math.ceil(symbols.length / this.across);
    this.corner = caged ? { x: 16, y: 27 } : { x: 8, y: 8 };
    this.pitch = { x: (caged ? 68 : 84) / this.across, y: (caged ? 62 : 84) / down };
    this.small = Math.min(
      this.pitch.y * 0.88,
      this.pitch.x * (long ? 0.68 : 1),
      side < 8 ? 18 : 23,
    );
    this.large = long ? 50 : 58;
    this.halo = Math.min(this.pitch.x, this.pitch.y, 28) * 0.52;
  }

  /** @param {Candidate} candidate Each digit has its own place in a cell, as on a keypad. */
  spot({ row, col, digit }) {
    const [across, down] = [(digit - 1) % this.across, Math.floor((digit - 1) / this.across)];
    return {
      x: (col - 1) * CELL + this.corner.x + (across + 0.5) * this.pitch.x,
      y: (row - 1) * CELL + this.corner.y + (down + 0.5) * this.pitch.y,
    };
  }

  /** @type {(digit: number, at: {x: number, y: number}, size: number, kind: string) => SVGElement} */
  text(digit, { x, y }, size, kind) {
    const attributes = { x, y: y + size * HALF_DIGIT, 'font-size': size, class: kind };
    return svg('text', attributes, this.symbols[digit - 1]);
  }

  /** @type {(face: Face, index: number) => SVGElement[]} */
  face({ digit, kind, candidates, roles, flags }, index) {
    const [row, col] = [Math.floor(index / this.side) + 1, (index % this.side) + 1];
    if (digit) {
      const centre = { x: (col - 0.5) * CELL, y: (row - 0.5) * CELL };
      const classes = ['digit', kind, ...flags].join(' ');
      const text = this.text(digit, centre, this.large * (kind === 'forced' ? 0.8 : 1), classes);
      const ring = svg('circle', { cx: centre.x, cy: centre.y, r: 34, class: 'forced-ring' });
      return kind === 'forced' ? [ring, text] : [text];
    }
    return candidates.flatMap((digit) => {
      const [at, role] = [this.spot({ row, col, digit }), roles[digit]];
      const text = this.text(digit, at, this.small, `candidate ${role ?? ''}`);
      if (!role) return [text];
      const halo = svg('circle', { cx: at.x, cy: at.y, r: this.halo, class: `halo ${role}` });
      if (role !== 'remove') return [halo, text];
      const reach = this.halo * 0.7;
      const slash = `M${at.x - reach} ${at.y + reach}l${2 * reach} ${-2 * reach}`;
      return [halo, text, svg('path', { d: slash, class: 'slash' })];
    });
  }

  /** @type {(left: number, top: number) => SVGElement[]} Row and column numbers, beyond the drawing. */
  rulers(left, top) {
    const size = Math.min(1.7 * this.side, 30);
    return [...Array(Math.max(this.side, this.rows)).keys()].flatMap((line) => {
      const [along, aside] = [(line + 0.5) * CELL, 0.7 * size];
      const places = [
        ...(line < this.side ? [{ x: along, y: top * CELL - aside }] : []),
        ...(line < this.rows ? [{ x: left * CELL - aside, y: along }] : []),
      ];
      return places.map(({ x, y }) =>
        svg('text', { x, y: y + size * HALF_DIGIT, 'font-size': size }, String(line + 1)),
      );
    });
  }

  /** @param {Step['links'][number]} link An arc, so that links along one line stay apart. */
  link({ from, to, strong }) {
    const [start, end] = [this.spot(from), this.spot(to)];
    const [across, down] = [end.x - start.x, end.y - start.y];
    const length = Math.hypot(across, down) || 1;
    const bow = (length < CELL * 0.8 ? 26 : Math.min(length * 0.14, 55)) / length;
    const bend = { x: start.x + across / 2 + down * bow, y: start.y + down / 2 - across * bow };
    /** @param {{x: number, y: number}} tip */
    const clear = ({ x, y }) => {
      const share = (this.halo + 1) / Math.hypot(bend.x - x, bend.y - y);
      return `${x + (bend.x - x) * share} ${y + (bend.y - y) * share}`;
    };
    const d = `M${clear(start)}Q${bend.x} ${bend.y} ${clear(end)}`;
    return svg('path', {
      d,
      class: strong ? 'link strong' : 'link weak',
      'marker-end': 'url(#tip)',
    });
  }
}
