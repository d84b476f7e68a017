// What any editor of C++ does: colours, keys, undo, brackets and search.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, nextDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import {
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** The classes take their colours from the page's theme. */
const COLOURS = HighlightStyle.define([
  { tag: tags.comment, class: "comment" },
  {
    tag: [tags.keyword, tags.processingInstruction, tags.standard(tags.typeName)],
    class: "keyword",
  },
  { tag: tags.literal, class: "literal" },
  { tag: [tags.typeName, tags.namespace], class: "type" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "call" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "call" },
]);

const KEYS = keymap.of([
  // The page runs the case on this key, which must not add a line as well.
  { key: "Mod-Enter", run: () => true },
  { key: "Ctrl-Enter", run: () => true },
  { key: "Tab", run: acceptCompletion },
  { key: "F8", run: nextDiagnostic },
  indentWithTab,
  ...closeBracketsKeymap,
  ...defaultKeymap,
  ...searchKeymap,
  ...historyKeymap,
]);

export const basics = [
  cpp(),
  syntaxHighlighting(COLOURS),
  indentUnit.of("    "),
  indentOnInput(),
  history(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ icons: false }),
  search({ top: true }),
  highlightSelectionMatches(),
  highlightSpecialChars(),
  lineNumbers(),
  highlightActiveLineGutter(),
  lintGutter(),
  KEYS,
];
