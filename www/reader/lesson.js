// Runs a lesson's cases, and fills in its numbers from them.

import { casesIn, FORMATS, valueOf } from "./figures.js";

/** @typedef {import("../embed/types.js").Report} Report */
/** @typedef {import("./build/lessons.js").Script} Script */

export class Lesson {
  /** @type {Map<string, Promise<Report>>} */
  #reports = new Map();
  #script;

  /** @param {Script} script */
  constructor(script) {
    this.#script = script;
  }

  /**
   * Each case runs once, as its author wrote it.
   * @param {string[]} texts
   */
  async reportsFor(texts) {
    const names = texts.flatMap(casesIn).filter((name) => name in this.#script.cases);
    const run = async (/** @type {string} */ name) => {
      if (!this.#reports.has(name)) this.#reports.set(name, ascope.run(this.#script.cases[name]));
      return [name, await this.#reports.get(name)];
    };
    return Object.fromEntries(await Promise.all(names.map(run)));
  }

  /** @param {HTMLElement} figure */
  async fill(figure) {
    const { value = "", format = "" } = figure.dataset;
    try {
      figure.textContent = FORMATS[format](valueOf(value, await this.reportsFor([value])));
    } catch {
      figure.textContent = "?";
      figure.title = this.#script.words.failed;
    }
    figure.removeAttribute("aria-busy");
  }
}
