// The margin that shows each line's cycles.

import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { gutter, GutterMarker } from "@codemirror/view";

import { element } from "./element.js";

/**
 * @typedef {object} Cost
 * @property {number} line
 * @property {string} busy The cycles, as they are shown.
 * @property {string} summary
 * @property {[colour: string, percent: number][]} bars One for each pipe, by its CSS variable.
 */

class CostMarker extends GutterMarker {
  /** @param {Cost} cost */
  constructor(cost) {
    super();
    this.cost = cost;
  }

  toDOM() {
    const bars = this.cost.bars.map(([colour, percent]) => {
      const bar = element("i", "");
      bar.style.width = `${percent}%`;
      bar.style.background = `var(${colour})`;
      return bar;
    });
    const busy = element("span", "busy", this.cost.busy);
    const margin = element("div", "cost", element("span", "bar", ...bars), busy);
    margin.title = this.cost.summary;
    return margin;
  }
}

/** @type {import("@codemirror/state").StateEffectType<Cost[]>} */
export const setCosts = StateEffect.define();

/** The markers follow their lines through edits, until the next run replaces them. */
const markers = StateField.define({
  create: () => /** @type {RangeSet<CostMarker>} */ (RangeSet.empty),
  update(previous, { effects, changes, newDoc }) {
    const costs = effects.find((effect) => effect.is(setCosts))?.value;
    if (!costs) return previous.map(changes);
    const present = /** @type {Cost[]} */ (costs).filter(({ line }) => line <= newDoc.lines);
    const ranges = present.map((cost) => new CostMarker(cost).range(newDoc.line(cost.line).from));
    return RangeSet.of(ranges, true);
  },
});

/** @param {(line: number) => void} onPick Takes the line as it was numbered in the run. */
export function costMargin(onPick) {
  const margin = gutter({
    class: "cm-costs",
    markers: (view) => view.state.field(markers),
    domEventHandlers: {
      click(view, { from }) {
        view.state.field(markers).between(from, from, (_from, _to, marker) => {
          onPick(marker.cost.line);
          return false;
        });
        return true;
      },
    },
  });
  return [markers, margin];
}
