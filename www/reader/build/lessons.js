// Turns www/lessons into pages. docs/architecture.md describes a lesson's folder.

import { readdirSync } from "node:fs";

import { Marked } from "marked";
import { parse } from "yaml";

import { inLanguage } from "../../build/comments.js";
import { read, source } from "../../build/files.js";
import { casesIn, FORMATS } from "../figures.js";
import { escaped, focusable, rootFrom, WORDS, writePage } from "./page.js";

/** @typedef {import("./page.js").Lang} Lang */
/** @typedef {import("./page.js").Text} Text */
/**
 * @typedef {object} Shown
 * @property {Record<string, string>} fields
 * @property {string[]} [files] In the lesson's folder.
 * @property {string} [example] A folder in www/examples, in place of `files`.
 * @property {Record<string, string>} [changes] Text in the source, and what this case has instead.
 * @property {string} [panes]
 * @property {string} [edit]
 */
/**
 * @typedef {object} Plan
 * @property {string} folder
 * @property {string} name
 * @property {Text} summary
 * @property {Record<string, Shown>} cases The one named `task` is the reader's.
 * @property {Record<string, string>} [comments] The Chinese of each one in its source files.
 * @property {string[]} claims What the text says of the cases.
 * @property {(Text & { when: string })[]} goals
 */
/** @typedef {{ name: string, title: string, cases: Record<string, string>, words: Record<string, string> }} Script */

/** @type {Lang[]} */
const LANGS = ["en", "zh"];
const FIGURE = /\{\{(\w+) ([^}]+)\}\}/g;

/** @returns {Plan[]} */
export function plans() {
  const folders = readdirSync(source("lessons")).sort();
  return folders.map((folder) => ({
    folder,
    name: folder.replace(/^\d+-/, ""),
    ...parse(read(`lessons/${folder}/lesson.yml`), { schema: "failsafe", merge: true }),
  }));
}

/**
 * A case's source, as pairs of a name and a text. It is always Ascend C, so that a timeline or a
 * finding never points into a built-in kernel, which is Rust.
 * @param {Plan} plan
 * @param {string} name
 */
export function sourcesOf({ folder, cases }, name) {
  const { example, files = [], changes = {} } = cases[name];
  const home = example ? `examples/${example}` : `lessons/${folder}`;
  const all = readdirSync(source(home), { recursive: true, encoding: "utf8" }).sort();
  const names = example ? all.filter((it) => /\.(cpp|h)$/.test(it)) : files;
  const sources = names.map((it) => [it, read(`${home}/${it}`)]);
  if (sources.length === 0) throw new Error(`The case ${name} of ${folder} has no source.`);
  for (const [old, instead] of Object.entries(changes)) {
    const found = sources.find(([, text]) => text.includes(old));
    if (!found) throw new Error(`The case ${name} of ${folder} changes "${old}", which it lacks.`);
    found[1] = found[1].replace(old, instead);
  }
  return sources;
}

/**
 * @param {Plan} plan
 * @param {string} name
 * @param {Lang} [lang]
 */
export function fragmentOf(plan, name, lang = "en") {
  const fields = new URLSearchParams({ v: "1", mode: "full", ...plan.cases[name].fields });
  for (const [file, text] of sourcesOf(plan, name)) {
    fields.set(`file.${file}`, inLanguage(text, lang, plan.comments));
  }
  return String(fields);
}

/**
 * @param {Plan} plan
 * @param {Lang} lang
 */
function entry({ folder, name }, lang) {
  const markdown = read(`lessons/${folder}/${lang}.md`);
  return {
    path: `lessons/${lang}/${name}/`,
    title: /^# (.*)/.exec(markdown)?.[1] ?? name,
    mark: ` <span class="solved" data-lesson="${name}" hidden>✓ ${WORDS.done[lang]}</span>`,
    markdown,
  };
}

export function writeLessons() {
  const all = plans();
  for (const lang of LANGS) {
    const other = lang === "en" ? "zh" : "en";
    const contents = all.map((plan) => entry(plan, lang));
    all.forEach((plan, at) => {
      const body = lessonBody(plan, lang) + onward(contents[at + 1], lang);
      writePage({ ...contents[at], lang, body, contents, translation: entry(plan, other).path });
    });
    const cover = {
      title: WORDS.lessons[lang],
      lang,
      contents: [],
      translation: `lessons/${other}/`,
    };
    writePage({
      ...cover,
      path: `lessons/${lang}/`,
      body: coverBody(all, lang, `lessons/${lang}/`),
    });
    if (lang === "en") {
      const body = coverBody(all, lang, "lessons/");
      writePage({ ...cover, path: "lessons/", body, choosesLanguage: true });
    }
  }
}

/**
 * @param {Plan[]} all
 * @param {Lang} lang
 * @param {string} path
 */
function coverBody(all, lang, path) {
  const cards = all.map((plan) => {
    const { path: own, title, mark } = entry(plan, lang);
    const text = `<strong>${escaped(title)}${mark}</strong><span>${escaped(plan.summary[lang])}</span>`;
    return `<li><a href="${rootFrom(path)}${own}">${text}</a></li>`;
  });
  return `<h1>${WORDS.lessons[lang]}</h1><p>${WORDS.introduction[lang]}</p><ol class="cards">${cards.join("")}</ol>`;
}

/**
 * @param {import("./page.js").Entry | undefined} next
 * @param {Lang} lang
 */
function onward(next, lang) {
  if (!next) return "";
  const address = rootFrom(next.path) + next.path;
  return `<a class="onward" href="${address}"><small>${WORDS.next[lang]}</small>${escaped(next.title)}</a>`;
}

/**
 * @param {Plan} plan
 * @param {Lang} lang
 */
function lessonBody(plan, lang) {
  const { title, markdown } = entry(plan, lang);
  const renderer = {
    /** @param {import("marked").Tokens.Code} fence */
    code({ lang: kind, text: name }) {
      if (kind !== "case") return false;
      return name === "task" ? task(plan, lang) : embed(plan, name, lang);
    },
  };
  const html = focusable(new Marked({ renderer }).parse(markdown, { async: false }));
  /** @type {Script} */
  const script = {
    name: plan.name,
    title,
    cases: Object.fromEntries(
      Object.keys(plan.cases).map((it) => [it, fragmentOf(plan, it, lang)]),
    ),
    words: Object.fromEntries(Object.entries(WORDS).map(([key, text]) => [key, text[lang]])),
  };
  const withFigures = html.replace(FIGURE, (_, format, value) => figure(plan, format, value));
  return `${withFigures}<script id="lesson-script" type="application/json">${JSON.stringify(script)}</script>`;
}

/**
 * @param {Plan} plan
 * @param {string} format
 * @param {string} value
 */
function figure({ folder, cases }, format, value) {
  if (!(format in FORMATS) || !casesIn(value).every((name) => name in cases)) {
    throw new Error(`www/lessons/${folder} quotes {{${format} ${value}}}, which means nothing.`);
  }
  return `<span class="figure" aria-busy="true" data-format="${format}" data-value="${value}">…</span>`;
}

/**
 * @param {Plan} plan
 * @param {string} name
 * @param {Lang} lang
 */
function embed(plan, name, lang) {
  const { panes = "verdict,timeline", edit = "none" } = plan.cases[name];
  const link = escaped(fragmentOf(plan, name, lang));
  return `<ascope-case id="case-${name}" lang="${WORDS.tag[lang]}" panes="${panes}" edit="${edit}" case="${link}"></ascope-case>`;
}

/**
 * @param {Plan} plan
 * @param {Lang} lang
 */
function task(plan, lang) {
  const mark = `<span class="goal-mark" role="img" aria-label="${WORDS.unmet[lang]}"></span>`;
  const goals = plan.goals.map(
    (goal) => `<li data-when="${escaped(goal.when)}">${mark}<span>${goal[lang]}</span></li>`,
  );
  const progress = `<ul>${goals.join("")}</ul><p role="status">${WORDS.unsolved[lang]}</p>`;
  const unsaved = `<p class="unsaved" role="alert" hidden>${WORDS.unsaved[lang]}</p>`;
  const dropped = `<p class="dropped" hidden><a target="_blank" href="#task">${WORDS.dropped[lang]}</a></p>`;
  return `<div id="task"><div class="goals">${progress}</div>${embed(plan, "task", lang)}${unsaved}${dropped}</div>`;
}
