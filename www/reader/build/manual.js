// Turns the README and docs into pages.

import { copyFileSync, readdirSync } from "node:fs";
import { posix } from "node:path";

import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

import { read, source } from "../../build/files.js";
import { focusable, rootFrom, writePage } from "./page.js";

const FRONT = "README.md";

/** @param {string} file From the project's root. */
function pathOf(file) {
  if (file === FRONT) return "manual/";
  const name = posix.basename(file);
  return file.endsWith(".md") ? `manual/${name.slice(0, -3).replace(".", "-")}/` : `manual/${name}`;
}

export function writeManual() {
  // The README's table gives the pages their order.
  /** @type {string[]} */
  const listed = read(`../${FRONT}`).match(/(?<=\]\()docs\/[\w.-]+\.md/g) ?? [];
  const lastMentions = listed.filter((file, at) => listed.lastIndexOf(file) === at);
  const pages = [FRONT, ...lastMentions].map((file) => {
    const markdown = read(`../${file}`);
    return { file, markdown, path: pathOf(file), title: /^# (.*)/m.exec(markdown)?.[1] ?? file };
  });
  for (const { file, markdown, path, title } of pages) {
    const lang = file.endsWith(".zh.md") ? "zh" : "en";
    writePage({ path, title, lang, body: html(file, markdown), contents: pages });
  }
  const pictures = readdirSync(source("../docs")).filter((name) => name.endsWith(".png"));
  for (const file of ["LICENSE", ...pictures.map((name) => `docs/${name}`)]) {
    copyFileSync(source(`../${file}`), pathOf(file));
  }
}

/**
 * @param {string} file
 * @param {string} markdown
 */
function html(file, markdown) {
  /** @param {import("marked").Token} token */
  const walkTokens = (token) => {
    if ((token.type !== "link" && token.type !== "image") || /^(#|https?:)/.test(token.href))
      return;
    const [target, anchor] = token.href.split("#");
    const path = pathOf(posix.join(posix.dirname(file), target));
    token.href = rootFrom(pathOf(file)) + path + (anchor ? `#${anchor}` : "");
  };
  return focusable(new Marked(gfmHeadingId(), { walkTokens }).parse(markdown, { async: false }));
}
