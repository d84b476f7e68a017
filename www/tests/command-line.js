// The native build of the same engine, which the page must agree with.

import { execFileSync } from "node:child_process";

/**
 * @param {string[]} options Those of `ascope run`.
 * @returns {{ status: string, cycles: number, accuracy: { max_abs: number } }}
 */
export function runNatively(...options) {
  const program = process.env.ASCOPE_CLI;
  if (!program) throw new Error("Set ASCOPE_CLI to the ascope program, or use ./x browser.");
  return JSON.parse(execFileSync(program, ["run", ...options, "--json"], { encoding: "utf8" }));
}
