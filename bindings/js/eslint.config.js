import { createRequire } from "node:module";

// The tests' folder has the tools.
const require = createRequire(new URL("tests/", import.meta.url));
const globals = require("globals");

export default [
  { ignores: ["**/dist/", "**/node_modules/"] },
  require("@eslint/js").configs.recommended,
  ...require("typescript-eslint").configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["**/*.ts"], rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] } },
];
