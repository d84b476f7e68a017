// Predicted against measured time on logarithmic axes, as SVG.

/** @typedef {{ measured: number, predicted: number, series: number, label: string }} Point */

const [SIDE, LEFT, TOP, FOOT] = [300, 52, 10, 40];
/** The powers of ten of the microseconds at either end. */
const [LOWEST, HIGHEST] = [1, 6.5];
const DECADES = ["10", "100", "10³", "10⁴", "10⁵", "10⁶"];

/** @param {number} us */
const along = (us) => ((Math.log10(us) - LOWEST) / (HIGHEST - LOWEST)) * SIDE;
/** @param {number} us */
const x = (us) => (LEFT + along(us)).toFixed(1);
/** @param {number} us */
const y = (us) => (TOP + SIDE - along(us)).toFixed(1);

/**
 * @param {string} label
 * @param {number} index
 */
function decade(label, index) {
  const us = 10 ** (LOWEST + index);
  return `<path class="rule" d="M${x(us)} ${TOP}v${SIDE}M${LEFT} ${y(us)}h${SIDE}"/>
    <text x="${x(us)}" y="${TOP + SIDE + 16}" text-anchor="middle">${label}</text>
    <text x="${LEFT - 6}" y="${y(us)}" dy="4" text-anchor="end">${label}</text>`;
}

/** @param {Point} point */
function dot({ measured, predicted, series, label }) {
  const place = `cx="${x(measured)}" cy="${y(predicted)}" r="4"`;
  return `<circle ${place} fill="var(--series-${series})"><title>${label}</title></circle>`;
}

/**
 * @param {Point[]} points
 * @param {Record<string, string>} words
 */
export function plot(points, words) {
  const [width, height] = [LEFT + SIDE + 8, TOP + SIDE + FOOT];
  const turned = `transform="translate(12 ${TOP + SIDE / 2}) rotate(-90)"`;
  return `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${words.plot}">
    ${DECADES.map(decade).join("")}
    <path class="equal" d="M${LEFT} ${TOP + SIDE}l${SIDE} ${-SIDE}"/>
    ${points.map(dot).join("")}
    <text x="${LEFT + SIDE / 2}" y="${height - 4}" text-anchor="middle">${words.measured}</text>
    <text ${turned} text-anchor="middle">${words.predicted}</text>
  </svg>`;
}
