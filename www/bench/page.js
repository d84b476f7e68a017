// The page: a first visit, and how it holds up during a run and with a long timeline.

import { gzipSync } from "node:zlib";

import { fragment, median, withPage } from "./stopwatches.js";

/** @typedef {import("@playwright/test").Page} Page */

const VISITS = 9;
const FRAMES = 240;
/** It has over a million instructions, on 48 cores. */
const LONG_RUN = { operator: "logsumexp", shape: "256,1024,1024", dtype: "f16", axes: "2" };

/** @param {Page} page */
const drawn = (page) => page.locator(".chart[aria-busy=false]").waitFor({ timeout: 0 });

/** @param {string} site */
function visit(site) {
  return withPage(async (page) => {
    /** @type {Set<string>} */
    const addresses = new Set();
    page.context().on("request", (request) => addresses.add(request.url()));
    await page.addInitScript(noteFirstResult);
    await page.goto(site);
    await page.waitForFunction(() => Reflect.get(window, "shown").timeline);
    /** @type {Record<string, number>} */
    const shown = await page.evaluate(() => Reflect.get(window, "shown"));
    return { shown, addresses };
  });
}

/** Runs in the page. It notes when each part is first there as a frame begins. */
function noteFirstResult() {
  /** @type {Record<string, number>} */
  const shown = {};
  Reflect.set(window, "shown", shown);
  const parts = Object.entries({ verdict: ".verdict .badge", timeline: ".chart[aria-busy=false]" });
  const look = () => {
    for (const [name, selector] of parts) {
      if (document.querySelector(selector)) shown[name] ??= performance.now();
    }
    if (!shown.timeline) requestAnimationFrame(look);
  };
  look();
}

/** @param {string} site */
export async function firstVisit(site) {
  const visits = [];
  while (visits.length < VISITS) visits.push(await visit(site));
  const sizes = { "the page's wasm": 0, "the worker's wasm": 0, "the rest": 0 };
  for (const address of visits[0].addresses) {
    const bytes = gzipSync(await (await fetch(address)).arrayBuffer(), { level: 9 }).length;
    const wasm = address.includes("worker") ? "the worker's wasm" : "the page's wasm";
    sizes[address.endsWith(".wasm") ? wasm : "the rest"] += bytes / 1e3;
  }
  return {
    "First visit, gzipped (KB)": Object.values(sizes).reduce((sum, size) => sum + size),
    ...Object.fromEntries(Object.entries(sizes).map(([part, size]) => [`Of that, ${part}`, size])),
    "Until its verdict and cycles are shown (ms)": median(visits.map(({ shown }) => shown.verdict)),
    "Until its timeline is drawn too (ms)": median(visits.map(({ shown }) => shown.timeline)),
  };
}

/** @param {string} site */
export function longRun(site) {
  return withPage(async (page) => {
    await page.goto(site);
    await drawn(page);
    await page.evaluate(watchForBlocks);
    await page.goto(site + fragment({ ...LONG_RUN, mode: "timing" }));
    await page.locator(".verdict .badge", { hasText: "Unchecked" }).waitFor({ timeout: 0 });
    await drawn(page);
    const blocked = await page.evaluate(() => Number(Reflect.get(window, "longestBlock")));
    const plot = page.locator(".plot");
    await plot.scrollIntoViewIfNeeded();
    return {
      "The longest that the page blocks during a run (ms)": blocked,
      "Zooming a million instructions (frames a second)": await plot.evaluate(turnWheel, {
        frames: FRAMES,
        zooms: true,
      }),
      "Panning them (frames a second)": await plot.evaluate(turnWheel, {
        frames: FRAMES,
        zooms: false,
      }),
    };
  });
}

/** Runs in the page. */
function watchForBlocks() {
  let [last, longest] = [performance.now(), 0];
  setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
    Reflect.set(window, "longestBlock", longest);
  });
}

/**
 * Runs in the page. It turns the wheel once in each frame: two steps on for one back.
 * @param {Element} plot
 * @param {{ frames: number, zooms: boolean }} motion
 */
async function turnWheel(plot, { frames, zooms }) {
  const { left, top, width } = plot.getBoundingClientRect();
  const place = { clientX: left + width / 2, clientY: top + 10, bubbles: true, cancelable: true };
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    const deltaY = (frame % 60 < 40 ? -1 : 1) * (zooms ? 4 : 8);
    plot.dispatchEvent(
      new WheelEvent("wheel", { ...place, deltaY, ctrlKey: zooms, shiftKey: !zooms }),
    );
    await new Promise(requestAnimationFrame);
  }
  return (frames / (performance.now() - start)) * 1e3;
}
