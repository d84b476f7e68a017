// Completion and help for the Ascend C API.

import { completeAnyWord } from "@codemirror/autocomplete";
import { hoverTooltip } from "@codemirror/view";

import { expectsKnownName, isCode } from "./context.js";
import { element } from "./element.js";
import { ascendC, keywords } from "./syntax.js";
import { language } from "./words.js";

/** @typedef {{ en: string, zh: string }} Help */
/**
 * @typedef {object} Declaration
 * @property {string} name
 * @property {string} scope The namespace, class or enum that it is in.
 * @property {"function" | "method" | "class" | "enum" | "constant" | "namespace" | "macro"} kind
 * @property {string[]} forms How each overload is called.
 * @property {Help} [help]
 */
/** @typedef {import("@codemirror/state").EditorState} EditorState */

const MOST_FORMS = 6;

const ENUMS = new Set(DOCUMENTED_API.filter((it) => it.kind === "enum").map((it) => it.name));

export const apiHelp = [
  ascendC.data.of({ autocomplete: complete }),
  hoverTooltip(({ state }, position) => helpAt(state, position), { hideOnChange: true }),
];

/**
 * The declarations that could start at a position, by what comes just before it.
 * @param {EditorState} state
 * @param {number} position
 */
function inReach(state, position) {
  const before = state.sliceDoc(state.doc.lineAt(position).from, position);
  if (/(\.|->)(template\s+)?$/.test(before)) {
    return DOCUMENTED_API.filter(({ kind }) => kind === "method");
  }
  const scope = /(\w+)::$/.exec(before)?.[1];
  if (scope) return DOCUMENTED_API.filter((it) => it.scope === scope);
  return DOCUMENTED_API.filter(({ kind, scope }) => kind !== "method" && !ENUMS.has(scope));
}

/** @param {import("@codemirror/autocomplete").CompletionContext} context */
async function complete(context) {
  const { state } = context;
  const from = context.matchBefore(/\w*/)?.from ?? context.pos;
  const isInvited = context.matchBefore(/(\b[A-Za-z_]\w*|(\b[A-Za-z_]\w*|[\])])(\.|->|::))$/);
  if (!isCode(state, context.pos)) return null;
  if (!context.explicit && !(isInvited && expectsKnownName(state, from))) return null;

  const byName = new Map();
  // The file's own words come first, so that a declaration of the same name takes their place.
  const words = from < context.pos ? await completeAnyWord(context) : null;
  for (const word of words?.options ?? []) byName.set(word.label, { ...word, boost: -1 });
  for (const label of words ? keywords : []) byName.set(label, { label, boost: -1 });
  for (const declaration of inReach(state, from).reverse()) {
    byName.set(declaration.name, optionFor(declaration, state));
  }
  return { from, options: [...byName.values()], validFor: /^\w+$/ };
}

/**
 * @param {Declaration} declaration
 * @param {EditorState} state
 * @returns {import("@codemirror/autocomplete").Completion}
 */
function optionFor({ name, kind, help, forms }, state) {
  return {
    label: name,
    type: kind,
    detail: forms.at(kind === "class" ? -1 : 0)?.slice(name.length),
    info: help && (() => helpCard(help, forms, state)),
  };
}

/**
 * @param {EditorState} state
 * @param {number} position
 * @returns {import("@codemirror/view").Tooltip | null}
 */
function helpAt(state, position) {
  const word = state.wordAt(position);
  if (!word || !isCode(state, word.to)) return null;
  const name = state.sliceDoc(word.from, word.to);
  const named = inReach(state, word.from).filter((it) => it.name === name);
  const help = named[0]?.help;
  if (!help) return null;
  const forms = [...new Set(named.flatMap((it) => it.forms))];
  const create = () => ({ dom: helpCard(help, forms, state) });
  return { pos: word.from, end: word.to, above: true, create };
}

/**
 * @param {Help} help
 * @param {string[]} forms
 * @param {EditorState} state
 */
function helpCard(help, forms, state) {
  const shown = forms.slice(0, MOST_FORMS).map((form) => element("code", "", form));
  return element("div", "api-help", element("p", "", help[state.facet(language)]), ...shown);
}
