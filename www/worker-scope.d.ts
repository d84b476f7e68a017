// What start-worker.js finds in a worker's scope.

declare function importScripts(...addresses: string[]): void;

/** Defined by the generated worker.js. */
declare function wasm_bindgen(options: { module_or_path: string }): Promise<unknown>;
