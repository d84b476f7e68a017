// Starts the page. The build names its module and wasm file in this script's data attributes.

import { storeSiteLater } from "./offline.js";
import { setTheme } from "./theme.js";

const { module = "", wasm } = document.currentScript?.dataset ?? {};
const options = new URLSearchParams(location.search);

/** The first worker loads beside the page, which takes it over. */
function startWorker() {
  const address = document.querySelector("meta[name=ascope-worker]")?.getAttribute("content");
  const worker = new Worker(address ?? "");
  const early = { worker, isReady: false };
  worker.onmessage = () => (early.isReady = true);
  worker.onerror = (event) => {
    event.preventDefault();
    Reflect.deleteProperty(window, "ascopeEarlyWorker");
  };
  Reflect.set(window, "ascopeEarlyWorker", early);
}

async function startPage() {
  try {
    const { default: start } = await import(String(new URL(module, location.href)));
    await start({ module_or_path: wasm });
  } catch (error) {
    document.getElementById("boot-failure")?.removeAttribute("hidden");
    reportError(error);
  }
}

function tellHostTheHeight() {
  const height = () => Math.ceil(document.body.getBoundingClientRect().height);
  const tell = () => parent.postMessage({ ascope: "height", height: height() }, "*");
  new ResizeObserver(tell).observe(document.body);
}

if (options.has("embed")) {
  document.documentElement.dataset.embed = "";
  setTheme(() => options.get("theme"));
  document.addEventListener("DOMContentLoaded", tellHostTheHeight);
} else {
  setTheme();
  storeSiteLater("./");
}
startWorker();
document.addEventListener("DOMContentLoaded", startPage);
