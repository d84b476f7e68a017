// Keeps the whole of one release, so that the site works offline.
//
// A page always comes from the network if that answers, so a new release shows at the next visit.
// All that a page loads is named for its contents, so two releases never mix.

/** @typedef {{ version: string, fixed: string[], changing: string[] }} Release */
/** @typedef {{ waitUntil(work: Promise<unknown>): void }} Extendable */
/** @typedef {Extendable & { request: Request, respondWith(it: Promise<Response>): void }} Fetch */

/** A connection that takes longer than this for a page is as good as none. */
const PATIENCE_MS = 4000;
/** A tab that was open before an update still loads its parts from the release before. */
const RELEASES_KEPT = 2;

/** @type {Release} */
const { version, fixed, changing } = RELEASE;
const scope = /** @type {ServiceScope} */ (/** @type {unknown} */ (self));
const root = scope.registration.scope;
// Several copies of the site may share an origin.
const prefix = `ascope ${root} `;
const ownCache = prefix + version;

/**
 * @typedef {object} ServiceScope
 * @property {{ scope: string }} registration
 * @property {{ claim(): Promise<void> }} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(name: string, listener: (event: Fetch) => void) => void} addEventListener
 */

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(root)) return;
  const path = new URL(request.url).pathname.slice(new URL(root).pathname.length);
  const page = path.replace(/index\.html$/, "");
  if (changing.includes(page)) event.respondWith(newest(request, page));
  else event.respondWith(storedOrFetched(request));
});

async function install() {
  const cache = await caches.open(ownCache);
  const fresh = changing.map((path) => new Request(root + path, { cache: "no-cache" }));
  try {
    await cache.addAll([...fixed.map((path) => root + path), ...fresh]);
  } catch (error) {
    await caches.delete(ownCache);
    throw error;
  }
  await scope.skipWaiting();
}

async function activate() {
  const others = (await caches.keys()).filter((it) => it.startsWith(prefix) && it !== ownCache);
  await Promise.all(others.slice(0, 1 - RELEASES_KEPT).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function storedOrFetched(request) {
  return (await caches.match(request, { ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function newest(request, path) {
  const fetched = fetch(request, { cache: "no-cache" });
  /** @type {Promise<undefined>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fetched.catch(() => undefined), tooLate]);
  if (response?.ok) return response;
  return (await caches.match(root + path, { cacheName: ownCache, ignoreVary: true })) ?? fetched;
}

export {};
