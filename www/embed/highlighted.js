// Reads the code back out of what a syntax highlighter made of it.

/** What highlighters and themes put among the code: line numbers, buttons and notes. */
const EXTRAS = ".linenos, .lineno, .gutter, .hljs-ln-numbers, [aria-hidden=true], button, aside";
const LINES = "div, li, tr";
const NUMBERS = /^\s*\d[\d\s]*$/;
/** HTML cannot hold a NUL, so two of them can mark out a number that is an element of its own. */
const LEADING_NUMBER = /^\0[^\0]*\0/;

/**
 * The listings in an element. A `pre` may also be a column of line numbers, or the frame of both.
 * @param {Element} root
 */
export function listingsIn(root) {
  const all = [root, ...root.querySelectorAll("pre")];
  return all.filter((it) => it.matches("pre") && !it.querySelector("pre") && !isNumbers(it));
}

/**
 * A listing with its column of line numbers, if it has one.
 * @param {Element} listing
 */
export function blockOf(listing) {
  const beside = listing.closest("td")?.previousElementSibling;
  const table = beside?.querySelector("pre") && isNumbers(beside) ? beside.closest("table") : null;
  return table?.closest("pre") ?? table ?? listing;
}

/** @param {Element} listing */
export function codeOf(listing) {
  const text = textOf(listing.querySelector("code") ?? listing);
  const lines = text.split(/(?<=\n)/);
  // With inline styles, nothing sets line numbers apart but that every line starts with one.
  const isNumbered = lines.every((line) => LEADING_NUMBER.test(line));
  const code = isNumbered ? lines.map((line) => line.replace(LEADING_NUMBER, "")) : lines;
  return code.join("").replaceAll("\0", "");
}

/** @param {Element} element */
function isNumbers(element) {
  return NUMBERS.test(element.textContent ?? "");
}

/**
 * @param {Node} node
 * @returns {string}
 */
function textOf(node) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches(EXTRAS)) return "";
  if (node.matches("br")) return "\n";
  const text = Array.from(node.childNodes, textOf).join("");
  if (node.matches(LINES) && !text.endsWith("\n")) return `${text}\n`;
  return /^ *\d+ *$/.test(text) ? `\0${text}\0` : text;
}
