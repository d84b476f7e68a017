// Where ascope is: beside this script, which may be on another origin than the page.

const script = /** @type {HTMLScriptElement | null} */ (document.currentScript);
if (!script) throw new Error("Load ascope's embed.js as a classic script, not as a module.");

export const SITE = new URL(".", script.src);
