// Diagnostics, and the places that they point at.

/**
 * @typedef {object} Place
 * @property {number} line From 1.
 * @property {number} [column] In characters, from 1.
 */
/** @typedef {Place & { severity: "error" | "warning" | "info", message: string }} Problem */

/**
 * Where a place is in the text. Without a column it is the line's first word.
 * @param {import("@codemirror/state").Text} doc
 * @param {Place} place
 */
export function positionOf(doc, { line, column }) {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  if (column === undefined) return from + text.length - text.trimStart().length;
  // The compiler counts characters, and JavaScript counts some of them twice.
  return (
    from +
    Array.from(text)
      .slice(0, column - 1)
      .join("").length
  );
}

/**
 * A problem with a column underlines the word there, and one without underlines its line.
 * @param {import("@codemirror/state").EditorState} state
 * @param {Problem} problem
 * @returns {import("@codemirror/lint").Diagnostic}
 */
export function asDiagnostic(state, problem) {
  const from = positionOf(state.doc, problem);
  const rest = state.sliceDoc(from, state.doc.lineAt(from).to);
  const underlined = problem.column === undefined ? rest : /^(\w+|.|)/u.exec(rest)?.[0];
  const { severity, message } = problem;
  return { from, to: from + (underlined?.length ?? 0), severity, message };
}
