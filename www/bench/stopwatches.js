// Times runs of a case, natively and in a worker of Chromium.

import { execFileSync } from "node:child_process";

import { chromium } from "@playwright/test";

/**
 * Times are milliseconds from the start of the run.
 * @typedef {object} Lap
 * @property {number} total
 * @property {Record<string, number>} stages When each began.
 * @property {number} cycles
 * @property {number} instructions
 * @property {number} peakBytes Of the process, or of the worker's memory, so far.
 */
/** @typedef {(fields: Record<string, string>, runs: number) => Promise<Lap[]>} Stopwatch */

/** @param {Record<string, string>} fields */
export const fragment = (fields) => `#${new URLSearchParams({ v: "1", mode: "full", ...fields })}`;

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @type {Stopwatch} */
export async function natively(fields, runs) {
  const printed = execFileSync(process.env.STOPWATCH ?? "", [fragment(fields), String(runs)]);
  const lines = String(printed).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/**
 * Opens the case, and then hands its request to a worker of a browser that has run nothing yet.
 * @param {string} site
 * @returns {Stopwatch}
 */
export function inChromium(site) {
  return async (fields, runs) => {
    const request = await withPage(async (page) => {
      await page.addInitScript(keepRunRequest);
      await page.goto(site + fragment(fields));
      const kept = await page.waitForFunction(() => Reflect.get(window, "runRequest"));
      return kept.jsonValue();
    });
    return withPage(async (page) => {
      await page.route("**/boot.js", (route) => route.fulfill({ body: "" }));
      await page.goto(site);
      const part = "operator" in fields ? "worker" : "source-worker";
      const laps = await page.evaluate(timeRuns, { part, request, runs });
      const memory = "wasm_bindgen().then(({ memory }) => memory.buffer.byteLength)";
      const peakBytes = Number(await page.workers()[0].evaluate(memory));
      return laps.map((lap) => ({ ...lap, peakBytes }));
    });
  };
}

/**
 * @template T
 * @param {(page: import("@playwright/test").Page) => Promise<T>} use
 */
export async function withPage(use) {
  const browser = await chromium.launch({
    executablePath: process.env.ASCOPE_BROWSER || undefined,
  });
  try {
    const viewport = { width: 1440, height: 900 };
    return await use(await browser.newPage({ locale: "en-US", viewport, serviceWorkers: "block" }));
  } finally {
    await browser.close();
  }
}

/** Runs in the page. Maps become objects, which can leave it. */
function keepRunRequest() {
  const post = Worker.prototype.postMessage;
  /** @type {(value: unknown) => unknown} */
  const plain = (value) => {
    if (Array.isArray(value)) return value.map(plain);
    if (typeof value !== "object" || value === null) return value;
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    return Object.fromEntries(entries.map(([key, item]) => [key, plain(item)]));
  };
  Worker.prototype.postMessage = function (/** @type {{ Run?: unknown }} */ request) {
    if (request.Run) Reflect.set(window, "runRequest", plain(request));
    else post.call(this, request);
  };
}

/**
 * Runs in the page.
 * @param {{ part: string, request: unknown, runs: number }} work
 */
async function timeRuns({ part, request, runs }) {
  const meta = document.querySelector(`meta[name=ascope-${part}]`);
  const worker = new Worker(meta?.getAttribute("content") ?? "");
  Reflect.set(window, "keptWorker", worker);
  await new Promise((ready) => (worker.onmessage = ready));
  /** @returns {Promise<Omit<Lap, "peakBytes">>} */
  const lap = () =>
    new Promise((resolve, reject) => {
      /** @type {Record<string, number>} */
      const stages = {};
      const start = performance.now();
      worker.onerror = reject;
      worker.onmessage = ({ data }) => {
        const total = performance.now() - start;
        const timing = data.Answer?.timing;
        if (data.Progress) stages[data.Progress.stage] ??= total;
        else if (timing) {
          const [cycles, instructions] = [timing.cycles, timing.instructions].map(Number);
          resolve({ total, stages, cycles, instructions });
        } else if (data !== "Bloated") reject(new Error("The case did not run to its end."));
      };
      worker.postMessage(request);
    });
  const laps = [];
  while (laps.length < runs) laps.push(await lap());
  return laps;
}
