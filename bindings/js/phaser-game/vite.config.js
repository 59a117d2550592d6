import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  // The art and the tunings of the other examples.
  publicDir: "../../../examples/assets",
  // Phaser alone is over the usual limit.
  build: { chunkSizeWarningLimit: 2000 },
});
