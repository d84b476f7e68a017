// What is being typed at a position, as far as the words before it tell. Nothing is parsed.

import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";

/** @typedef {import("@codemirror/state").EditorState} EditorState */

const NOT_CODE = ["comment", "string", "number"];
/** In characters. It is more than a statement takes. */
const LOOK_BACK = 2000;

const DIRECTIVES = /^[ \t]*#(.*\\\n)*.*/gm;
/** They may stand on either side of a type, so they say nothing of what follows. */
const SPECIFIERS =
  /\b(const|constexpr|volatile|static|inline|extern|typedef|virtual|explicit|friend|mutable|template|__\w+__)\b[ \t]*/g;
const BRACKETED = /\([^()]*\)|\[[^[\]]*\]|(?<=[\w=] ?)\{[^{};]*\}(?=[ \t]*,)|(?<=\w)<[^<>;&|]*>/g;
/** Two words in a row are a type and a name, unless the first is one of these. */
const NO_TYPE =
  "return|else|do|case|goto|new|delete|throw|sizeof|public|protected|private|and|or|not";
const TYPE = String.raw`\b(?!(${NO_TYPE})\b)(?<!using )[A-Za-z_]\w*`;
const SCALAR = String.raw`\b(void|bool|char|short|int|long|half|float|double|auto|\w+_t)`;

/** What comes just before a new name, once brackets and specifiers are gone. */
const DECLARATORS = [
  String.raw`${TYPE}[ \t]+`,
  // A product has the same spaces on both sides of its star.
  String.raw`${TYPE}([*&]+ +| +[*&]+)`,
  String.raw`${SCALAR} *[*&]+ *`,
  String.raw`(^|[;{}]|\bfor *\()\s*(\w+::)*${TYPE}[ *&]+\w[^;(){}[\]<]*,[\s*&]*`,
  String.raw`\benum\b[^;{}]*\{([^{}]*,)?\s*`,
  String.raw`\bauto[ &]*\[[\w, ]*`,
].map((pattern) => new RegExp(`${pattern}$`));

/**
 * @param {EditorState} state
 * @param {number} position
 */
const treeUpTo = (state, position) => ensureSyntaxTree(state, position) ?? syntaxTree(state);

/**
 * Whether the character before a position is outside comments and literals.
 * @param {EditorState} state
 * @param {number} position
 */
export function isCode(state, position) {
  return !NOT_CODE.includes(treeUpTo(state, position).resolveInner(position, -1).name);
}

/**
 * Whether a word that starts here should be a name that exists already. In a directive or a
 * declaration it is the writer's own.
 * @param {EditorState} state
 * @param {number} position
 */
export function expectsKnownName(state, position) {
  const code = codeBefore(state, position);
  if (code.replace(DIRECTIVES, "#").endsWith("#")) return false;
  let outline = code.replace(DIRECTIVES, "").replace(SPECIFIERS, "");
  for (let longer = ""; longer !== outline;) {
    longer = outline;
    // `if (a) b` declares nothing, and `Tensor<T> b` does.
    outline = outline.replace(BRACKETED, (group) => (group.startsWith("<") ? "" : "@"));
  }
  return !DECLARATORS.some((declarator) => declarator.test(outline));
}

/**
 * With a space for each comment and string.
 * @param {EditorState} state
 * @param {number} to
 */
function codeBefore(state, to) {
  let { from } = state.doc.lineAt(Math.max(to - LOOK_BACK, 0));
  from = Math.max(from, to - 2 * LOOK_BACK);
  let code = "";
  treeUpTo(state, to).iterate({
    from,
    to,
    enter(token) {
      if (token.name !== "comment" && token.name !== "string") return;
      code += `${state.sliceDoc(from, Math.max(token.from, from))} `;
      from = Math.min(token.to, to);
    },
  });
  return code + state.sliceDoc(from, to);
}
