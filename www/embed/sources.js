// The Ascend C of an element: the files at its `src`, or the code inside it.

import { codeOf, listingsIn } from "./highlighted.js";

/** @typedef {{ name: string, text: string }} SourceFile */

/** As `// ascope: shape=8,2048`, on a line of its own. A Chinese keyboard gives a wider colon. */
const SETTING = /^[^\S\n]*\/\/\s*ascope\s*[:：]\s*([^=\s]+)[^\S\n]*=(.*)\r?(?:\n|$)/gm;

/** @param {string} code */
export const startsWithSetting = (code) => code.trimStart().search(SETTING) === 0;

/**
 * @param {HTMLElement} element
 * @returns {Promise<{ files: SourceFile[], settings: [string, string][] }>}
 */
export async function sourceOf(element) {
  const addresses = (element.getAttribute("src") ?? "").split(/\s+/).filter(Boolean);
  const code = listingsIn(element).at(0) ?? element.querySelector("code");
  const inline = code ? [{ name: "kernel.cpp", text: codeOf(code) }] : [];
  const files = addresses.length > 0 ? await fetchAll(addresses) : inline;
  const matches = files.flatMap(({ text }) => [...text.matchAll(SETTING)]);
  return {
    files: files.map(({ name, text }) => ({ name, text: text.replace(SETTING, "") })),
    settings: matches.map(([, name, value]) => [name, value.trim()]),
  };
}

/**
 * Each file is named by its path from the folder that they all share.
 * @param {string[]} addresses
 */
function fetchAll(addresses) {
  const urls = addresses.map((address) => new URL(address, document.baseURI));
  const paths = urls.map((url) => decodeURIComponent(url.pathname).split("/"));
  const differs = (/** @type {string} */ part, /** @type {number} */ depth) =>
    paths.some((path) => path[depth] !== part || depth === path.length - 1);
  const shared = paths[0].findIndex(differs);
  const names = paths.map((path) => path.slice(shared).join("/"));
  return Promise.all(urls.map(async (url, at) => ({ name: names[at], text: await textAt(url) })));
}

/** @param {URL} url */
async function textAt(url) {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new SourceError("unreachable", url, response?.status);
  const bytes = await response.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new SourceError("encoding", url);
  }
}

const WORDS = {
  unreachable: {
    en: "ascope could not fetch this file. Check its address, and that its server allows this page to read it (CORS):",
    zh: "ascope 无法获取该文件。请检查地址，并确认服务器允许本页面跨域读取（CORS）：",
  },
  encoding: {
    en: "This file is not UTF-8. Save it as UTF-8, not as GBK or UTF-16:",
    zh: "该文件不是 UTF-8 编码。请另存为 UTF-8，不要使用 GBK 或 UTF-16：",
  },
};

export class SourceError extends Error {
  /**
   * @param {keyof typeof WORDS} kind
   * @param {URL} url
   * @param {number} [status]
   */
  constructor(kind, url, status) {
    super(status ? `${url} (HTTP ${status})` : String(url));
    this.kind = kind;
  }

  /** @param {string} tag A language's, such as zh-CN. */
  text(tag) {
    return `${WORDS[this.kind][tag.startsWith("zh") ? "zh" : "en"]} ${this.message}`;
  }
}
