// The line that the user is following in the timeline.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const MARKED = Decoration.line({ class: "cm-marked" });

/** @type {import("@codemirror/state").StateEffectType<number | null>} A position in the line. */
export const markLine = StateEffect.define();

export const markedLine = StateField.define({
  create: () => Decoration.none,
  update(previous, { effects, changes, newDoc }) {
    const effect = effects.find((effect) => effect.is(markLine));
    if (!effect) return previous.map(changes);
    if (effect.value === null) return Decoration.none;
    return Decoration.set(MARKED.range(newDoc.lineAt(effect.value).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});
