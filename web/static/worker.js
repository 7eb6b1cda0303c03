// Answers the page's requests, one at a time, off its thread.

import { NonantError, call } from './package/index.js';

// This worker may be standing by, and should be ready when its first request comes.
call('backends').catch(() => {});

addEventListener('message', async ({ data: { name, options, body } }) => {
  try {
    const reply = await call(name, body, options);
    const type = 'application/pdf';
    const pdf = reply instanceof Uint8Array && new Blob([new Uint8Array(reply)], { type });
    postMessage({ ok: true, reply: pdf || reply, isReusable: true });
  } catch (error) {
    const failure = { status: 'failed', message: String(error) };
    const reply = error instanceof NonantError ? error.reply : failure;
    // A browser remembers that a module failed to load, and would not try it again in this worker.
    postMessage({ ok: false, reply, isReusable: reply.status !== 'failed' });
  }
});
