// One CodeMirror view over several files, each with its own cursor and undo history.

import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

import { apiHelp } from "./api.js";
import { basics } from "./basics.js";
import { costMargin, setCosts } from "./costs.js";
import { markedLine, markLine } from "./marked-line.js";
import { asDiagnostic, positionOf } from "./problems.js";
import { Sheets } from "./sheets.js";
import { speaking } from "./words.js";

/** @typedef {import("./sheets.js").SourceFile} SourceFile */
/** @typedef {import("./sheets.js").Sheet} Sheet */

/** What ties a sheet to the editor that shows it now. */
const binding = new Compartment();
const sheets = new Sheets([
  binding.of([]),
  basics,
  apiHelp,
  markedLine,
  EditorView.contentAttributes.of({ tabindex: "0" }),
  // The page opens a dropped file. CodeMirror would paste it into this one as well.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
]);

export class CodeEditor {
  /** @type {Sheet | undefined} */
  #shown;
  #hasUnreportedEdit = false;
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
      EditorState.readOnly.of(parent.closest("[data-readonly]") !== null),
      EditorView.updateListener.of((update) => {
        if (this.#shown) this.#shown.state = update.state;
        this.#hasUnreportedEdit ||= update.docChanged;
        this.#reportUnlessComposing();
      }),
      EditorView.domEventObservers({
        compositionend: () => void setTimeout(() => this.#reportUnlessComposing()),
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  /**
   * Takes the page's files. Where that changes a file's text, the change can be undone.
   * @param {string} owner The id of their document.
   * @param {SourceFile[]} files
   * @param {string} shown
   */
  open(owner, files, shown) {
    const previous = this.#shown;
    if (previous) previous.scroll = this.#view.scrollSnapshot();
    this.#shown = sheets.open(owner, files).find(({ name }) => name === shown);
    if (this.#shown && this.#shown !== previous) this.#bringOut(this.#shown);
  }

  /** @param {import("./words.js").Words} words */
  speak(words) {
    this.#spoken = speaking(words);
    this.#view.dispatch({ effects: this.#own() });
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
    // The view may have left the page already, and so have lost its place.
    if (this.#shown)
      this.#shown.scroll = EditorView.scrollIntoView(this.#view.state.selection.main);
    this.#view.destroy();
    this.#shown = undefined;
  }

  /** @param {SourceFile} file */
  #isInView({ name, text }) {
    return !this.#hasUnreportedEdit && this.#shown?.name === name && this.#shown.text === text;
  }

  #own() {
    return binding.reconfigure([this.#extensions, this.#spoken]);
  }

  /** @param {Sheet} sheet */
  #bringOut({ state, text, scroll = EditorView.scrollIntoView(0) }) {
    // The sheet may have been put away in the middle of a composition.
    this.#hasUnreportedEdit = !state.doc.eq(state.toText(text));
    this.#view.setState(state.update({ effects: this.#own() }).state);
    this.#view.dispatch({ effects: scroll });
  }

  /** The letters that an input method has yet to turn into characters are not compiled. */
  #reportUnlessComposing() {
    if (!this.#shown || !this.#hasUnreportedEdit || this.#view.composing) return;
    this.#hasUnreportedEdit = false;
    this.#shown.text = this.#view.state.doc.toString();
    this.#onEdit(this.#shown.name, this.#shown.text);
  }
}
