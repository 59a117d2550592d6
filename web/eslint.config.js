const { configs } = require("@eslint/js");
const globals = require("globals");

// The tests run in Node, but hand functions to the page, which keep their notes in these globals.
const notes = { looks: "writable", pad: "writable", paints: "writable", presses: "writable" };

module.exports = [
  configs.recommended,
  { languageOptions: { sourceType: "commonjs", globals: { ...globals.node, ...globals.browser, ...notes } } },
  { files: ["**/loader.js"], languageOptions: { sourceType: "script" } },
];
