// Links made by the page of each release still open, whole.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { ROOT, holds, painted, says, startBrowser, startServer } from './harness.js';

const RELEASES = join(ROOT, 'tests/releases');
const links = readdirSync(RELEASES)
  .map((release) => join(RELEASES, release, 'links.json'))
  .filter((path) => existsSync(path))
  .flatMap((path) => JSON.parse(readFileSync(path, 'utf8')));
assert.ok(links.length);

let server, browser;
before(async () => {
  server = await startServer();
  browser = await startBrowser();
});
after(() => Promise.all([browser?.close(), server?.stop()]));

for (const { name, fragment, digits, cells, texts } of links) {
  test(`a released link opens: ${name}`, async (context) => {
    const page = await browser.newPage();
    context.after(() => page.close());
    await page.goto(`${server.address}/${fragment}`);
    for (const [cell, label] of Object.entries(cells)) await holds(page, cell, label);
    for (const [selector, text] of Object.entries(texts)) await says(page, selector, text);
    assert.equal(await painted(page), digits);
  });
}
