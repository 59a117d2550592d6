// Writes the package's scripts into dist.

import { build } from "esbuild";

const shared = { bundle: true, target: "es2022", logLevel: "warning" };

await build({ ...shared, entryPoints: ["ts/index.ts"], format: "esm", outfile: "dist/surefoot.js" });

// A classic script knows its own address only while it first runs.
await build({
  ...shared,
  entryPoints: ["ts/index.ts"],
  format: "iife",
  globalName: "Surefoot",
  minify: true,
  define: { "import.meta.url": "Surefoot.scriptUrl" },
  footer: { js: "Surefoot.scriptUrl = globalThis.document?.currentScript?.src || location.href;" },
  outfile: "dist/surefoot.global.js",
});

// The plugin must use the game's copy of the package, which holds the loaded WebAssembly.
await build({
  ...shared,
  entryPoints: ["ts/phaser/index.ts"],
  format: "esm",
  external: ["phaser"],
  plugins: [{
    name: "one-copy",
    setup: (bundler) => bundler.onResolve({ filter: /^\.\.\/index\.js$/ }, () => ({ path: "./surefoot.js", external: true })),
  }],
  outfile: "dist/phaser.js",
});
