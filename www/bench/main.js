// Measures the compiler and the interpreter, natively and in Chromium. `./x bench` runs it.

import { execFileSync } from "node:child_process";

import { chromium } from "@playwright/test";

import { serveSite } from "../tests/site.js";
import { LONG_KERNEL, SCALAR_LOOP } from "./kernels.js";

/** @typedef {(fields: Record<string, string>, runs: number) => Promise<number[]>} Stopwatch */

const TURNS = 3_000_000;
const [, , stopwatchProgram] = process.argv;

/** @param {Record<string, string>} fields */
const fragment = (fields) => `#${new URLSearchParams({ v: "1", ...fields, mode: "full" })}`;

/** @param {number[]} times */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** @type {Stopwatch} */
async function natively(fields, runs) {
  const printed = execFileSync(stopwatchProgram, [fragment(fields), String(runs)]);
  return String(printed).trim().split("\n").map(Number);
}

/**
 * Opens the case, and then hands its request to a worker of a browser that has run nothing yet.
 * @param {string} site
 * @returns {Stopwatch}
 */
function inChromium(site) {
  return async (fields, runs) => {
    const request = await withPage(async (page) => {
      await page.addInitScript(keepRunRequest);
      await page.goto(site + fragment(fields));
      await page.locator(".verdict .badge", { hasText: "Unchecked" }).waitFor({ timeout: 0 });
      return page.evaluate(() => Reflect.get(window, "runRequest"));
    });
    return withPage(async (page) => {
      await page.route("**/boot.js", (route) => route.fulfill({ body: "" }));
      await page.goto(site);
      return page.evaluate(timeRuns, { request, runs });
    });
  };
}

/**
 * @template T
 * @param {(page: import("@playwright/test").Page) => Promise<T>} use
 */
async function withPage(use) {
  const browser = await chromium.launch({
    executablePath: process.env.ASCOPE_BROWSER || undefined,
  });
  try {
    return await use(await browser.newPage({ locale: "en-US" }));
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
    post.call(this, request);
  };
}

/**
 * Runs in the page.
 * @param {{ request: unknown, runs: number }} work
 */
async function timeRuns({ request, runs }) {
  const meta = document.querySelector("meta[name=ascope-source-worker]");
  const worker = new Worker(meta?.getAttribute("content") ?? "");
  const reply = () =>
    new Promise((resolve, reject) => {
      worker.onerror = reject;
      worker.onmessage = ({ data }) => {
        if (data === "Ready" || data.Answer) resolve(data);
        if (data.Refused || data.Panicked) reject(new Error(JSON.stringify(data)));
      };
    });
  await reply();
  const times = [];
  while (times.length < runs) {
    const start = performance.now();
    worker.postMessage(request);
    await reply();
    times.push(performance.now() - start);
  }
  return times;
}

/** @param {Stopwatch} stopwatch */
async function measure(stopwatch) {
  const lines = LONG_KERNEL.trim().split("\n").length;
  const [first, ...later] = await stopwatch({ "file.stages.cpp": LONG_KERNEL, shape: "1024" }, 12);
  /** @param {string} defines */
  const rate = async (defines) => {
    const loop = {
      "file.loop.cpp": SCALAR_LOOP,
      dtype: "f32",
      shape: "4096",
      defines,
      "set.turns": `${TURNS}`,
    };
    return Number((TURNS / median(await stopwatch(loop, 3)) / 1e3).toFixed(1));
  };
  return {
    [`Compile and run ${lines} lines, the first time (ms)`]: Math.round(first),
    [`Compile and run ${lines} lines, median of the next ${later.length} (ms)`]: Math.round(
      median(later),
    ),
    "GetValue and SetValue in UB (million turns a second)": await rate(""),
    "GetValue and SetValue in GM (million turns a second)": await rate("IN_GM"),
  };
}

const { server, address } = await serveSite();
const [native, browser] = [await measure(natively), await measure(inChromium(address))];
server.close();
const rows = Object.keys(native).map((name) => [
  name,
  { Native: native[name], Chromium: browser[name] },
]);
console.table(Object.fromEntries(rows));
