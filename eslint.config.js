import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["web/dist", "target"] },
  js.configs.recommended,
  { files: ["web/site/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
  { files: ["tests/**/*.js", "benches/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
