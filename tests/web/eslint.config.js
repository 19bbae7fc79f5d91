import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["viewport/**"], languageOptions: { globals: globals.browser } },
  { files: ["viewport/web/site/offline.js"], languageOptions: { globals: globals.serviceworker } },
  // A test has functions that run in the page.
  { files: ["tests/**", "benches/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
