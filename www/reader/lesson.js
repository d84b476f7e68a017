// Fills in a lesson's numbers from runs of its cases, and checks the reader's work on its task.

import { casesIn, FORMATS, holds, valueOf } from "./figures.js";

/** @typedef {import("../embed/types.js").Report} Report */
/** @typedef {import("./build/lessons.js").Script} Script */

/** Lets the next keystroke arrive before an edit is checked. */
const TYPING_PAUSE_MS = 500;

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
  async #reportsFor(texts) {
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
      figure.textContent = FORMATS[format](valueOf(value, await this.#reportsFor([value])));
    } catch {
      figure.textContent = "?";
      figure.title = this.#script.words.failed;
    }
    figure.removeAttribute("aria-busy");
  }

  /** @param {HTMLElement} task */
  watch(task) {
    let control = new AbortController();
    task.addEventListener("ascope-change", ({ detail }) => {
      control.abort();
      const { signal } = (control = new AbortController());
      task.ariaBusy = "true";
      setTimeout(() => signal.aborted || this.#check(task, detail.link, signal), TYPING_PAUSE_MS);
    });
  }

  /**
   * @param {HTMLElement} task
   * @param {string} link
   * @param {AbortSignal} signal
   */
  async #check(task, link, signal) {
    const goals = [...task.querySelectorAll("li")].filter((goal) => goal.dataset.when);
    const conditions = goals.map((goal) => goal.dataset.when ?? "");
    // A case that does not run to its end meets no goal. Its embed says why.
    const yours = await ascope.run(link, { signal }).catch(() => undefined);
    const reports = { ...(await this.#reportsFor(conditions).catch(() => ({}))), yours };
    if (signal.aborted) return;
    const met = conditions.map((condition) => Boolean(yours?.cycles) && holds(condition, reports));
    const { words } = this.#script;
    goals.forEach((goal, at) => {
      goal.dataset.met = String(met[at]);
      goal
        .querySelector(".goal-mark")
        ?.setAttribute("aria-label", met[at] ? words.met : words.unmet);
    });
    const isSolved = met.every(Boolean);
    task.dataset.solved = String(isSolved);
    task.querySelector("[role=status]")?.replaceChildren(isSolved ? words.solved : words.unsolved);
    task.ariaBusy = "false";
  }
}
