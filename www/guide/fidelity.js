// The timing model's errors, which `./x fidelity` wrote to fidelity.json, as HTML in each language.

import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";

import { parse } from "yaml";

import { plot } from "./fidelity-plot.js";

/** @typedef {"en" | "zh"} Lang */
/** @typedef {Record<Lang, string>} Text */
/** @typedef {Record<string, string>} Words */
/**
 * @typedef {object} Row
 * @property {Text} group
 * @property {Text} title
 * @property {string} source
 * @property {string} standing
 * @property {boolean} is_fitted
 * @property {string | null} kernel
 * @property {Record<string, string>} fields
 * @property {{ measured: number, predicted: number }} total
 */

/** @type {Record<string, string>} */
const DEVICES = { a2: "Atlas A2", "200i": "Atlas 200I A2" };
/** The error in percent at either end of a bar's room. */
const BAR_RANGE = 25;

/** @param {string} path */
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** @param {Row} row */
const error = ({ total }) => (total.predicted / total.measured - 1) * 100;

/** @param {Row} row */
const signed = (row) => `${error(row) < 0 ? "−" : "+"}${Math.abs(error(row)).toFixed(1)}%`;

/** @param {number} us */
const figure = (us) => us.toLocaleString("en", { maximumSignificantDigits: 4 });

/** @param {Row} row */
const series = (row) =>
  row.standing === "library" ? 2 : Object.keys(DEVICES).indexOf(row.fields.device);

/** @param {Row} row */
function link({ kernel, fields }) {
  const query = new URLSearchParams({ v: "1" });
  if (kernel) {
    const files = `${kernel}\0${read(`../../crates/fidelity/workloads/${kernel}`)}\0`;
    query.set("source", deflateRawSync(files).toString("base64url"));
  }
  return `#${query}&${new URLSearchParams({ ...fields, mode: "timing" })}`.replaceAll("&", "&amp;");
}

/**
 * @param {string} name
 * @param {Row[]} rows Of one series.
 * @param {Words} words
 */
function headline(name, rows, words) {
  const errors = rows.map((row) => Math.abs(error(row))).sort((a, b) => a - b);
  const median = (errors[(errors.length - 1) >> 1] + errors[errors.length >> 1]) / 2;
  return `<div style="--series: var(--series-${series(rows[0])})"><dt>${name} × ${rows.length}</dt>
    <dd>${words.median} <strong>${median.toFixed(1)}%</strong></dd>
    <dd>${words.largest} <strong>${Math.max(...errors).toFixed(1)}%</strong></dd></div>`;
}

/**
 * @param {Row} row
 * @param {Lang} lang
 */
function line(row, lang) {
  const length = Math.min(Math.abs(error(row)) / BAR_RANGE, 1) * 50;
  const place = `left: ${(error(row) < 0 ? 50 - length : 50).toFixed(1)}%; width: ${length.toFixed(1)}%`;
  const name = `<a href="${link(row)}" target="_blank">${row.title[lang]}</a>`;
  return `<tr><th scope="row">${name}${row.is_fitted ? " *" : ""}</th>
    <td>${figure(row.total.measured)}</td><td>${figure(row.total.predicted)}</td>
    <td>${signed(row)}<span class="error-bar"><i style="${place}"></i></span></td></tr>`;
}

/**
 * @param {Row[]} rows Of one group.
 * @param {Lang} lang
 * @param {Words} words
 */
function section(rows, lang, words) {
  const [{ group, source, fields }] = rows;
  const credit = `<a href="${source}" target="_blank" rel="noreferrer">${words.source}</a>`;
  return `<tbody style="--series: var(--series-${series(rows[0])})">
    <tr><th scope="rowgroup" colspan="4">${group[lang]}
      <small>${DEVICES[fields.device]} · ${credit}</small></th></tr>
    ${rows.map((row) => line(row, lang)).join("")}</tbody>`;
}

/** @param {Lang} lang */
function page(lang) {
  /** @type {[string, Text][]} */
  const texts = Object.entries(parse(read("fidelity.yml")));
  const words = Object.fromEntries(texts.map(([key, text]) => [key, text[lang]]));
  /** @type {Row[]} */
  const all = JSON.parse(read("fidelity.json"));
  const rows = all.filter(({ standing }) => standing !== "order");
  const headlines = [...Object.values(DEVICES), words.library].map((name, number) => {
    const members = rows.filter((row) => series(row) === number);
    return headline(name, members, words);
  });
  const points = rows.map((row) => ({
    ...row.total,
    series: series(row),
    label: `${row.group[lang]}: ${row.title[lang]} (${signed(row)})`,
  }));
  const sections = [...new Set(rows.map(({ group }) => group.en))].map((name) => {
    const members = rows.filter(({ group }) => group.en === name);
    return section(members, lang, words);
  });
  const columns = [words.workload, words.measured, words.predicted, words.error];
  return `<div class="fidelity-summary">${plot(points, words)}
    <div><p><strong>${words.field}</strong></p>
    <p>${words.lead}</p><dl>${headlines.join("")}</dl><p class="lead">${words.caveat}</p></div></div>
    <table><thead><tr>${columns.map((name) => `<th scope="col">${name}</th>`).join("")}</tr></thead>
    ${sections.join("")}</table>`;
}

export function fidelity() {
  return { en: page("en"), zh: page("zh") };
}
