// Taking a puzzle in: pasted, dropped or chosen from a file.

/** @import {Game, Options, Source} from './types.js' */

import * as engine from './engine.js';
import { byId, formValues, onPress, setEnabled, setText, typed } from './dom.js';
import { fromReading } from './game.js';
import { Latest } from './latest.js';
import { notify } from './notices.js';
import { commit, state, watch } from './store.js';
import { sentence } from './words.js';

const LARGEST_INPUT = 1 << 20;
const PICTURE = /^(image\/|application\/pdf$)/;
/** A link to this page, on whatever port. The engine's reader would see no more than its givens. */
const OWN_LINK = /^https?:\/\/[^\s#]+(#(?:givens|puzzle)=\S+)$/;

/** Whatever is about to replace the puzzle. Typing meanwhile cancels it. */
export const loading = new Latest();

const dialog = () => typed('open-dialog', HTMLDialogElement);
const field = () => typed('open-text', HTMLTextAreaElement);

/** @param {Blob} blob */
const bytesOf = async (blob) =>
  Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(
    '',
  );

/** @param {Source} source */
const blobOf = ({ bytes }) => new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]);

/** @type {(blob: Blob, options: Options, number: number, signal: AbortSignal) => Promise<Game>} */
export async function readGame(blob, options, number, signal) {
  const bytes = await bytesOf(blob);
  const reading = await engine.read(blob, { ...options, number }, signal);
  const { count, warnings } = reading;
  if (warnings.length > 0) notify(warnings.map(sentence).join(' '));
  return fromReading(reading, count > 1 ? { bytes, options, number, count } : undefined);
}

/** @type {(message: string, excerpt?: string?, skip?: () => void) => void} */
function showFault(message, excerpt, skip) {
  setText('open-message', message);
  setText('open-excerpt', excerpt ?? '');
  byId('open-fault').hidden = !message;
  Object.assign(byId('open-skip'), { hidden: !skip, onclick: skip });
  if (!dialog().open) dialog().showModal();
  // The mark under the fault is at the end of the excerpt's last line.
  const [shown, lines] = [byId('open-excerpt'), (excerpt ?? '').split('\n')];
  const share = (lines.at(-1)?.length ?? 0) / (lines[0].length || 1);
  shown.scrollLeft = share * shown.scrollWidth - shown.clientWidth / 2;
}

function closeDialogs() {
  for (const each of document.querySelectorAll('dialog')) each.close();
}

/** @type {(blob: Blob, options?: Options, number?: number) => void} */
function open(blob, options = {}, number = 1) {
  if (PICTURE.test(blob.type)) {
    return showFault('Pictures and PDFs cannot be read. Choose New, and type the clues in.');
  }
  if (blob.size > LARGEST_INPUT)
    return showFault('That is more than 1 MiB. The command line takes any size.');
  void loading.run(async (signal) => {
    const text = await blob.text();
    try {
      const [, fragment] = OWN_LINK.exec(text.trim()) ?? [];
      if (fragment) location.hash = fragment;
      else commit(await readGame(blob, options, number, signal), { mode: 'play' });
      closeDialogs();
    } catch (error) {
      if (signal.aborted || !(error instanceof Error)) return;
      const { line, excerpt, count = 1 } = error instanceof engine.Refusal ? error.reply : {};
      const skip = number < count ? () => open(blob, options, number + 1) : undefined;
      field().value = text;
      showFault(sentence(line ? `line ${line}: ${error.message}` : error.message), excerpt, skip);
    }
  }, byId('open-go'));
}

/** @param {DataTransfer?} data */
function take(data) {
  const text = data?.getData('text/plain');
  if (data && data.files.length > 1 && !text) notify('Drop one file at a time.');
  else if (text && !text.startsWith('file:')) open(new Blob([text]));
  else if (data?.files.length) open(data.files[0]);
}

/** @param {number} stride */
function turnPage(stride) {
  const { source } = state.game.sheet;
  if (source) open(blobOf(source), source.options, source.number + stride);
}

function showPager() {
  const { source } = state.game.sheet;
  byId('pager').hidden = !source;
  if (!source) return;
  setText('pager-place', `Puzzle ${source.number} of ${source.count}`);
  setEnabled('pager-back', source.number > 1);
  setEnabled('pager-next', source.number < source.count);
}

function listenForDrops() {
  addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dropping'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    document.body.classList.remove('dropping');
    take(event.dataTransfer);
  });
}

export function startOpening() {
  watch(
    ({ game }) => [game],
    () => loading.cancel(),
  );
  watch(({ game }) => [game.sheet], showPager);
  onPress('pager-back', () => turnPage(-1));
  onPress('pager-next', () => turnPage(1));
  onPress('open', () => {
    showFault('');
    field().select();
  });
  byId('open-form').addEventListener('submit', (event) => {
    event.preventDefault();
    open(new Blob([field().value]), formValues('open-form'));
  });
  const picker = typed('open-file', HTMLInputElement);
  onPress('open-choose', () => picker.click());
  picker.addEventListener('change', () => {
    if (picker.files?.length) open(picker.files[0], formValues('open-form'));
    picker.value = '';
  });
  addEventListener('paste', ({ clipboardData }) => {
    const isTyping = document.activeElement?.matches(':read-write');
    if (!isTyping || !clipboardData?.getData('text/plain')) take(clipboardData);
  });
  listenForDrops();
}
