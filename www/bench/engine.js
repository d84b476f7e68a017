// The simulator, on tuned logsumexp. A shared host's speed wanders, so what is compared takes turns,
// and the best run of each counts.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** @typedef {import("./stopwatches.js").Stopwatch} Stopwatch */
/** @typedef {import("./stopwatches.js").Lap} Lap */
/** @typedef {Record<string, number | string>} Figures */

const SHAPE = "16,1024,1024";
const AXES = ["2", "1"];
const ROUNDS = 3;
const RUNS = 6;
const RECORD_BYTES = 32;

/** @param {Record<string, string>} fields */
const tuned = (fields) => ({ operator: "logsumexp", variant: "tuned", dtype: "f32", ...fields });

/** @param {string} axis */
function scipy(axis) {
  const script = fileURLToPath(new URL("time_scipy.py", import.meta.url));
  return Number(execFileSync("python", [script, SHAPE, axis], { encoding: "utf8" }));
}

/** @param {Lap[]} laps */
const whole = (laps) => Math.min(...laps.map(({ total }) => total));

/** @param {Lap[]} laps */
const simulating = (laps) => Math.min(...laps.map(({ stages }) => stages.Compare - stages.Execute));

/** @param {Stopwatch} stopwatch */
export async function values(stopwatch) {
  /** @type {Figures} */
  const figures = {};
  for (const axes of AXES) {
    let theirs = Infinity;
    /** @type {Lap[][]} */
    const [floats, halves] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      theirs = Math.min(theirs, scipy(axes));
      floats.push(...(await stopwatch(tuned({ shape: SHAPE, axes }), RUNS)));
      halves.push(...(await stopwatch(tuned({ shape: SHAPE, axes, dtype: "f16" }), RUNS)));
    }
    Object.assign(figures, {
      [`Axis ${axes}: SciPy (ms)`]: theirs,
      [`Axis ${axes}: values, checker and timing (ms)`]: simulating(floats),
      [`Axis ${axes}: that over SciPy`]: simulating(floats) / theirs,
      [`Axis ${axes}: f16 over f32`]: simulating(halves) / simulating(floats),
      [`Axis ${axes}: the whole run (ms)`]: whole(floats),
      [`Axis ${axes}: the whole run over SciPy`]: whole(floats) / theirs,
    });
  }
  return figures;
}

/** @param {Stopwatch} stopwatch */
export async function timing(stopwatch) {
  /** @type {Figures} */
  const figures = {};
  for (const axes of AXES) {
    const [lap] = await stopwatch(tuned({ shape: "2048,1024,1024", axes, mode: "timing" }), 1);
    Object.assign(figures, {
      [`Axis ${axes}: 2^31 floats, timing only (s)`]: lap.total / 1e3,
      [`Axis ${axes}: million instructions a second`]: lap.instructions / lap.total / 1e3,
      [`Axis ${axes}: cycles`]: String(lap.cycles),
    });
  }
  return figures;
}

/** @param {Stopwatch} stopwatch */
export async function growth(stopwatch) {
  const small = await stopwatch(tuned({ shape: SHAPE, axes: "2" }), ROUNDS * RUNS);
  const large = await stopwatch(tuned({ shape: "160,1024,1024", axes: "2" }), RUNS);
  const { peakBytes, instructions } = large[0];
  const tensorBytes = 4 * 160 * 1024 * (1024 + 1);
  return {
    "Ten times the elements: time over that for one": whole(large) / whole(small),
    "Its peak memory (MB)": peakBytes / 1e6,
    "Its tensors and records (MB)": (tensorBytes + RECORD_BYTES * instructions) / 1e6,
  };
}
