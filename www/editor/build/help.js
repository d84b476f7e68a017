// Joins the one-line help in ../help to the declarations in the headers.
//
// A key lists names with spaces between. `Name` is no method, `.Name` is a method of any class,
// `Class.Name` is a method of one, and `*` stands for any letters.

import { readdirSync, readFileSync } from "node:fs";

import { parse } from "yaml";

import { declarations } from "./declarations.js";

/** @typedef {import("../api.js").Declaration} Declaration */
/** @typedef {import("../api.js").Help} Help */

const FOLDER = new URL("../help/", import.meta.url);

/** @returns {{ pattern: string, help: Help, topic: string }[]} */
export function helpLines() {
  return readdirSync(FOLDER).flatMap((name) => {
    const entries = Object.entries(parse(readFileSync(new URL(name, FOLDER), "utf8")));
    const topic = name.replace(".yml", "");
    return entries.flatMap(([key, help]) =>
      key.split(" ").map((pattern) => ({ pattern, help, topic })),
    );
  });
}

/**
 * @param {string} pattern
 * @param {Declaration} declaration
 */
export function isAbout(pattern, { name, scope, kind }) {
  if (kind === "method") return pattern === `.${name}` || pattern === `${scope}.${name}`;
  const [start, end] = pattern.split("*");
  return end === undefined ? name === pattern : name.startsWith(start) && name.endsWith(end);
}

/**
 * What the editor offers: each name that has help, and the values of enums.
 * @returns {Declaration[]}
 */
export function documentedApi() {
  const lines = helpLines();
  const all = declarations().map((declaration) => {
    const line = lines.find(({ pattern }) => isAbout(pattern, declaration));
    return { ...declaration, help: line?.help };
  });
  return all.filter(({ help, kind }) => help || kind === "constant");
}
