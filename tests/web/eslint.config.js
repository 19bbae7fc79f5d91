import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["viewport/**"], languageOptions: { globals: globals.browser } },
  // A test has functions that run in the page.
  { files: ["tests/**", "benches/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
