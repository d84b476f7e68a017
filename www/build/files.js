// Reads from www, and writes to the current folder.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

/** @param {string} path From www. */
export const source = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** @param {string} path From www. */
export const read = (path) => readFileSync(source(path), "utf8");

/**
 * @param {string} path
 * @param {string} text
 */
export function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/**
 * @param {string} entry From www.
 * @param {string} outfile
 * @param {"esm" | "iife"} [format]
 * @param {Record<string, unknown>} [constants] Globals that the code takes from the build.
 */
export function bundle(entry, outfile, format, constants = {}) {
  const define = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  return build({
    entryPoints: [source(entry)],
    outfile,
    format,
    define: Object.fromEntries(define),
    bundle: true,
    minify: true,
    // A host page may be in another encoding, in which a classic script is then read.
    charset: format === "iife" ? "ascii" : "utf8",
    target: "es2022",
  });
}
