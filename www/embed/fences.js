// Turns a page's marked code blocks into elements, also those that its scripts add later.

import { blockOf, codeOf, listingsIn } from "./highlighted.js";
import { startsWithSetting } from "./sources.js";

/** As generators write a fence that says `ascope`, `cpp,ascope` or `{.cpp .ascope}`. */
const MARKS = ".ascope, .language-ascope, .lang-ascope, [class*=',ascope']";
/** React owns Docusaurus's blocks, and Vue owns VitePress's. Each fails if its nodes are moved. */
const HYDRATED = ".theme-code-block div > pre, .vp-doc div[class*=language-] > pre";
const EVENTS = ["ascope-change", "ascope-edit"];

export function watchFences() {
  upgradeIn(document.documentElement);
  new MutationObserver((records) => {
    for (const node of records.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (node instanceof Element && node.isConnected) upgradeIn(node);
    }
  }).observe(document.documentElement, { childList: true, subtree: true });
}

/** @param {Element} root */
function upgradeIn(root) {
  for (const listing of listingsIn(root).filter(isMarked)) {
    if (listing.matches(HYDRATED)) cover(listing);
    else wrap(blockOf(listing));
  }
}

/**
 * Many generators drop a class that they do not know, but none drops a comment.
 * @param {Element} listing
 */
function isMarked(listing) {
  if (listing.closest("ascope-case, [contenteditable]")) return false;
  const code = listing.querySelector("code") ?? listing;
  return code.closest(MARKS) !== null || startsWithSetting(codeOf(listing));
}

/** @param {Element} block */
function wrap(block) {
  const element = document.createElement("ascope-case");
  block.replaceWith(element);
  element.append(block);
}

/**
 * Puts the element in a shadow root, which the page's framework does not see.
 * @param {Element} listing
 */
function cover(listing) {
  const host = listing.parentElement;
  if (!host || host.shadowRoot) return;
  const code = Object.assign(document.createElement("code"), { hidden: true });
  code.textContent = codeOf(listing);
  const element = document.createElement("ascope-case");
  element.append(code, document.createElement("slot"));
  for (const type of EVENTS) {
    element.addEventListener(type, (event) => host.dispatchEvent(new CustomEvent(type, event)));
  }
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":host { padding: 0 !important } ascope-case { margin: 0 }");
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.append(element);
}
