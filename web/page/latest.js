// Work of which only the newest matters.

import { report } from './notices.js';

/** Starting a task aborts the one before, whose questions to the engine then never resolve. */
export class Latest {
  #controller = new AbortController();
  /** @type {Element | undefined} */
  #button;

  cancel() {
    this.#controller.abort();
    this.#button?.removeAttribute('aria-busy');
  }

  /**
   * @param {(signal: AbortSignal) => Promise<void>} task
   * @param {Element} [button] Shown as busy meanwhile.
   */
  async run(task, button) {
    this.cancel();
    this.#controller = new AbortController();
    this.#button = button;
    button?.setAttribute('aria-busy', 'true');
    const { signal } = this.#controller;
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted) report(error);
    }
    if (!signal.aborted) button?.removeAttribute('aria-busy');
  }
}
