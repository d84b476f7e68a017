// Runs a case in a hidden frame, as only a page of ascope's own origin may start its worker.

import { fieldsOf, fragmentOf } from "./links.js";
import { SITE } from "./site.js";

/** A frame that has loaded answers at once. One that does not is an error page. */
const GREETING_MS = 10_000;

/** @type {Promise<Window> | undefined} */
let runner;

/** @type {typeof ascope.run} */
export async function run(subject, { lang = "en", signal } = {}) {
  const link = await fragmentOf(fieldsOf(subject));
  runner ??= startRunner();
  const target = await runner;
  signal?.throwIfAborted();
  const { port1, port2 } = new MessageChannel();
  target.postMessage({ link, lang: lang.startsWith("zh") ? "zh" : "en" }, SITE.origin, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      if (data.report) resolve(data.report);
      else reject(new Error(data.error));
    };
    signal?.addEventListener("abort", () => {
      port1.postMessage("abort");
      reject(signal.reason);
    });
  });
}

/** @returns {Promise<Window>} */
function startRunner() {
  const frame = document.createElement("iframe");
  frame.style.display = "none";
  frame.src = `${SITE}runner/`;
  return new Promise((resolve, reject) => {
    const giveUp = () => {
      runner = undefined;
      frame.remove();
      reject(new Error(`ascope did not load from ${SITE}.`));
    };
    frame.onload = () => {
      const timer = setTimeout(giveUp, GREETING_MS);
      const { port1, port2 } = new MessageChannel();
      const target = /** @type {Window} */ (frame.contentWindow);
      port1.onmessage = () => {
        clearTimeout(timer);
        resolve(target);
      };
      target.postMessage("hello", SITE.origin, [port2]);
    };
    (document.body ?? document.documentElement).append(frame);
  });
}
