// Starts the worker. Unlike Trunk's loader, it lets the page know when the download fails.
/* global wasm_bindgen */
"use strict";

importScripts("worker.js");
wasm_bindgen({ module_or_path: "worker_bg.wasm" }).catch(reportError);
