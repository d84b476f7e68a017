// What any editor of C++ does: colours, keys, undo, brackets and search.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, nextDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import {
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";

import { completion } from "./completion.js";
import { ascendC, colours } from "./syntax.js";
import { wrapping } from "./wrapping.js";

const KEYS = keymap.of([
  // The page runs the case on this key, which must not add a line as well.
  { key: "Mod-Enter", run: () => true },
  { key: "Ctrl-Enter", run: () => true },
  { key: "F8", run: nextDiagnostic },
  indentWithTab,
  ...closeBracketsKeymap,
  ...defaultKeymap,
  ...searchKeymap,
  ...historyKeymap,
]);

export const basics = [
  ascendC,
  colours,
  wrapping,
  indentUnit.of("    "),
  indentOnInput(),
  history({ minDepth: 1000 }),
  bracketMatching(),
  closeBrackets(),
  completion,
  search({ top: true }),
  highlightSelectionMatches(),
  highlightSpecialChars(),
  lineNumbers(),
  highlightActiveLineGutter(),
  lintGutter(),
  KEYS,
];
