/** The engine would not answer, and said why. */
export class NonantError extends Error {
  name = 'NonantError';

  /**
   * @param {import('./index.js').Refusal} reply
   * @param {ErrorOptions} [options]
   */
  constructor(reply, options) {
    super(reply.message, options);
    this.status = reply.status;
    this.line = reply.line;
    this.reply = reply;
  }
}
