// Stepping forwards and back through the whole explanation.

import { byId, html, onPress, setEnabled, setText, typed } from './dom.js';
import { afterSteps } from './game.js';
import { askForHelp, closeHelp, ending, stepInWords } from './help.js';
import { commit, state, update, watch } from './store.js';
import { counted, techniqueName } from './words.js';

const current = () => (state.help?.kind === 'steps' ? state.help : null);

/** @param {number} at */
function stepTo(at) {
  const help = current();
  if (help && at >= 0 && at <= help.reply.steps.length) update({ help: { ...help, at } });
}

/** @param {number} stride */
export function stepBy(stride) {
  const help = current();
  if (help) stepTo(help.at + stride);
  else askForHelp('steps', 0);
}

/** A bar for each step, as high as it is hard, so that the crux is easy to find. */
function showProfile() {
  const steps = current()?.reply.steps ?? [];
  const highest = Math.max(4, ...steps.map(({ rating }) => rating));
  const bars = steps.map(({ rating, technique }, at) => {
    const bar = html('span', { title: `${at + 1}. ${techniqueName(technique)}` });
    bar.style.setProperty('--share', String(rating / highest));
    bar.addEventListener('click', () => stepTo(at));
    return bar;
  });
  byId('steps-profile').replaceChildren(...bars);
}

function show() {
  const help = current();
  const hadFocus = byId('panel-steps').contains(document.activeElement);
  const toggles = byId('steps-open').hidden === (help !== null);
  byId('steps-intro').hidden = help !== null;
  byId('steps-open').hidden = help === null;
  if (hadFocus && toggles) byId(help ? 'steps-next' : 'steps-ask').focus();
  if (!help) return;
  const { at, reply } = help;
  const [step, total] = [reply.steps[at], reply.steps.length];
  const place = step ? `Step ${at + 1} of ${total}` : `After ${counted(total, 'step')}`;
  const slider = typed('steps-slider', HTMLInputElement);
  Object.assign(slider, { max: String(total), value: String(at), ariaValueText: place });
  setText('steps-place', place);
  setEnabled('steps-back', at > 0);
  setEnabled('steps-next', at < total);
  setEnabled('steps-keep', at > 0);
  [...byId('steps-profile').children].forEach((bar, index) => {
    bar.className = index === at ? 'here' : index < at ? 'done' : '';
  });
  byId('steps-text').replaceChildren(
    ...(step ? stepInWords(step) : [html('p', {}, ending(reply))]),
  );
}

export function startSteps() {
  watch(({ help }) => [help?.reply], showProfile);
  watch(({ help }) => [help], show);
  const slider = typed('steps-slider', HTMLInputElement);
  slider.addEventListener('input', () => stepTo(slider.valueAsNumber));
  onPress('steps-ask', () => askForHelp('steps', 0));
  onPress('steps-back', () => stepBy(-1));
  onPress('steps-next', () => stepBy(1));
  onPress('steps-close', closeHelp);
  onPress('steps-keep', () => {
    const help = current();
    if (help) commit(afterSteps(state.game, help.reply.steps.slice(0, help.at)));
  });
}
