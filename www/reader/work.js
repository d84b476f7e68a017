// Keeps the reader's version of a lesson's task, as the fragment of a link. It is empty while the
// task is the author's.
//
// Local storage has the latest version from any tab, as `{"version": 1, "link": …, "solved": …}`.
// Each tab also has its own, which is what a reload shows. Code is only ever replaced by an edit of
// that same code. Any other first becomes a draft.

import { keepAsDraft } from "./drafts.js";
import { recall, recallJson, remember } from "./storage.js";

/** @param {string} lesson */
const keyOf = (lesson) => `ascope-lesson-${lesson}`;

/** @param {string} lesson */
export const isSolved = (lesson) => recallJson(keyOf(lesson))?.solved === true;

export class Work {
  /** What this tab shows. */
  link = "";
  /** The stored version that `link` is an edit of. */
  #base = "";
  /** Spares a search of the drafts at each keystroke in another tab. */
  #secured = "";
  #key;
  #title;

  /**
   * @param {string} lesson
   * @param {string} title For its drafts.
   */
  constructor(lesson, title) {
    this.#key = keyOf(lesson);
    this.#title = title;
  }

  /** Takes up where this tab left off, or else where any did. */
  resume() {
    const addressed = location.hash.startsWith("#v=") ? location.hash.slice(1) : null;
    this.link = addressed ?? (recall(this.#key, "sessionStorage") || this.#stored());
    this.#base = this.link;
  }

  /**
   * @param {string} link
   * @returns {Promise<boolean>} Whether it will outlast the tab.
   */
  async edit(link) {
    this.#show(link);
    // Another tab may write again while the draft is being made.
    for (let other; (other = this.#stored()) && other !== this.#base && other !== this.link;) {
      if (!(await keepAsDraft(other, this.#title))) return false;
      this.#base = other;
    }
    if (link !== this.link) return true;
    if (!this.#store(false)) return false;
    this.#base = link;
    return true;
  }

  /** Goes back to the author's version. If no draft can be made of the reader's, it stays stored. */
  async reset() {
    const dropped = this.link;
    this.#show("");
    this.#base = "";
    const isKept = await keepAsDraft(dropped, this.#title);
    if (isKept && this.#stored() === dropped) remember(this.#key, null);
    return isKept;
  }

  /** If this tab's version is not the stored one, makes a draft of it. False if that fails. */
  async secure() {
    const { link } = this;
    if (link === this.#stored() || link === this.#secured) return true;
    if (!(await keepAsDraft(link, this.#title))) return false;
    this.#secured = link;
    return true;
  }

  /** @param {boolean} solved What the check of this tab's version found. */
  mark(solved) {
    if (this.link && this.link === this.#stored()) this.#store(solved);
  }

  /** @returns {string} */
  #stored() {
    return String(recallJson(this.#key)?.link ?? "");
  }

  /** @param {boolean} solved */
  #store(solved) {
    return remember(this.#key, JSON.stringify({ version: 1, link: this.link, solved }));
  }

  /** @param {string} link */
  #show(link) {
    this.link = link;
    const isHeld = remember(this.#key, link || null, "sessionStorage");
    const hash = isHeld || !link ? "" : `#${link}`;
    if (hash === location.hash) return;
    try {
      history.replaceState(null, "", location.pathname + location.search + hash);
    } catch {
      // Safari limits how often an address may change. The next edit tries again.
    }
  }
}
