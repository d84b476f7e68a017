/** Filled in by build/bundle.js. */
declare const DOCUMENTED_API: import("./api.js").Declaration[];
