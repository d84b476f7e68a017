// Measures speed and size. `./x bench` runs it, with the names of some parts or with none for all.

import { serveSite } from "../tests/site.js";
import { growth, timing, values } from "./engine.js";
import { firstVisit, longRun } from "./page.js";
import { source } from "./source.js";
import { inChromium, natively } from "./stopwatches.js";

/** @typedef {Record<string, number | string>} Figures */

const ON_BOTH = { values, timing, growth, source };
const ON_THE_PAGE = { visit: firstVisit, timeline: longRun };

const chosen = process.argv.slice(2);
/** @param {[string, unknown]} part */
const isChosen = ([name]) => chosen.length === 0 || chosen.includes(name);

/** @param {Record<string, Figures>} columns */
function print(columns) {
  /** @type {Record<string, Figures>} */
  const rows = {};
  for (const [column, figures] of Object.entries(columns)) {
    for (const [name, figure] of Object.entries(figures)) {
      (rows[name] ??= {})[column] = typeof figure === "number" ? +figure.toPrecision(3) : figure;
    }
  }
  console.table(rows);
}

const { server, address } = await serveSite();
for (const [, measure] of Object.entries(ON_BOTH).filter(isChosen)) {
  print({ Native: await measure(natively), Chromium: await measure(inChromium(address)) });
}
for (const [, measure] of Object.entries(ON_THE_PAGE).filter(isChosen)) {
  print({ Chromium: await measure(address) });
}
server.close();
