// Draws what an element shows as plain SVG, which any editor can open.
//
// It knows what our charts are made of: boxes, text, inline SVG, canvases and the site's icon.

const NAMESPACE = "http://www.w3.org/2000/svg";
const PAINT = [
  ...["fill", "fill-opacity", "opacity", "paint-order", "stroke", "stroke-opacity"],
  ...["stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin"],
];
const FONT = ["font-family", "font-size", "font-weight", "font-style"];
const SVG_TEXT = [...FONT, "text-anchor", "dominant-baseline"];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS(NAMESPACE, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {Element} element It may be in a frame of the same origin. */
function styleOf(element) {
  return (element.ownerDocument.defaultView ?? window).getComputedStyle(element);
}

/**
 * Mixed colours compute to `color(srgb …)`, which few editors read.
 * @param {string} value
 */
function portable(value) {
  const mixed = /^color\(srgb (\S+) (\S+) ([^ )]+)(?: \/ (\S+))?\)$/.exec(value);
  if (!mixed) return value;
  const channels = mixed.slice(1, 4).map((share) => Math.round(Number(share) * 255));
  return `rgba(${channels.join(",")},${mixed[4] ?? 1})`;
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {string[]} names
 */
function picked(style, names) {
  return Object.fromEntries(names.map((name) => [name, portable(style.getPropertyValue(name))]));
}

/** @param {DOMRect} box */
const placeOf = ({ x, y, width, height }) => ({ x, y, width, height });

/** @param {Element} element */
export async function svgOf(element) {
  // The page's styles then take away what means nothing in a picture.
  element.setAttribute("data-pictured", "");
  try {
    const { x, y, width, height } = element.getBoundingClientRect();
    const viewBox = `${x} ${y} ${width} ${height}`;
    return shape("svg", { width, height, viewBox }, ...(await drawn(element, { ids: 0 })));
  } finally {
    element.removeAttribute("data-pictured");
  }
}

/**
 * @param {Element} element
 * @param {{ ids: number }} counts
 * @returns {Promise<Element[]>}
 */
async function drawn(element, counts) {
  const style = styleOf(element);
  if (style.display === "none" || style.visibility === "hidden") return [];
  const box = element.getBoundingClientRect();
  if (style.backgroundImage.startsWith("linear-gradient")) return ramp(box, style, counts);
  const inner = await contents(element, box, counts);
  const group = shape("g", style.opacity === "1" ? {} : { opacity: style.opacity }, ...inner);
  if (style.overflow === "visible") return [...frame(box, style), group];
  const id = `clip-${counts.ids++}`;
  group.setAttribute("clip-path", `url(#${id})`);
  return [...frame(box, style), shape("clipPath", { id }, shape("rect", placeOf(box))), group];
}

/**
 * @param {Element} element
 * @param {DOMRect} box
 * @param {{ ids: number }} counts
 */
async function contents(element, box, counts) {
  const image = (/** @type {string} */ href) => [
    shape("image", { ...placeOf(box), href, preserveAspectRatio: "none" }),
  ];
  switch (element.localName) {
    case "svg":
      return [copyOfGraph(element, box)];
    case "canvas":
      return image(/** @type {HTMLCanvasElement} */ (element).toDataURL());
    case "img": {
      const icon = await fetch(/** @type {HTMLImageElement} */ (element).src);
      return image(`data:image/svg+xml,${encodeURIComponent(await icon.text())}`);
    }
    case "select":
      return [
        valueOf(element, /** @type {HTMLSelectElement} */ (element).selectedOptions[0]?.text),
      ];
    case "input":
      return [valueOf(element, /** @type {HTMLInputElement} */ (element).value)];
  }
  const isFolded = element.matches("details:not([open])");
  const shapes = [];
  for (const child of isFolded
    ? element.querySelectorAll(":scope > summary")
    : element.childNodes) {
    if (child.nodeType === Node.TEXT_NODE) shapes.push(...lines(child, styleOf(element)));
    else if (child.nodeType === Node.ELEMENT_NODE) {
      shapes.push(...(await drawn(/** @type {Element} */ (child), counts)));
    }
  }
  return shapes;
}

/**
 * A legend of colours, from left to right.
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 * @param {{ ids: number }} counts
 */
function ramp(box, style, counts) {
  const colours = style.backgroundImage.match(/(rgba?|color)\([^()]*\)/g) ?? [];
  const stops = colours.map((colour, at) =>
    shape("stop", { offset: at / (colours.length - 1), "stop-color": portable(colour) }),
  );
  const id = `ramp-${counts.ids++}`;
  return [
    shape("linearGradient", { id }, ...stops),
    shape("rect", { ...placeOf(box), fill: `url(#${id})` }),
  ];
}

/**
 * The background and the borders.
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 */
function frame(box, style) {
  const { left, top, right, bottom } = box;
  const sides = Object.entries({
    top: `M${left} ${top + 0.5}H${right}`,
    right: `M${right - 0.5} ${top}V${bottom}`,
    bottom: `M${left} ${bottom - 0.5}H${right}`,
    left: `M${left + 0.5} ${top}V${bottom}`,
  });
  const borders = sides
    .map(([side, d]) => ({
      d,
      stroke: portable(style.getPropertyValue(`border-${side}-color`)),
      "stroke-width": parseFloat(style.getPropertyValue(`border-${side}-width`)),
    }))
    .filter((border) => border["stroke-width"] > 0);
  const fill = portable(style.backgroundColor);
  const rounded = { ...placeOf(box), fill, rx: parseFloat(style.borderTopLeftRadius) };
  if (borders.length === sides.length)
    return [shape("rect", { ...rounded, stroke: borders[0].stroke })];
  const background = fill === "rgba(0, 0, 0, 0)" ? [] : [shape("rect", rounded)];
  return [...background, ...borders.map((border) => shape("path", border))];
}

/**
 * With the styles that the page's sheet gave it written in.
 * @param {Element} graph
 * @param {DOMRect} box
 */
function copyOfGraph(graph, box) {
  const copy = /** @type {Element} */ (graph.cloneNode(true));
  const copies = [copy, ...copy.querySelectorAll("*")];
  [graph, ...graph.querySelectorAll("*")].forEach((original, at) => {
    const names = original.localName === "text" ? [...PAINT, ...SVG_TEXT] : PAINT;
    const attributes = { ...picked(styleOf(original), names), ...(at === 0 && placeOf(box)) };
    for (const name of ["class", "style"]) copies[at].removeAttribute(name);
    for (const [name, value] of Object.entries(attributes))
      copies[at].setAttribute(name, `${value}`);
  });
  return copy;
}

/**
 * @param {string} words
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 */
function text(words, box, style) {
  const place = { x: box.x, y: box.y + box.height / 2, "dominant-baseline": "central" };
  return shape("text", { ...place, ...picked(style, FONT), fill: portable(style.color) }, words);
}

/**
 * @param {Element} control
 * @param {string} [value]
 */
function valueOf(control, value = "") {
  const [box, style] = [control.getBoundingClientRect(), styleOf(control)];
  box.x += parseFloat(style.paddingLeft);
  return text(value, box, style);
}

/**
 * A text for each line that the browser broke the node into.
 * @param {Node} node
 * @param {CSSStyleDeclaration} style
 */
function lines(node, style) {
  const whole = node.textContent ?? "";
  const range = /** @type {Document} */ (node.ownerDocument).createRange();
  /** @type {{ box: DOMRect, start: number, end: number }[]} */
  const found = [];
  for (const { index, 0: letter } of whole.matchAll(/\S/gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const [box, last] = [range.getBoundingClientRect(), found.at(-1)];
    if (last && Math.abs(box.y - last.box.y) < box.height / 2) last.end = range.endOffset;
    else if (box.width > 0) found.push({ box, start: index, end: range.endOffset });
  }
  return found.map(({ box, start, end }) => text(whole.slice(start, end), box, style));
}
