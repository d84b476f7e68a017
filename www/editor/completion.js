// The keys of the list of completions. It opens unasked, so Enter takes from it only what the
// writer has moved to, and is otherwise a new line. Tab takes the best match at once.

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  completionKeymap,
} from "@codemirror/autocomplete";
import { Prec, StateEffect, StateField } from "@codemirror/state";
import { keymap } from "@codemirror/view";

const choose = StateEffect.define();

/** Whether the list was called for, or moved in, since the text or the cursor last changed. */
const isChosen = StateField.define({
  create: () => false,
  update: (was, { effects, docChanged, selection }) =>
    effects.some((effect) => effect.is(choose)) || (was && !docChanged && !selection),
});

/**
 * @param {import("@codemirror/view").KeyBinding} binding One of CodeMirror's for the list.
 * @returns {import("@codemirror/view").KeyBinding}
 */
function deliberate(binding) {
  if (binding.run === closeCompletion) return binding;
  if (binding.run === acceptCompletion) {
    return { ...binding, run: (view) => view.state.field(isChosen) && acceptCompletion(view) };
  }
  return {
    ...binding,
    run(view) {
      if (!binding.run?.(view)) return false;
      view.dispatch({ effects: choose.of(null) });
      return true;
    },
  };
}

export const completion = [
  isChosen,
  autocompletion({
    icons: false,
    defaultKeymap: false,
    tooltipClass: (state) => (state.field(isChosen) ? "cm-chosen" : ""),
  }),
  Prec.highest(
    keymap.of([...completionKeymap.map(deliberate), { key: "Tab", run: acceptCompletion }]),
  ),
];
