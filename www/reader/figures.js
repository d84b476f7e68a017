// The little language in which a lesson quotes, claims and checks what its cases report.
//
// A term is a number, a 'word', or a path such as `double.pipes.aiv.mte2` that starts with a case.
// Terms are joined by * and /, from left to right. Spaces separate everything.

/** @typedef {Record<string, unknown>} Reports By case. */

/** @type {Record<string, (value: number) => string>} */
export const FORMATS = {
  count: (value) => Math.round(value).toLocaleString("en-US"),
  number: (value) =>
    Number(value.toPrecision(3)).toLocaleString("en-US", { maximumFractionDigits: 9 }),
  percent: (value) => `${Number((value * 100).toPrecision(2))}%`,
};

/** @type {Record<string, (left: number, right: number) => boolean>} */
const COMPARISONS = {
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  "==": (left, right) => left === right,
  "!=": (left, right) => left !== right,
};

/** @param {string} text */
export function casesIn(text) {
  return text.split(/\s+/).flatMap((term) => /^([a-z][\w-]*)\./.exec(term)?.[1] ?? []);
}

/**
 * @param {string} term
 * @param {Reports} reports
 * @returns {unknown}
 */
function termValue(term, reports) {
  if (term.startsWith("'")) return term.slice(1, -1);
  if (/^\d/.test(term)) return Number(term);
  const step = (/** @type {unknown} */ holder, /** @type {string} */ key) => Object(holder)[key];
  return term.split(".").reduce(step, reports) ?? NaN;
}

/**
 * NaN where a report lacks the value.
 * @param {string} text
 * @param {Reports} reports
 */
export function valueOf(text, reports) {
  const [first, ...rest] = text.trim().split(/\s+/);
  let value = /** @type {number} */ (termValue(first, reports));
  for (let at = 0; at < rest.length; at += 2) {
    const operand = Number(termValue(rest[at + 1], reports));
    value = rest[at] === "*" ? value * operand : value / operand;
  }
  return value;
}

/** The parts of a report that say nothing of speed. */
const UNTIMED = /^yours\.(status|diagnostics|case|accuracy|outputs)\b/;

/**
 * A run that stops short meets no goal, and only one that passes meets a goal about speed.
 * @param {string} goal A condition on `yours`.
 * @param {Reports} reports
 */
export function isMet(goal, reports) {
  const { cycles, status } = Object(reports.yours);
  const isTimed = goal.split(/\s+/).some((it) => it.startsWith("yours.") && !UNTIMED.test(it));
  return Boolean(cycles) && (status === "pass" || !isTimed) && holds(goal, reports);
}

/**
 * @param {string} condition Such as `yours.cycles <= task.cycles * 0.7`.
 * @param {Reports} reports
 */
export function holds(condition, reports) {
  const [left, comparison, right] = condition.split(/ (<=?|[=!]=) /);
  return COMPARISONS[comparison](valueOf(left, reports), valueOf(right, reports));
}
