// Every file that this tab has shown, each with its cursor and undo history. They outlive the
// editor, which the page makes anew for each document that it opens, and a reload of the playground.

import { historyField, isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";

import { setCosts } from "./costs.js";
import { markLine } from "./marked-line.js";

/** @typedef {{ name: string, text: string }} SourceFile */
/**
 * @typedef {object} Sheet
 * @property {string} name
 * @property {string} text As the page has it. The state's own has lost any carriage returns.
 * @property {EditorState} state
 * @property {import("@codemirror/state").StateEffect<unknown>} [scroll]
 */

const STORAGE_KEY = "ascope-undo";
const STORED_FIELDS = { history: historyField };

export class Sheets {
  /** @type {Map<string, Sheet>} By their document and their name. */
  #all = new Map();
  /** @type {Map<string, Sheet>} */
  #open = new Map();
  /** @type {Record<string, { doc: string }>} As they were before a reload. */
  #stored = {};
  #extensions;

  /** @param {import("@codemirror/state").Extension} extensions */
  constructor(extensions) {
    this.#extensions = extensions;
    if ("embed" in document.documentElement.dataset) return;
    addEventListener("pagehide", () => this.#store());
    try {
      this.#stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
    } catch {
      // Storage is denied, so undo starts afresh.
    }
  }

  /**
   * A file has the history of its name. A renamed one is known by its text, and brings its own.
   * @param {string} owner The id of their document.
   * @param {SourceFile[]} files
   */
  open(owner, files) {
    const keys = files.map(({ name }) => `${owner}/${name}`);
    const closed = [...this.#open].filter(
      ([key]) => key.startsWith(`${owner}/`) && !keys.includes(key),
    );
    const sheets = files.map(({ name, text }, at) => {
      const named = this.#all.get(keys[at]);
      if (named?.text === text) return named;
      const renamed = closed.find(([, sheet]) => sheet.text === text)?.[1];
      if (renamed && !this.#open.has(keys[at])) return { ...renamed, name };
      return { name, text, state: replaced(named?.state ?? this.#first(keys[at], text), text) };
    });
    this.#open = new Map(sheets.map((sheet, at) => [keys[at], sheet]));
    for (const [key, sheet] of this.#open) this.#all.set(key, sheet);
    return sheets;
  }

  /**
   * @param {string} key
   * @param {string} doc
   */
  #first(key, doc) {
    const extensions = this.#extensions;
    return key in this.#stored
      ? EditorState.fromJSON(this.#stored[key], { extensions }, STORED_FIELDS)
      : EditorState.create({ doc, extensions });
  }

  /** If they do not all fit, the open ones may. */
  #store() {
    for (const [earlier, sheets] of /** @type {const} */ ([
      [this.#stored, this.#all],
      [{}, this.#open],
    ])) {
      const own = [...sheets].map(([key, { state }]) => [key, state.toJSON(STORED_FIELDS)]);
      try {
        const text = JSON.stringify({ ...earlier, ...Object.fromEntries(own) });
        return sessionStorage.setItem(STORAGE_KEY, text);
      } catch {
        // Only the undo is lost. The text is in its draft.
      }
    }
  }
}

/**
 * One step to undo, apart from the typing before and after it.
 * @param {EditorState} state
 * @param {string} text
 */
function replaced(state, text) {
  const insert = state.toText(text);
  if (insert.eq(state.doc)) return state;
  return state.update(setDiagnostics(state, []), {
    changes: { from: 0, to: state.doc.length, insert },
    selection: { anchor: 0 },
    effects: [setCosts.of([]), markLine.of(null)],
    annotations: isolateHistory.of("full"),
  }).state;
}
