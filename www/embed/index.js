// embed.js: the one script that a host page loads. docs/embedding.md is its manual.

import { AscopeCase, fit } from "./element.js";
import { run } from "./run.js";

/** As generators write a fence that says `ascope`, `cpp,ascope` or `{.cpp .ascope}`. */
const MARKS = ":is(.ascope, .language-ascope, .lang-ascope, [class*=',ascope'])";
const FENCES = `pre:is(${MARKS}, :has(> code${MARKS}), ${MARKS} *):not(ascope-case *)`;

function upgradeFences() {
  for (const fence of document.querySelectorAll(FENCES)) {
    const element = document.createElement("ascope-case");
    fence.replaceWith(element);
    element.append(fence);
  }
}

// Each pasted snippet brings the script again.
if (!customElements.get("ascope-case")) {
  customElements.define("ascope-case", AscopeCase);
  globalThis.ascope = { run };
  addEventListener("message", (event) => {
    for (const frame of document.querySelectorAll("iframe")) fit(frame, event);
  });
}
if (document.readyState === "loading") addEventListener("DOMContentLoaded", upgradeFences);
else upgradeFences();
