/** What the reader came for has the network and the processor to itself for this long. */
const HEAD_START_MS = 3000;

/**
 * Has the whole site stored, so that it works with no connection.
 * @param {string} site Its root, from the page.
 */
export function storeSiteLater(site) {
  // Storage may be denied, and the site works without it.
  const store = () => navigator.serviceWorker?.register(`${site}service-worker.js`).catch(() => {});
  addEventListener("load", () => setTimeout(store, HEAD_START_MS));
}
