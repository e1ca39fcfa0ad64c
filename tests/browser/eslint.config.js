import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  // The pages' scripts are plain ones, which share their names.
  { files: ["static/*.js"], languageOptions: { sourceType: "script" } },
];
