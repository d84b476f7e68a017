// Wraps long lines, and indents the rest of each below its first word.

import { countColumn } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const FURTHER_COLUMNS = 4;

/** @param {EditorView} view */
function hangingIndents({ state, viewport }) {
  const { doc, tabSize } = state;
  const indents = [];
  const last = doc.lineAt(viewport.to).number;
  for (let number = doc.lineAt(viewport.from).number; number <= last; number++) {
    const { from, text } = doc.line(number);
    const columns = countColumn(text, tabSize, text.length - text.trimStart().length);
    const attributes = { style: `--hang: ${columns + FURTHER_COLUMNS}ch` };
    indents.push(Decoration.line({ attributes }).range(from));
  }
  return Decoration.set(indents);
}

export const wrapping = [EditorView.lineWrapping, EditorView.decorations.of(hangingIndents)];
