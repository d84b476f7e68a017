// A lesson's task: it keeps the reader's work, and says which goals the work on screen meets.

import { isMet } from "./figures.js";
import { Work } from "./work.js";

/** Lets the next keystroke arrive before an edit is checked. */
const TYPING_PAUSE_MS = 500;

export class Task {
  /** Ends the check that is under way. */
  #control = new AbortController();
  #element;
  #goals;
  #lesson;
  #onProgress;
  #words;
  #work;

  /**
   * @param {HTMLElement} element
   * @param {import("./lesson.js").Lesson} lesson
   * @param {import("./build/lessons.js").Script} script
   * @param {() => void} onProgress Called when the stored progress may have changed.
   */
  constructor(element, lesson, { name, title, words }, onProgress) {
    this.#element = element;
    this.#goals = [...element.querySelectorAll("li")].filter((goal) => goal.dataset.when);
    this.#lesson = lesson;
    this.#onProgress = onProgress;
    this.#words = words;
    this.#work = new Work(name, title);
  }

  watch() {
    this.#resume();
    // Back can revive this page as it was before the reader went on in the other language.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#resume());
    addEventListener("storage", () => this.#report(this.#work.secure()));
    this.#element.addEventListener("ascope-edit", ({ detail }) => {
      this.#keep(detail.isEdited ? detail.link.slice(detail.link.indexOf("#") + 1) : "");
      this.#control.abort();
      const { signal } = (this.#control = new AbortController());
      this.#showGoals(undefined);
      setTimeout(() => signal.aborted || this.#check(detail.link, signal), TYPING_PAUSE_MS);
    });
  }

  #resume() {
    const shown = this.#work.link;
    this.#work.resume();
    const embed = this.#element.querySelector("ascope-case");
    if (!embed || this.#work.link === shown) return;
    embed.link = playgroundLink(this.#work.link || (embed.getAttribute("case") ?? ""));
    void this.#report(this.#work.secure());
  }

  /** @param {string} link */
  #keep(link) {
    const previous = this.#work.link;
    if (link === previous) return;
    void this.#report(link ? this.#work.edit(link) : this.#work.reset());
    if (link) return;
    const dropped = this.#element.querySelector(".dropped");
    dropped?.removeAttribute("hidden");
    dropped?.querySelector("a")?.setAttribute("href", playgroundLink(previous));
  }

  /** @param {Promise<boolean>} isSaved */
  async #report(isSaved) {
    this.#element.querySelector(".unsaved")?.toggleAttribute("hidden", await isSaved);
    this.#onProgress();
  }

  /**
   * @param {string} link
   * @param {AbortSignal} signal
   */
  async #check(link, signal) {
    const conditions = this.#goals.map((goal) => goal.dataset.when ?? "");
    const others = await this.#lesson.reportsFor(conditions).catch(() => ({}));
    // A case that is refused meets no goal. Its embed says why.
    const yours = await ascope.run(link, { signal }).catch(() => undefined);
    if (signal.aborted) return;
    const met = conditions.map((condition) => isMet(condition, { ...others, yours }));
    this.#showGoals(met);
    this.#work.mark(met.every(Boolean));
    this.#onProgress();
  }

  /** @param {boolean[] | undefined} met For each goal. Nothing is met while it is being checked. */
  #showGoals(met) {
    const words = this.#words;
    this.#goals.forEach((goal, at) => {
      goal.dataset.met = String(Boolean(met?.[at]));
      const label = met?.[at] ? words.met : words.unmet;
      goal.querySelector(".goal-mark")?.setAttribute("aria-label", label);
    });
    const isSolved = Boolean(met?.every(Boolean));
    const verdict = isSolved ? words.solved : words.unsolved;
    this.#element.dataset.solved = String(isSolved);
    this.#element.querySelector("[role=status]")?.replaceChildren(met ? verdict : words.checking);
    this.#element.ariaBusy = String(!met);
  }
}

/** @param {string} fragment */
function playgroundLink(fragment) {
  return String(new URL(`${document.documentElement.dataset.site}#${fragment}`, location.href));
}
