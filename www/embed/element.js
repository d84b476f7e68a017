// <ascope-case>: a frame that loads when it is scrolled to, and is as high as what it shows.

import { fieldsOf, fragmentOf } from "./links.js";
import { SITE } from "./site.js";
import { SourceError, sourceOf } from "./sources.js";

const OPTIONS = ["panes", "edit", "theme", "lang"];
const FIRST_HEIGHT = 320;
/** How far ahead of the reader a case loads. */
const LOOK_AHEAD = "300px";
/** The frame reads the reader's edits from its name, which no server is sent. */
const EDITS_PREFIX = "ascope-edits:";

export class AscopeCase extends HTMLElement {
  static observedAttributes = ["case", "src", ...OPTIONS];

  /** @type {string | undefined} */
  #link;
  /** Whether that link has the reader's edits, which the next frame has to start from. */
  #isEdited = false;
  #root = this.attachShadow({ mode: "open" });
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  /** Counts the loads, of which only the last is shown. */
  #loads = 0;
  #watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      this.#watcher.disconnect();
      void this.#load();
    },
    { rootMargin: LOOK_AHEAD },
  );

  get link() {
    return this.#link;
  }

  /** Shows a case as the reader's edits of the author's. */
  set link(link) {
    [this.#link, this.#isEdited] = [link, link !== undefined];
    // What the old frame still has to say is about the old case.
    this.#frame = undefined;
    if (this.isConnected) this.#watcher.observe(this);
  }

  connectedCallback() {
    // A style element would need the host's Content-Security-Policy to allow it.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`
      :host { display: block; margin-block: 1em }
      :host([hidden]) { display: none }
      div { min-height: ${FIRST_HEIGHT}px }
      iframe { display: block; width: 100%; border: 0; border-radius: 8px }`);
    this.#root.adoptedStyleSheets = [sheet];
    this.#showContents();
    addEventListener("message", this.#hear);
    this.#watcher.observe(this);
  }

  disconnectedCallback() {
    removeEventListener("message", this.#hear);
    this.#watcher.disconnect();
    this.#loads++;
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (!OPTIONS.includes(name)) this.link = undefined;
    else if (this.isConnected) this.#watcher.observe(this);
  }

  /**
   * What the author wrote inside the element stands in for the frame.
   * @param {Node[]} notices
   */
  #showContents(...notices) {
    const room = document.createElement("div");
    room.append(...notices, document.createElement("slot"));
    this.#frame = undefined;
    this.#root.replaceChildren(room);
  }

  async #load() {
    const load = ++this.#loads;
    try {
      const address = await this.#address();
      if (load === this.#loads) this.#showFrame(address);
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      const notice = document.createElement("p");
      notice.role = "alert";
      notice.textContent = error.text(this.lang || navigator.language);
      if (load === this.#loads) this.#showContents(notice);
    }
  }

  async #address() {
    const { files, settings } = await sourceOf(this);
    const fields = fieldsOf(this.getAttribute("case") ?? "");
    for (const { name, text } of files) fields.set(`file.${name}`, text);
    const options = new URLSearchParams();
    for (const [name, value] of settings)
      (OPTIONS.includes(name) ? options : fields).set(name, value);
    for (const name of OPTIONS.filter((name) => this.hasAttribute(name))) {
      options.set(name, this.getAttribute(name) ?? "");
    }
    return `${SITE}?embed&${options}#${await fragmentOf(fields)}`;
  }

  /**
   * A new frame each time, as a new address for the old one would be a step in the host's history.
   * @param {string} address
   */
  #showFrame(address) {
    const frame = document.createElement("iframe");
    frame.title = this.ariaLabel ?? "ascope";
    frame.height = this.#frame?.height ?? String(Math.max(this.offsetHeight, FIRST_HEIGHT));
    if (this.#isEdited) frame.name = `${EDITS_PREFIX}${this.#link}`;
    frame.src = address;
    this.#frame = frame;
    this.#root.replaceChildren(frame);
  }

  /** @param {MessageEvent} event */
  #hear = (event) => {
    if (!this.#frame || !fit(this.#frame, event) || event.data.ascope !== "edit") return;
    const [link, isEdited] = [String(event.data.link), Boolean(event.data.isEdited)];
    [this.#link, this.#isEdited] = [link, isEdited];
    const bubbles = true;
    this.dispatchEvent(new CustomEvent("ascope-edit", { detail: { link, isEdited }, bubbles }));
    if (event.data.isValid) {
      this.dispatchEvent(new CustomEvent("ascope-change", { detail: { link }, bubbles }));
    }
  };
}

/**
 * Gives the frame the height that it asks for, if the message is about that.
 * @param {HTMLIFrameElement} frame
 * @param {MessageEvent} event
 * @returns {boolean} Whether the message is ascope's, from this frame.
 */
export function fit(frame, { source, origin, data }) {
  const isOwn = source === frame.contentWindow && origin === SITE.origin && Boolean(data?.ascope);
  if (isOwn && data.ascope === "height") resize(frame, Number(data.height));
  return isOwn;
}

/**
 * A frame that the reader has scrolled past grows upwards, or it would push away what they are
 * about to click. A browser's scroll anchoring does that only once the frame is wholly out of view.
 * @param {HTMLIFrameElement} frame
 * @param {number} height
 */
function resize(frame, height) {
  const { top, bottom } = frame.getBoundingClientRect();
  frame.height = String(height);
  const isInUse = Reflect.get(frame.getRootNode(), "activeElement") === frame;
  if (isInUse || top + bottom >= 0) return;
  const shift = frame.getBoundingClientRect().bottom - bottom;
  if (Math.abs(shift) >= 1) scrollBy({ top: shift, behavior: "instant" });
}
