// The frame around a lesson or a page of the manual.

import { parse } from "yaml";

import { read, write } from "../../build/files.js";

/** @typedef {"en" | "zh"} Lang */
/** @typedef {Record<Lang, string>} Text */
/** @typedef {{ path: string, title: string, mark?: string }} Entry The path is a folder, from the site's root. The mark is HTML. */

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; frame-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'";
const THEME_ICON = "M8 2a6 6 0 100 12A6 6 0 008 2M8 2v12M8 5l4.5-1M8 8l5.7-1.3M8 11l5.8-1.3";

/** @type {Record<string, Text>} */
export const WORDS = parse(read("reader/words.yml"));

/** @param {string} text */
export const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {string} path A folder, from the site's root. */
export const rootFrom = (path) => path.replace(/[^/]+/g, "..");

/**
 * @typedef {object} Page
 * @property {Lang} lang
 * @property {string} body As HTML.
 * @property {Entry[]} contents The pages beside it.
 * @property {string} [translation] The path of the same page in the other language.
 * @property {boolean} [choosesLanguage] It leads on to the folder of the browser's language.
 */

/** @param {Entry & Page} page */
export function writePage(page) {
  const { path, title, lang, body } = page;
  const root = rootFrom(path);
  const html = `<!doctype html>
<html lang="${WORDS.tag[lang]}" data-site="${root}" data-chooses="${page.choosesLanguage ? "language" : ""}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<title>${escaped(title)} · ascope</title>
<link rel="icon" href="${root}icon.svg">
<link rel="stylesheet" href="${root}reader-VERSION/reader.css">
<script src="${root}reader-VERSION/reader.js"></script>
<script defer src="${root}embed.js"></script>
</head>
<body>
${header(page)}
<div class="book">
<main>${body}</main>
${contents(page)}
</div>
</body>
</html>
`;
  write(`${path}index.html`, html);
}

/** @param {Entry & Page} page */
function header({ path, lang, translation }) {
  const root = rootFrom(path);
  const other = lang === "en" ? "zh" : "en";
  const language = `<a id="switch-lang" lang="${WORDS.tag[other]}" href="${root}${translation}">${WORDS.language[other]}</a>`;
  return `<header>
<a class="brand" href="${root}" aria-label="ascope"><img src="${root}icon.svg" alt="" width="22" height="22"><span>ascope</span></a>
<a href="${root}">${WORDS.playground[lang]}</a>
<a href="${root}lessons/${translation ? `${lang}/` : ""}">${WORDS.lessons[lang]}</a>
<a href="${root}manual/">${WORDS.manual[lang]}</a>
<div>${translation ? language : ""}<button id="switch-theme" aria-label="${WORDS.theme[lang]}"><svg viewBox="0 0 16 16" aria-hidden="true"><path d="${THEME_ICON}"/></svg></button></div>
</header>`;
}

/** @param {Entry & Page} page */
function contents({ path, lang, contents }) {
  const links = contents.map((entry) => {
    const current = entry.path === path ? ' aria-current="page"' : "";
    return `<li><a href="${rootFrom(path)}${entry.path}"${current}>${escaped(entry.title)}${entry.mark ?? ""}</a></li>`;
  });
  return `<nav aria-label="${WORDS.contents[lang]}"><ul>${links.join("")}</ul></nav>`;
}

/**
 * What scrolls sideways has to be reachable by the keyboard.
 * @param {string} html
 */
export const focusable = (html) => html.replace(/<(pre|table)>/g, '<$1 tabindex="0">');
