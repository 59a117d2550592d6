// A tick with its position and events, from JavaScript and from native Rust by turns.
// Usage: node tick.js BASELINE_LIBRARY LEVEL

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import koffi from "koffi";
import { Buttons, eventKinds, Game, init, Level } from "surefoot";

const [TICKS, ROUNDS] = [50_000, 51];
const baseline = koffi.load(process.argv[2]).func("double surefoot_baseline(uint32_t ticks, _Out_ double *sum)");

await init();
const level = Level.fromAscii(readFileSync(process.argv[3], "utf8"));
const numberOf = new Map(eventKinds.map((kind, number) => [kind, number]));

/** @returns {[seconds: number, sum: number]} */
function play() {
  const game = new Game(level);
  const [hero, start] = [game.spawn(), performance.now()];
  let sum = 0;
  for (let tick = 0; tick < TICKS; tick++) {
    const way = Math.floor(tick / 120) % 2 === 0 ? Buttons.right : Buttons.left;
    hero.hold(tick % 45 < 15 ? way | Buttons.jump : way);
    const events = game.tick();
    sum += hero.position.x;
    for (const event of events) sum += numberOf.get(event.kind);
  }
  const seconds = (performance.now() - start) / 1000;
  game.free();
  return [seconds, sum];
}

const rounds = Array.from({ length: ROUNDS }, () => {
  const rustSum = [0];
  const [rust, [js, sum]] = [baseline(TICKS, rustSum), play()];
  assert.equal(sum, rustSum[0], "JavaScript and Rust did not play the same game");
  return { rust: (rust * 1e9) / TICKS, js: (js * 1e9) / TICKS, ratio: js / rust };
});
const median = (key, digits) => rounds.map((round) => round[key]).sort((a, b) => a - b)[ROUNDS >> 1].toFixed(digits);
console.log(`a tick takes ${median("rust")} ns from Rust and ${median("js")} ns from JavaScript: ${median("ratio", 2)} times`,
  `(medians of ${ROUNDS} x ${TICKS} ticks)`);
