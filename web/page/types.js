// The shapes that the modules share. Only the type checker reads this file.
// A grid is a flat row-major array of digits from 1, with 0 for a blank. A cell's name is `r3c7`.

/** @import * as Api from '../package/index.js' */

/**
 * @typedef {object} PuzzleFile A puzzle as the engine reads and writes it.
 * @property {number} version
 * @property {string} [box]
 * @property {string} [digits] Such as `0-8`.
 * @property {object[]} [layers]
 * @property {string} [title]
 * @property {string} [author]
 * @property {{type: string}[]} [rules]
 * @property {number[] | string} [givens]
 * @property {Record<string, number> | number[] | string} [entries]
 * @property {Marks} [marks]
 *
 * @typedef {Record<string, number[]>} Marks The digits left to each named cell.
 * @typedef {Record<string, string | number | boolean | undefined>} Options
 * @typedef {{status: string, message?: string}} Reply
 *
 * @typedef {Omit<Api.Reading, 'puzzle'> & {puzzle: PuzzleFile & ReadClues}} Reading
 * @typedef {{givens: number[] | string, entries?: Record<string, number>}} ReadClues
 *
 * @typedef {Api.Candidate} Candidate
 * @typedef {Api.Checked} Checked
 * @typedef {Api.Explained} Explained
 * @typedef {Api.Frame} Frame
 * @typedef {Api.Position} Position
 * @typedef {Api.Rated} Rated
 * @typedef {Api.Score} Score
 * @typedef {Api.Solved} Solved
 * @typedef {Api.Step} Step
 */

/**
 * @typedef {object} Source A text that holds several puzzles.
 * @property {string} bytes A character for each byte.
 * @property {Options} options
 * @property {number} number
 * @property {number} count
 *
 * @typedef {object} Sheet All of a puzzle that typing does not change.
 * @property {PuzzleFile} file Without givens or entries.
 * @property {string[]} symbols
 * @property {number} side The cells in a row.
 * @property {number} rows
 * @property {string[]} gaps
 * @property {string} svg
 * @property {string[]} caption
 * @property {string[]} [warnings] What the reader ignored or assumed.
 * @property {Source} [source]
 *
 * @typedef {object} Game What undo restores. It is replaced, never changed.
 * @property {Sheet} sheet
 * @property {number[]} givens
 * @property {number[]} entries
 * @property {{marks: Marks, basis: number[]}} [notes] Eliminations, and the digits they rest on.
 * @property {number[]} [revealed] The solution, while it is shown.
 *
 * @typedef {object} Verdict
 * @property {'checking' | 'unique' | 'multiple' | 'none' | 'unknown'} kind
 * @property {string} [level]
 * @property {string} [grade]
 * @property {string} [detail]
 * @property {string[]} [suspects]
 *
 * @typedef {object} Help A hint at stage 1, 2 or 3, or an explanation before its step `at`.
 * @property {'hint' | 'steps'} kind
 * @property {number} at
 * @property {Explained} reply
 *
 * @typedef {object} Settings
 * @property {'play' | 'clues'} mode
 * @property {boolean} fill
 * @property {boolean} candidates
 * @property {number} selected
 *
 * @typedef {object} Derived
 * @property {Position?} position
 * @property {Verdict} verdict
 * @property {Help?} help
 * @property {number} reconnections How often the engine has come back, and must be asked again.
 *
 * @typedef {{game: Game, past: Game[], future: Game[]}} Timeline
 * @typedef {Timeline & Settings & Derived} State
 */

export {};
