// The script of the hidden frame behind run(). It runs one case at a time, in a worker.

const address = document.querySelector("meta[name=ascope-source-worker]")?.getAttribute("content");

/** @type {Promise<Worker> | undefined} */
let idle;
let queue = Promise.resolve();

addEventListener("message", ({ source, data, ports: [port] }) => {
  if (source !== parent || !port) return;
  if (data === "hello") return port.postMessage("hello");
  const control = new AbortController();
  port.onmessage = () => control.abort();
  queue = queue.then(async () => {
    if (control.signal.aborted) return;
    const failed = (/** @type {unknown} */ cause) => ({ error: `The simulator stopped: ${cause}` });
    port.postMessage(await report(data, control.signal).catch(failed));
  });
});

/** @returns {Promise<Worker>} */
function start() {
  return new Promise((resolve, reject) => {
    const worker = new Worker(address ?? "");
    worker.onmessage = () => resolve(worker);
    worker.onerror = () => reject("it did not load");
  });
}

/**
 * A worker is used again only if it answered, and has not grown large.
 * @param {{ link: string, lang: string }} request
 * @param {AbortSignal} signal
 */
async function report({ link, lang }, signal) {
  const starting = idle ?? start();
  idle = undefined;
  const worker = await starting;
  let isBloated = false;
  try {
    /** @type {Blob} */
    const answer = await new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.onabort = reject;
      worker.onerror = ({ message }) => reject(message);
      worker.onmessage = ({ data }) => {
        if (data === "Bloated") isBloated = true;
        else if (data.Answer) resolve(data.Answer);
        else reject(data.Panicked ?? data.Refused?.[lang]);
      };
      worker.postMessage({ Export: { Report: { link, lang } } });
    });
    if (!isBloated) idle = starting;
    return JSON.parse(await answer.text());
  } finally {
    if (!idle) worker.terminate();
  }
}

export {};
