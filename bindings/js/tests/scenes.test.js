// The scenes that every language plays. bindings/scenes/README.md has their commands.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Game, Level, Snapshot } from "surefoot";
import { inCheckout, rect } from "./shared.js";

const pathOf = (name) => inCheckout("bindings/scenes", name);
const linesOf = (name) => readFileSync(pathOf(name), "utf8").split("\n").filter((line) => line && !line.startsWith("#"));
const at = (x, y) => ({ x, y });
const chunks = (items, size) => Array.from({ length: items.length / size }, (_, n) => items.slice(n * size, (n + 1) * size));

async function run(lines) {
  const [printed, tunings, tiles, kept] = [[], [], {}, {}];
  let level, game;
  const who = (id) => game.character(id);
  const keep = (name, bytes) => printed.push(Buffer.from((kept[name] = bytes)).toString("hex"));
  const bytesOf = (name, file) => (file ? readFileSync(pathOf(file)) : kept[name]);
  const commands = {
    text: (file, tile) => (level = Level.fromAscii(readFileSync(pathOf(file), "utf8"), tile)),
    file: async (file) => (level = await Level.load(pathOf(file))),
    empty: (tile) => (level = Level.empty(tile)),
    kind: (number, role) => (tiles[number] = role),
    grid: (cell, columns, ...numbers) => level.addGrid({ cell, tiles, rows: chunks(numbers, columns) }),
    room: (...area) => level.addRoom(rect(...area)),
    start: (tickRate) => tunings.push((game = new Game(level, { tickRate })).tuning),
    rect: (id, role, ...area) => (game?.world ?? level).add({ id, role, shape: rect(...area) }),
    polygon: (id, role, ...numbers) =>
      (game?.world ?? level).add({ id, role, shape: { polygon: chunks(numbers, 2).map((pair) => at(...pair)) } }),
    preset: (preset) => tunings.push(game.addTuning({ preset })),
    tuning: async (file) => tunings.push(await game.loadTuning(pathOf(file))),
    key: (tuning, key, value) => tunings[tuning].set(key, value),
    spawn: (tuning) => game.spawn({ tuning: tunings[tuning] }),
    spawn_at: (tuning, x, y) => game.spawn({ tuning: tunings[tuning], at: at(x, y) }),
    despawn: (id) => game.despawn(who(id)),
    hold: (id, buttons, x, y) => who(id).hold(buttons, { stick: at(x, y) }),
    teleport: (id, x, y) => who(id).teleport(at(x, y)),
    velocity: (id, x, y) => who(id).setVelocity(at(x, y)),
    hurt: (id, x, y) => who(id).hurt(at(x, y)),
    ability: (id, name, on) => who(id).setAbility(name, on === 1),
    follow: (id, leader, distance) => who(id).follow(who(leader), distance),
    go_to: (id, x, y) => who(id).goTo(at(x, y)),
    place: (id, x, y, degrees, ...pivot) => game.world.place(id, { offset: at(x, y), degrees, pivot: at(...pivot) }),
    enable: (id, on) => game.world.setEnabled(id, on === 1),
    remove: (id) => game.world.remove(id),
    tile: (grid, column, row, number) => game.world.setTile({ grid, column, row }, number || undefined),
    signal: (name, on) => game.world.setSignal(name, on === 1),
    ticks: (count) => {
      for (let tick = 0; tick < count; tick++) {
        const kinds = game.tick().map((event) => event.kind);
        printed.push([game.hash().toString(16).padStart(16, "0"), ...kinds].join(" "));
      }
    },
    snapshot: () => keep("snapshot", game.snapshot().toBytes()),
    save: () => keep("save", game.save()),
    restore: (file) => game.restore(Snapshot.fromBytes(bytesOf("snapshot", file))),
    load: (file) => game.loadSave(bytesOf("save", file)),
  };
  for (const [command, ...words] of lines.map((line) => line.split(" "))) {
    await commands[command](...words.map((word) => (Number.isNaN(Number(word)) ? word : Number(word))));
  }
  return printed;
}

for (const name of linesOf("index.txt")) {
  test(`the scene "${name}" gives Rust's hashes, events and bytes`, async () => {
    assert.deepEqual(await run(linesOf(`${name}.scene`)), linesOf(`${name}.expected`));
  });
}

test("the frozen snapshot is written again byte for byte", () => {
  const frozen = new Uint8Array(readFileSync(pathOf("frozen.snapshot")));
  assert.deepEqual(Snapshot.fromBytes(frozen).toBytes(), frozen);
});
