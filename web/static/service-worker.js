// Keeps one whole build of the site, so that it works offline. A new build is fetched in the
// background, and takes over once every tab of the old one has closed.

/** @type {{version: string, needed: string[], optional: string[]}} `assemble.js` fills this in. */
const BUILD = { version: '', needed: [], optional: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// One host may have several copies of the site, and other sites too.
const PREFIX = `nonant ${scope} `;
const CACHE = PREFIX + BUILD.version;
const FILES = new Set([...BUILD.needed, ...BUILD.optional].map((path) => new URL(path, scope).href));

async function keepNeededFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILD.needed.map((path) => new Request(path, { cache: 'no-cache' })));
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} address An optional file is kept from its first use. */
async function respond(address) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(address, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(address, { cache: 'no-cache' });
  if (response.ok) await cache.put(address, response.clone()).catch(() => {});
  return response;
}

worker.addEventListener('install', (event) => event.waitUntil(keepNeededFiles()));
worker.addEventListener('activate', (event) => event.waitUntil(dropOlderBuilds()));
worker.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname.replace(/\/index\.html$/, '/');
  if (event.request.method === 'GET' && FILES.has(address)) event.respondWith(respond(address));
});
