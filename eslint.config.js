import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "build/", "mutants/", ".venv/", ".cache/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "max-lines": ["error", 350],
    },
  },
  {
    files: ["static/**", "tests/**"],
    languageOptions: { globals: globals.browser },
    // tsc checks names here, and knows those that the build writes in.
    rules: { "no-undef": "off" },
  },
  { files: ["py/**"], languageOptions: { globals: globals.node } },
];
