// Joins the kernels in www/pitfalls to their words in pitfalls.yml.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

import { parse } from "yaml";

import { inLanguage } from "../build/comments.js";
import { read } from "../build/files.js";

/** @typedef {{ en: string, zh: string }} Text */
/** @typedef {{ number: number, title: Text, symptom: Text, cause: Text }} Words */
/** @typedef {{ title: Text, pitfalls: Words[] }} Topic */

const FOLDER = fileURLToPath(new URL("../pitfalls/", import.meta.url));
const COMMENTS = parse(read("guide/comments.yml"));
const LINK = "case.link";
const DIAGNOSED_LINE = /\/\/ <- ([a-z-]+)/;

/** @param {string} name A folder in www/pitfalls. */
function kernel(name) {
  const folder = join(FOLDER, name);
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== LINK)
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => ({
      name: relative(folder, path).replaceAll(sep, "/"),
      text: readFileSync(path, "utf8"),
    }));
  const code = DIAGNOSED_LINE.exec(files.map(({ text }) => text).join("\n"))?.[1];
  if (!code) throw new Error(`No line of www/pitfalls/${name} ends with "// <- CODE".`);
  const chinese = files.map((file) => ({ ...file, text: inLanguage(file.text, "zh", COMMENTS) }));
  const link = readFileSync(join(folder, LINK), "utf8").trim();
  return { name, code, files, chinese_files: chinese, link };
}

export function topics() {
  /** @type {Topic[]} */
  const written = parse(read("guide/pitfalls.yml"));
  const folders = readdirSync(FOLDER).filter((name) => /^\d+-/.test(name));
  const numberOf = (/** @type {string} */ name) => parseInt(name, 10);
  const numbers = written.flatMap((topic) => topic.pitfalls.map(({ number }) => number));
  const wordless = folders.find((name) => !numbers.includes(numberOf(name)));
  if (wordless) throw new Error(`pitfalls.yml has no words for www/pitfalls/${wordless}.`);

  return written.map(({ title, pitfalls }) => ({
    title,
    pitfalls: pitfalls.map(({ number, ...words }) => {
      const folder = folders.find((name) => numberOf(name) === number);
      if (!folder) throw new Error(`www/pitfalls has no folder for number ${number}.`);
      return { ...words, ...kernel(folder) };
    }),
  }));
}
