// One CodeMirror view over several files, each with its own cursor and undo history.

import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

import { apiHelp } from "./api.js";
import { basics } from "./basics.js";
import { costMargin, setCosts } from "./costs.js";
import { markedLine, markLine } from "./marked-line.js";
import { asDiagnostic, positionOf } from "./problems.js";
import { speaking } from "./words.js";

/** @typedef {{ name: string, text: string }} SourceFile */
/**
 * @typedef {object} Sheet
 * @property {string} name
 * @property {string} text As the page has it. The state's own has lost any carriage returns.
 * @property {EditorState} state
 * @property {import("@codemirror/state").StateEffect<unknown>} [scroll]
 */

export class CodeEditor {
  /** @type {Sheet[]} */
  #sheets = [];
  /** @type {Sheet | undefined} */
  #shown;
  #hasUnreportedEdit = false;
  #words = new Compartment();
  /** @type {import("@codemirror/state").Extension} */
  #spoken = [];
  #extensions;
  #onEdit;
  #view;

  /**
   * @param {HTMLElement} parent
   * @param {(name: string, text: string) => void} onEdit
   * @param {(name: string, line: number) => void} onPickLine
   */
  constructor(parent, onEdit, onPickLine) {
    this.#onEdit = onEdit;
    this.#extensions = [
      costMargin((line) => this.#shown && onPickLine(this.#shown.name, line)),
      basics,
      EditorState.readOnly.of(parent.closest("[data-readonly]") !== null),
      apiHelp,
      markedLine,
      this.#words.of([]),
      EditorView.updateListener.of((update) => {
        this.#hasUnreportedEdit ||= update.docChanged;
        this.#reportUnlessComposing();
      }),
      EditorView.domEventObservers({
        compositionend: () => void setTimeout(() => this.#reportUnlessComposing()),
      }),
      // The page opens a dropped file. CodeMirror would paste it into this one as well.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    ];
    this.#view = new EditorView({ parent });
  }

  /**
   * Takes the page's files. One whose text is known keeps its history, even under a new name.
   * @param {SourceFile[]} files
   * @param {string} shown
   */
  open(files, shown) {
    const previous = this.#putAway();
    const gone = this.#sheets.filter(({ name }) => !files.some((file) => file.name === name));
    this.#sheets = files.map(({ name, text }) => {
      const kept = this.#sheets.find((sheet) => sheet.name === name && sheet.text === text);
      const renamed = gone.findIndex((sheet) => sheet.text === text);
      const known = kept ?? (renamed < 0 ? undefined : gone.splice(renamed, 1)[0]);
      if (known) return Object.assign(known, { name });
      return { name, text, state: EditorState.create({ doc: text, extensions: this.#extensions }) };
    });
    this.#shown = this.#sheets.find(({ name }) => name === shown);
    if (this.#shown && this.#shown !== previous) this.#bringOut(this.#shown);
  }

  /** @param {import("./words.js").Words} words */
  speak(words) {
    this.#spoken = speaking(words);
    this.#view.dispatch({ effects: this.#words.reconfigure(this.#spoken) });
  }

  /**
   * @param {SourceFile} file As it was compiled. After an edit its lines mean nothing.
   * @param {import("./problems.js").Problem[]} problems
   */
  showProblems(file, problems) {
    if (!this.#isInView(file)) return;
    const { state } = this.#view;
    const diagnostics = problems.map((problem) => asDiagnostic(state, problem));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  /**
   * @param {SourceFile} file As it was run.
   * @param {import("./costs.js").Cost[]} costs
   */
  showCosts(file, costs) {
    if (this.#isInView(file)) this.#view.dispatch({ effects: setCosts.of(costs) });
  }

  /** @param {import("./problems.js").Place | undefined} place */
  mark(place) {
    const position = place ? positionOf(this.#view.state.doc, place) : null;
    this.#view.dispatch({ effects: markLine.of(position) });
  }

  /**
   * Puts the cursor at a place, and brings that into the view. The page itself stays where it is.
   * @param {import("./problems.js").Place} place
   */
  goTo(place) {
    const view = this.#view;
    const anchor = positionOf(view.state.doc, place);
    const { top, bottom } = view.lineBlockAt(anchor);
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop || bottom > scrollTop + clientHeight) {
      view.scrollDOM.scrollTop = top - clientHeight / 3;
    }
    view.dispatch({ selection: { anchor } });
  }

  /** Takes the keyboard, and brings the cursor into sight. */
  focus() {
    this.#view.focus();
    this.#view.dispatch({ effects: EditorView.scrollIntoView(this.#view.state.selection.main) });
  }

  destroy() {
    this.#view.destroy();
    this.#shown = undefined;
  }

  /** @param {SourceFile} file */
  #isInView({ name, text }) {
    return !this.#hasUnreportedEdit && this.#shown?.name === name && this.#shown.text === text;
  }

  #putAway() {
    if (this.#shown) {
      this.#shown.state = this.#view.state;
      this.#shown.scroll = this.#view.scrollSnapshot();
    }
    return this.#shown;
  }

  /** @param {Sheet} sheet */
  #bringOut({ state, scroll = EditorView.scrollIntoView(0) }) {
    this.#hasUnreportedEdit = false;
    this.#view.setState(state);
    this.#view.dispatch({ effects: [this.#words.reconfigure(this.#spoken), scroll] });
  }

  /** The letters that an input method has yet to turn into characters are not compiled. */
  #reportUnlessComposing() {
    if (!this.#shown || !this.#hasUnreportedEdit || this.#view.composing) return;
    this.#hasUnreportedEdit = false;
    this.#shown.text = this.#view.state.doc.toString();
    this.#onEdit(this.#shown.name, this.#shown.text);
  }
}
