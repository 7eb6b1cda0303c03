// Starts each part of the page.

import { startAnalysis } from './analysis.js';
import { startBoard } from './board.js';
import { startControls } from './controls.js';
import { byId, onPress, typed } from './dom.js';
import { onReachability } from './engine.js';
import { startExporting } from './exporting.js';
import { startHelp } from './help.js';
import { startHint } from './hint.js';
import { startKeyboard } from './keyboard.js';
import { startMaking } from './making.js';
import { restore, startMemory } from './memory.js';
import { startOpening } from './opening.js';
import { startSolving } from './solving.js';
import { startStatus } from './status.js';
import { startSteps } from './steps.js';
import { NO_GAME, state, update } from './store.js';
import { startTheme } from './theme.js';

startTheme();
// Watchers run in this order, and a keystroke's request should leave before anything is painted.
startAnalysis();
startBoard();
startStatus();
startControls();
startKeyboard();
startHelp();
startHint();
startSteps();
startSolving();
startOpening();
startMaking();
startExporting();
startMemory();

onPress('keys', () => typed('keys-dialog', HTMLDialogElement).showModal());
for (const button of document.querySelectorAll('dialog .close')) {
  button.addEventListener('click', () => button.closest('dialog')?.close());
}
onReachability((reachable) => {
  byId('offline').hidden = reachable;
  if (!reachable) return;
  update({ reconnections: state.reconnections + 1 });
  if (state.game === NO_GAME) restore();
});
restore();
