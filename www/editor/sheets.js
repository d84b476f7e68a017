// Every file that this page has shown, each with its cursor and undo history. They outlive the
// editor, which the page makes anew for each case that it opens.

import { isolateHistory } from "@codemirror/commands";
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

export class Sheets {
  /** @type {Map<string, Sheet>} */
  #byName = new Map();
  /** @type {Sheet[]} */
  #open = [];
  #extensions;

  /** @param {import("@codemirror/state").Extension} extensions */
  constructor(extensions) {
    this.#extensions = extensions;
  }

  /**
   * A file has the history of its name. A renamed one is known by its text, and brings its own.
   * @param {SourceFile[]} files
   */
  open(files) {
    const closed = this.#open.filter(({ name }) => !files.some((file) => file.name === name));
    this.#open = files.map(({ name, text }) => {
      const named = this.#byName.get(name);
      if (named?.text === text) return named;
      const renamed = closed.find((sheet) => sheet.text === text);
      if (renamed && !(named && this.#open.includes(named))) return { ...renamed, name };
      if (named) return { name, text, state: replaced(named.state, text) };
      return { name, text, state: EditorState.create({ doc: text, extensions: this.#extensions }) };
    });
    for (const sheet of this.#open) this.#byName.set(sheet.name, sheet);
    return this.#open;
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
