// The editor's words, which the page hands over in the reader's language.

import { EditorState, Facet } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";

/**
 * @typedef {object} Words
 * @property {"en" | "zh"} lang
 * @property {string} label The editor's name, for a screen reader.
 * @property {string} placeholder
 * @property {[english: string, own: string][]} phrases In place of CodeMirror's own.
 */

/** @type {Facet<Words["lang"], Words["lang"]>} */
export const language = Facet.define({ combine: (values) => values[0] ?? "en" });

/** @param {Words} words */
export function speaking(words) {
  return [
    language.of(words.lang),
    EditorView.contentAttributes.of({ "aria-label": words.label }),
    EditorState.phrases.of(Object.fromEntries(words.phrases)),
    placeholder(words.placeholder),
  ];
}
