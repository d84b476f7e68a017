// Starts the page. The build names its module and wasm file in this script's data attributes.
"use strict";

{
  const { module = "", wasm } = document.currentScript?.dataset ?? {};

  // The page sets the theme too, but only after a flash of the wrong one.
  const root = document.documentElement;
  root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  try {
    root.dataset.theme = localStorage.getItem("ascope-theme") ?? root.dataset.theme;
  } catch {
    // Storage is denied, so no theme was ever stored.
  }

  // The first worker loads beside the page, which takes it over.
  const address = document.querySelector("meta[name=ascope-worker]")?.getAttribute("content");
  const worker = new Worker(address ?? "");
  const early = { worker, isReady: false };
  worker.onmessage = () => (early.isReady = true);
  worker.onerror = (event) => {
    event.preventDefault();
    Reflect.deleteProperty(window, "ascopeEarlyWorker");
  };
  Reflect.set(window, "ascopeEarlyWorker", early);

  document.addEventListener("DOMContentLoaded", async () => {
    try {
      const { default: start } = await import(module);
      await start({ module_or_path: wasm });
    } catch (error) {
      document.getElementById("boot-failure")?.removeAttribute("hidden");
      reportError(error);
    }
  });
}
