// A hint in three stages: where, which technique, and the step.

/** @import {Help} from './types.js' */

import { byId, html, onPress, setText } from './dom.js';
import { afterSteps } from './game.js';
import { askForHelp, closeHelp, ending, stepHeading, stepInWords } from './help.js';
import { commit, state, update, watch } from './store.js';
import { listed } from './words.js';

const NEXT = ['Where should I look?', 'Which technique?', 'Show the step', 'Apply the step'];

const current = () => (state.help?.kind === 'hint' ? state.help : null);

export function nextHint() {
  const help = current();
  if (!help?.reply.steps.length) askForHelp('hint', 1);
  else if (help.at < 3) update({ help: { ...help, at: help.at + 1 } });
  else commit(afterSteps(state.game, help.reply.steps));
}

/** @param {Help} help */
function inWords({ at, reply }) {
  const [step] = reply.steps;
  if (!step) return [html('p', {}, ending(reply))];
  const where = html('p', {}, `Look at ${step.houses[0] ?? listed(step.look)}.`);
  return at === 1 ? [where] : at === 2 ? [stepHeading(step), where] : stepInWords(step);
}

function show() {
  const help = current();
  const stage = help?.reply.steps.length ? help.at : 0;
  byId('hint-text').replaceChildren(...(help ? inWords(help) : []));
  byId('hint-intro').hidden = help !== null;
  byId('hint-close').hidden = help === null;
  [...byId('hint-stages').children].forEach((item, at) =>
    item.classList.toggle('reached', at < stage),
  );
  setText('hint-ask', NEXT[stage]);
}

export function startHint() {
  watch(({ help }) => [help], show);
  onPress('hint-ask', nextHint);
  onPress('hint-close', () => {
    closeHelp();
    byId('hint-ask').focus();
  });
}
