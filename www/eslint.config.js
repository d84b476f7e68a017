import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["test-results"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["{boot,embed,pictures,reader}/*.js"],
    languageOptions: { globals: { ...globals.browser, ascope: "readonly" } },
  },
  {
    files: ["offline/*.js"],
    languageOptions: { globals: { ...globals.serviceworker, RELEASE: "readonly" } },
  },
  {
    files: ["start-worker.js"],
    languageOptions: { sourceType: "script", globals: globals.worker },
  },
  {
    files: ["editor/*.js"],
    languageOptions: { globals: { ...globals.browser, DOCUMENTED_API: "readonly" } },
  },
  {
    files: ["*.config.js", "bench/**", "**/build/**", "guide/**", "tests/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, ascope: "readonly" } },
  },
];
