// A server, a browser and the gestures that the tests share.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

/** @typedef {import('playwright-core').Page} Page */

export const ROOT = resolve(import.meta.dirname, '../..');
const BINARY =
  process.env.NONANT ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/nonant');

/** @param {number | string} port */
export async function startServer(port = 0) {
  const child = spawn(BINARY, ['serve', '--port', String(port)], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const closed = once(child, 'close');
  const failed = closed.then(([status]) =>
    Promise.reject(new Error(`nonant ended with ${status}`)),
  );
  const [address] = await Promise.race([once(createInterface(child.stdout), 'line'), failed]);
  return { address, stop: () => (child.kill(), closed) };
}

export function startBrowser() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const paths = process.env.PATH.split(delimiter).flatMap((dir) =>
    names.map((name) => join(dir, name)),
  );
  const executablePath = paths.find((path) => existsSync(path));
  if (!executablePath) throw new Error('chromium is not on PATH');
  const quiet = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'];
  return chromium.launch({ executablePath, args: quiet.map((name) => `--disable-${name}`) });
}

/** @type {(page: Page, name: string) => import('playwright-core').Locator} */
export const cell = (page, name) => page.locator(`[data-cell="${name}"]`);

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const says = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

/** @type {(page: Page, name: string, text: string) => Promise<void>} Awaits the end of a cell's label. */
export const holds = (page, name, text) =>
  cell(page, name)
    .and(page.locator(`[aria-label$="${text}"]`))
    .waitFor();

/** @type {(page: Page) => Promise<string[]>} What a screen reader is told of each cell. */
export const labels = (page) =>
  page.getByRole('gridcell').evaluateAll((cells) => cells.map((it) => it.ariaLabel));

/** @type {(page: Page) => Promise<string>} The digits as they are painted. */
export const painted = (page) =>
  page
    .locator('.face')
    .evaluateAll((cells) =>
      cells.map((it) => it.querySelector('.digit')?.textContent ?? '.').join(''),
    );

/** @type {(page: Page, text: string) => Promise<void>} Through the clipboard and the keyboard. */
export async function paste(page, text) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press('ControlOrMeta+v');
}
