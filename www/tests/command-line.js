// The native build of the same engine, which the page must agree with.

import { spawnSync } from "node:child_process";

/** @param {string[]} words */
export function printed(...words) {
  const program = process.env.ASCOPE_CLI;
  if (!program) throw new Error("Set ASCOPE_CLI to the ascope program, or use ./x browser.");
  const { stdout, stderr } = spawnSync(program, words, { encoding: "utf8" });
  if (!stdout) throw new Error(stderr);
  return stdout;
}

/** @param {string[]} words */
function json(...words) {
  return JSON.parse(printed(...words, "--json"));
}

/**
 * @typedef {object} Report
 * @property {string} status
 * @property {number} cycles
 * @property {{ file: string }[]} lines
 * @property {{ max_abs: number }} accuracy
 * @property {{ name: string, crc32: string }[]} outputs
 */

/**
 * @param {string[]} options Those of `ascope run`.
 * @returns {Report}
 */
export function runNatively(...options) {
  return json("run", ...options);
}

/** @returns {string[]} */
export function operatorNames() {
  return json("list").operators.map((/** @type {{ name: string }} */ { name }) => name);
}
