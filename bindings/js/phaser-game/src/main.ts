import Phaser from "phaser";
import { init } from "surefoot";
import { SurefootPlugin } from "surefoot/phaser";
import { Meadow } from "./meadow";

await init();
const game = new Phaser.Game({
  backgroundColor: "#8fd3f4",
  pixelArt: true,
  scale: { width: 426, height: 240, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  plugins: { scene: [{ key: "surefoot", plugin: SurefootPlugin, mapping: "surefoot" }] },
  scene: Meadow,
});

// For the browser's console.
Object.assign(window, { game });
