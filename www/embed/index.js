// embed.js: the one script that a host page loads. docs/embedding.md is its manual.

import { AscopeCase, fit } from "./element.js";
import { watchFences } from "./fences.js";
import { run } from "./run.js";

// Each pasted snippet brings the script again.
if (!customElements.get("ascope-case")) {
  customElements.define("ascope-case", AscopeCase);
  globalThis.ascope = { run };
  addEventListener("message", (event) => {
    for (const frame of document.querySelectorAll("iframe")) fit(frame, event);
  });
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", watchFences);
  else watchFences();
}
