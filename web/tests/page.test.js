// The page in a real browser, against the real server or the real static site.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import {
  IS_SITE,
  ROOT,
  allowInterception,
  cell,
  holds,
  labels,
  neverAnswer,
  painted,
  paste,
  press,
  says,
  startBrowser,
  startServer,
} from './harness.js';

const FIRST = '.....6.89..72.3...5......4.3..51..6...........4..39..2.1......4...8.75..29.3.....';
const SOLVED = '123456789487293615569178243372514968951682437846739152718965324634827591295341876';
const SMALL = '1.....2..3.....4';
const KILLER = join(ROOT, 'examples/killer.toml');

let server, browser;
before(async () => {
  server = await startServer();
  browser = await startBrowser();
});
after(() => Promise.all([browser?.close(), server?.stop()]));

/**
 * A test on a fresh page, which also fails on an uncaught error or a breach of the page's policy.
 * @param {string} name
 * @param {(page: import('playwright-core').Page) => Promise<void>} body
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
function onPage(name, body, options) {
  test(name, async (context) => {
    const [page, faults] = [await browser.newPage({ serviceWorkers: 'block', ...options }), []];
    context.after(() => page.close());
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (line) => /Security Policy/.test(line.text()) && faults.push(line.text()));
    await page.goto(server.address);
    await holds(page, 'r1c1', 'candidates 1 4');
    await body(page);
    assert.deepEqual(faults, []);
  });
}

/** @type {(page: import('playwright-core').Page, name: string, key: string) => Promise<void>} */
async function type(page, name, key) {
  await cell(page, name).click();
  await page.keyboard.press(key);
}

onPage('typed clues set off a cascade, and deleting one takes it back', async (page) => {
  await press(page, 'New');
  await page.getByLabel('Size').selectOption('4');
  await page.click('#new-blank');
  await says(page, '#status', 'Needs more clues');
  await page.getByLabel('Fill forced cells').check();
  await cell(page, 'r1c1').click();
  await page.keyboard.type('1 2');
  await type(page, 'r2c1', '3');
  await holds(page, 'r2c2', 'forced 4');
  await type(page, 'r3c1', '2');
  await holds(page, 'r4c1', 'forced 4');
  await type(page, 'r3c4', '3');
  await holds(page, 'r1c3', 'forced 3');
  assert.equal(await painted(page), '123434..214343..');
  const without = await labels(page);

  await type(page, 'r2c3', '1');
  await says(page, '#finding', 'Solved');
  await says(page, '#status', /One solution\s+Easy/);
  await page.keyboard.press('Delete');
  await says(page, '#status', 'Needs more clues');
  await holds(page, 'r4c4', 'candidates 1 2');
  assert.deepEqual(await labels(page), without);
  await page.keyboard.press('ControlOrMeta+z');
  await holds(page, 'r4c4', 'forced 1');
  await press(page, 'Redo');
  await holds(page, 'r4c4', 'candidates 1 2');
});

onPage('Space and the arrows follow a digit or a click back to the grid', async (page) => {
  await page.getByText('Edit clues').click();
  await page.locator('#grid :focus').waitFor();
  await page.keyboard.press('ArrowRight');
  await page.getByLabel('Candidates', { exact: true }).focus();
  await page.keyboard.type('2 3');
  await holds(page, 'r1c2', 'clue 2');
  await holds(page, 'r1c3', 'clue 3');
  await page.getByLabel('Fill forced cells').press('Space');
  await holds(page, 'r1c4', 'candidates 1 4 7');
  assert.equal(await page.locator('#fill:checked:focus').count(), 1);
});

onPage('a keystroke redraws only the marks that it changes', async (page) => {
  const marks = () => cell(page, 'r1c4').locator('text');
  await cell(page, 'r1c1').click();
  const kept = await marks().last().elementHandle();
  await page.keyboard.press('1');
  await holds(page, 'r1c4', 'candidates 4 7');
  assert.deepEqual(await marks().allTextContents(), ['4', '7']);
  await page.keyboard.press('Delete');
  await holds(page, 'r1c4', 'candidates 1 4 7');
  assert.deepEqual(await marks().allTextContents(), ['1', '4', '7']);
  assert.ok(await kept.evaluate((mark) => mark.isConnected));
});

onPage('entries clash, clues are protected, and a wrong clue is suspected', async (page) => {
  await type(page, 'r1c1', '5');
  await holds(page, 'r3c1', 'clue 5, clashes');
  await type(page, 'r3c1', 'Delete');
  await says(page, '#toast', 'That is a clue');
  await page.getByLabel('Edit clues').check();
  await type(page, 'r1c1', '4');
  await says(page, '#status', 'No solution');
  await holds(page, 'r1c1', 'clue 4, suspect');
});

onPage('a paste opens each of its puzzles, or says what is wrong', async (page) => {
  await paste(page, `${SMALL}\n${FIRST.replace('6', 'l')}\n${SOLVED}`);
  await says(page, '#pager', 'Puzzle 1 of 3');
  assert.equal(await painted(page), SMALL);
  await press(page, 'Next puzzle');
  await says(page, '#open-fault', "Line 2: the character 'l'");
  assert.equal(await painted(page), SMALL);
  await press(page, 'Skip to the next puzzle');
  await says(page, '#pager', 'Puzzle 3 of 3');
  assert.equal(await painted(page), SOLVED);
});

onPage('a dropped file opens, and letters are digits on a big grid', async (page) => {
  const text = readFileSync(join(ROOT, 'tests/forms/cases/size16_grid_hex_0toF.txt'), 'utf8');
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], 'big.txt'));
    return data;
  }, text);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await says(page, '#title', '16×16');
  await type(page, 'r1c1', 'e');
  await holds(page, 'r1c1', 'your entry E');
  await page.keyboard.press('6');
  await says(page, '#finding', /digit 6 repeats/);
});

onPage('a photo is turned away with advice', async (page) => {
  await page.setInputFiles('#open-file', join(ROOT, 'docs/images/web.png'));
  await says(page, '#open-fault', 'type the clues in');
  assert.equal(await page.inputValue('#open-text'), '');
});

onPage("a pasted link of the page's own keeps its rules and entries", async (page) => {
  await page.setInputFiles('#open-file', KILLER);
  await says(page, '#title', 'Small killer');
  await type(page, 'r6c3', '3');
  await page.waitForURL(/entries=/);
  const link = page.url();
  await paste(page, SMALL);
  await page.waitForURL((url) => url.hash.includes(SMALL));
  await press(page, 'New');
  await paste(page, link);
  await says(page, '#title', 'Small killer');
  await holds(page, 'r6c3', 'your entry 3');
  assert.equal(await page.locator('dialog[open]').count(), 0);
});

onPage('a hint comes in three stages, and names a wrong entry first', async (page) => {
  await type(page, 'r1c1', '4');
  await press(page, 'Where should I look?');
  await says(page, '#hint-text', 'Check r1c1');
  await press(page, 'Undo');
  await press(page, 'Where should I look?');
  await says(page, '#hint-text', /^Look at box \d\.$/);
  assert.equal(await page.locator('[role=gridcell].look').count(), 9);
  await press(page, 'Which technique?');
  await says(page, '#hint-text', 'Hidden single');
  assert.equal(await page.locator('.halo').count(), 0);
  await press(page, 'Show the step');
  assert.equal(await page.locator('.halo.place').count(), 1);
  await press(page, 'Apply the step');
  const added = [...(await painted(page))].filter(
    (digit, at) => FIRST[at] === '.' && digit === SOLVED[at],
  );
  assert.equal(added.length, 1);
});

onPage('the explanation draws chains, and its eliminations can be kept', async (page) => {
  await paste(
    page,
    '.27....4.53.7..8....6.5....9...21..6..86359..2..89...5....7.2....2..9.57.7....69.',
  );
  await says(page, '#status', 'Extreme');
  await page.keyboard.press(']');
  await says(page, '#steps-place', 'Step 1 of');
  for (let step = 0; step < 80 && !(await page.locator('.link').count()); step++)
    await page.keyboard.press(']');
  assert.ok(
    (await page.locator('.link.strong').count()) && (await page.locator('.halo.remove').count()),
  );
  const text = await page.locator('#steps-text p').textContent();
  await press(page, 'Next step');
  await press(page, 'Previous step');
  await says(page, '#steps-text', text);
  await press(page, 'Play on');
  await page.keyboard.press('?');
  await says(page, '#hint-ask', 'Which');
  await page.keyboard.type('??');
  await says(page, '#hint-text', text);
  await page.keyboard.type('??');
  await says(page, '#hint-ask', 'Which');
  await page.keyboard.type('??');
  assert.notEqual(await page.locator('#hint-text p').textContent(), text);
});

onPage('logic and a chosen backend both solve, and the backends are charted', async (page) => {
  await page.getByRole('tab', { name: 'Solve' }).click();
  await press(page, 'Solve by logic alone');
  await says(page, '#solve-text', 'Solved in 57 steps');
  assert.equal(await painted(page), SOLVED);
  await press(page, 'Undo');
  assert.equal(await painted(page), FIRST);
  await page.getByLabel('Backend').selectOption('dlx');
  await press(page, 'Solve');
  await says(page, '#solve-text', 'Solved by dlx');
  assert.equal(await painted(page), SOLVED);
  await press(page, 'Compare all');
  await says(page, '.chart tr:has(.bar)', 'simd');
});

onPage('a second solve replaces the first, in words and in the undo history', async (page) => {
  await allowInterception(page);
  await page.getByRole('tab', { name: 'Solve' }).click();
  await press(page, 'Solve by logic alone');
  await says(page, '#solve-text', 'Solved in');
  await page.getByLabel('Backend').selectOption('sat');
  await press(page, 'Solve');
  await says(page, '#solve-text', 'Solved by sat.');
  await neverAnswer(page, 'compare');
  await press(page, 'Compare all');
  assert.equal(await page.textContent('#solve-text'), '');

  await page.keyboard.press('?');
  await says(page, '#hint-ask', 'Which');
  assert.equal(await page.locator('#tab-hint:focus').count(), 1);
  assert.doesNotMatch(await page.textContent('#finding'), /solution is shown/);
  await press(page, 'Undo');
  assert.equal(await painted(page), FIRST);
});

onPage('a killer is drawn, solved and exported with its cages', async (page) => {
  await page.setInputFiles('#open-file', KILLER);
  await holds(page, 'r2c1', 'candidates 1 3');
  assert.equal(await page.locator('#drawing .cage path').count(), 14);
  await page.getByRole('tab', { name: 'Solve' }).click();
  await press(page, 'Solve');
  await holds(page, 'r6c3', 'solution 3');
  await press(page, 'Export');
  await page.click('#copy-puzzle-line');
  await says(page, '#export-message', 'a puzzle file');
  assert.equal(JSON.parse(await page.inputValue('#export-text')).rules.length, 14);
});

onPage('text goes to the clipboard, and a PDF to a file', async (page) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press(page, 'Export');
  await page.click('#copy-solution-line');
  await says(page, '#export-message', 'Copied');
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), SOLVED);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    press(page, 'Download the PDF'),
  ]);
  assert.equal(readFileSync(await download.path(), 'latin1').slice(0, 4), '%PDF');
});

onPage('a reload loses nothing, and the address alone holds the position', async (page) => {
  await page.setInputFiles('#open-file', KILLER);
  await says(page, '#title', 'Small killer');
  await type(page, 'r6c3', '3');
  await page.getByLabel('Fill forced cells').check();
  await page.keyboard.press(']');
  await says(page, '#steps-place', 'Step 1 of');
  await page.keyboard.type(']]]');
  await press(page, 'Play on');
  await page.keyboard.press('?');
  await says(page, '#hint-ask', 'Which');
  await page.waitForURL(/hint=1/);
  const [shown, other] = [await labels(page), await browser.newPage()];
  await Promise.all([page.reload(), other.goto(page.url())]);
  for (const tab of [page, other]) {
    await says(tab, '#hint-ask', 'Which');
    assert.deepEqual(await labels(tab), shown);
  }
  await other.close();
  for (let edits = 0; edits < 3; edits++) await press(page, 'Undo');
  assert.equal(await painted(page), FIRST);
});

onPage('a broken address is reported, and the grid stays', async (page) => {
  await page.goto(`${server.address}/#givens=123`);
  await says(page, '#toast', 'holds no puzzle');
  assert.equal(await painted(page), FIRST);
});

onPage('a title with markup stays text', async (page) => {
  const title = '<img src=x onerror="alert(1)"><b>bold</b> &amp;';
  await paste(page, JSON.stringify({ version: 1, title, author: title, givens: SMALL }));
  await says(page, '#title', title);
  await says(page, '#byline', title);
  assert.equal(await page.locator('main img, .heading b').count(), 0);
});

onPage('a late reply is dropped, and a slow rating holds up no keystroke', async (page) => {
  await allowInterception(page);
  // The first reply is held back past the point where aborting its request would stop it.
  await page.evaluate(() => {
    window.intercept.position = async (pass) => {
      const reply = await pass();
      if (window.release) return reply;
      return new Promise((resolve) => (window.release = () => resolve(reply)));
    };
  });
  await neverAnswer(page, 'rate');
  await page.getByLabel('Edit clues').check();
  await type(page, 'r1c1', '4');
  await page.waitForFunction(() => window.release !== undefined);
  await page.keyboard.press('1');
  await holds(page, 'r1c4', 'candidates 4 7');
  await says(page, '#status', 'rating…');
  await page.evaluate(() => new Promise((resolve) => (window.release(), setTimeout(resolve))));
  assert.match(await cell(page, 'r1c4').getAttribute('aria-label'), /candidates 4 7$/);
});

onPage('a rating that is refused leaves the verdict standing', async (page) => {
  await allowInterception(page);
  await page.evaluate(() => {
    const reply = { status: 'busy', message: 'the server is busy' };
    window.intercept.rate = async () => ({ ok: false, reply });
  });
  await paste(page, SOLVED);
  await says(page, '#finding', 'Solved');
  await page.getByLabel('Edit clues').check();
  await type(page, 'r1c1', 'Delete');
  await says(page, '#finding', 'The server is busy');
  assert.equal(await page.textContent('#verdict'), 'One solution');
});

// The static site has no server to lose.
const onServedPage = IS_SITE ? () => {} : onPage;

onServedPage('without its server the page says so, takes digits, and recovers', async (page) => {
  await says(page, '#status', 'Easy');
  const shown = await labels(page);
  await server.stop();
  try {
    await press(page, 'Where should I look?');
    await page.locator('#offline').waitFor();
    // The banner covers no button.
    await press(page, 'Open');
    await page.keyboard.press('Escape');
    assert.deepEqual(await labels(page), shown);
    await type(page, 'r1c1', '1');
    await says(page, '#status', 'Easy');
    await page.keyboard.type(' 2');
    assert.equal(await painted(page), `12${FIRST.slice(2)}`);
  } finally {
    server = await startServer(new URL(server.address).port);
  }
  await page.locator('#offline').waitFor({ state: 'hidden' });
  await holds(page, 'r1c3', 'candidates 3 4');
});

onPage('a wide grid with digits from 0 is played, and shows its layer once solved', async (page) => {
  const layer = '{ name = "shade", digits = "0-1", givens = "110 000" }';
  const fields = ['size = "2x3"', 'digits = "0-2"', 'box = "none"', 'givens = "01. 1.."'];
  await paste(page, ['version = 2', ...fields, `layers = [${layer}]`].join('\n'));
  await says(page, '#title', 'Variant 2×3');
  await type(page, 'r2c3', '0');
  await page.waitForURL(/entries=/);
  await page.goto(`${server.address}?again${new URL(page.url()).hash}`);
  await holds(page, 'r2c3', 'your entry 0');
  assert.equal(await painted(page), '01.1.0');
  await page.locator('#solve-backend').dispatchEvent('click');
  await page.locator('#drawing .tint').waitFor();
  assert.equal(await painted(page), '012120');
});

onPage(
  'on a phone, a puzzle is generated and played by touch',
  async (page) => {
    await cell(page, 'r1c1').tap();
    await page.locator('#keypad').getByText('1').tap();
    await holds(page, 'r1c1', 'your entry 1');
    await press(page, 'New');
    await page.getByLabel('Hard').check();
    await press(page, 'Generate');
    await says(page, '#status', /One solution\s+Hard/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true },
);
