// What the page loads to save files and pictures. crates/web/src/page/export/pictures.rs binds it.

import { svgOf } from "./svg.js";

const CHARTS = "[role=tabpanel]:not([hidden]) .panel";
const DRAWINGS =
  "canvas, svg:not(.icon), .meter, .gain-columns, .under-bar, :scope:is(.histogram, .on-chip, .tree)";
/** Pixels of a PNG in one of the page. */
const DENSITY = 2;
/** The browser has begun to read a file by then. */
const SAVING_MS = 60_000;

export function chartsInSight() {
  const isChart = (/** @type {Element} */ panel) =>
    panel.matches(DRAWINGS) || panel.querySelector(DRAWINGS);
  return [...document.querySelectorAll(CHARTS)].filter(isChart);
}

/**
 * @param {Element} element
 * @param {string} format `svg` or `png`.
 * @returns {Promise<Blob>}
 */
export async function pictureOf(element, format) {
  const markup = new XMLSerializer().serializeToString(await svgOf(element));
  if (format === "svg") return new Blob([markup], { type: "image/svg+xml" });
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * DENSITY, image.height * DENSITY);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {Element} element */
export async function copyPicture(element) {
  await navigator.clipboard.write([new ClipboardItem({ "image/png": pictureOf(element, "png") })]);
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function save(file, name) {
  const link = document.createElement("a");
  // A browser may add an ending to the name of a file that it takes for text.
  link.href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SAVING_MS);
}
