// The compiler and the interpreter.

import { LONG_KERNEL, SCALAR_LOOP } from "./kernels.js";
import { median } from "./stopwatches.js";

const TURNS = 3_000_000;
const RUNS = 10;

/** @param {import("./stopwatches.js").Stopwatch} stopwatch */
export async function source(stopwatch) {
  const lines = LONG_KERNEL.trim().split("\n").length;
  const laps = await stopwatch({ "file.stages.cpp": LONG_KERNEL, shape: "1024" }, 12);
  const [first, ...later] = laps.map(({ total }) => total);
  /** @param {string} defines */
  const rate = async (defines) => {
    const loop = { "file.loop.cpp": SCALAR_LOOP, dtype: "f32", shape: "4096", defines };
    const laps = await stopwatch({ ...loop, "set.turns": `${TURNS}` }, RUNS);
    return TURNS / Math.min(...laps.map(({ total }) => total)) / 1e3;
  };
  return {
    [`Compile and run ${lines} lines, the first time (ms)`]: first,
    [`Compile and run ${lines} lines, median of the next ${later.length} (ms)`]: median(later),
    "GetValue and SetValue in UB (million turns a second)": await rate(""),
    "GetValue and SetValue in GM (million turns a second)": await rate("IN_GM"),
  };
}
