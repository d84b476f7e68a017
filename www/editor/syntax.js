// Colours and indentation, word by word. A grammar of standard C++ loses its way at `__aicore__`.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { clike, cpp } from "@codemirror/legacy-modes/mode/clike";
import { tags } from "@lezer/highlight";

/** @typedef {import("@codemirror/language").StringStream} StringStream */

const KEYWORDS = [
  ...(cpp.languageData?.autocomplete ?? []),
  ..."bool int char long short float double unsigned signed void half bfloat16_t size_t".split(" "),
  ...[8, 16, 32, 64].flatMap((bits) => [`int${bits}_t`, `uint${bits}_t`]),
];
const QUALIFIER = /^__\w+__$/;
const KINDS = new Map(DOCUMENTED_API.map(({ name, kind }) => [name, kind]));

/** @type {Record<import("./api.js").Declaration["kind"], string | null>} */
const STYLES = {
  class: "typeName",
  enum: "typeName",
  namespace: "typeName",
  macro: "keyword",
  constant: "atom",
  function: null,
  method: null,
};

const words = clike({
  name: "ascendc",
  keywords: Object.fromEntries(KEYWORDS.map((word) => [word, true])),
  // Many lines are macros with no semicolon, and the next line is no continuation of those.
  indentStatements: false,
  hooks: {
    "#": (/** @type {StringStream} */ stream) => stream.match(/^\s*\w+/) && "keyword",
    ":": (/** @type {StringStream} */ stream) => Boolean(stream.eat(":")) && "operator",
  },
});

/** @param {StringStream} stream It stands just after a name. */
function styleOfName(stream) {
  const name = stream.current();
  if (QUALIFIER.test(name)) return "keyword";
  const kind = KINDS.get(name);
  const isCalled = stream.match(kind ? /^\s*[(<]/ : /^(<[\w:, ]*>)?\(/, false);
  return (kind && STYLES[kind]) ?? (isCalled ? "variableName.function" : null);
}

export const ascendC = StreamLanguage.define({
  ...words,
  token(stream, state) {
    const style = words.token(stream, state);
    return style === "variable" ? styleOfName(stream) : style;
  },
  // The keywords are offered with the API, and not in comments.
  languageData: { ...words.languageData, autocomplete: [] },
});

export const keywords = [...new Set(KEYWORDS)];

/** The classes take their colours from the page's theme. */
export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: "comment" },
    { tag: [tags.literal, tags.atom], class: "literal" },
    { tag: tags.keyword, class: "keyword" },
    { tag: tags.typeName, class: "type" },
    { tag: tags.function(tags.variableName), class: "call" },
  ]),
);
