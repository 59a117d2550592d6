// A bad call throws, and leaves the game as it was.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Buttons, Character, Game, Level, parseScript, Snapshot, SurefootError, version, World } from "surefoot";
import { inCheckout, play, rect, start } from "./shared.js";

const ART = "@....#\n######";
const JUNK = [null, NaN, "\ud800", Symbol("junk"), { x: NaN, y: 0 }, [null]];

/** A right call of each method that takes something. */
function rightCalls({ game, hero }) {
  const [point, cell, area] = [{ x: 8, y: 16 }, { grid: 0, column: 0, row: 0 }, rect(0, 0, 9, 9)];
  const part = { id: 1, role: "solid", properties: { driven: true }, shape: rect(0, 99, 9, 9) };
  const sprite = game.addClips({ a: 1 }, { rows: "[[row]]\nclip = 'a'\nflags = ['f']" });
  const each = (names, ...given) => Object.fromEntries(names.split(" ").map((name) => [name, given]));
  game.world.add(part);
  hero.setSprite(sprite);
  hero.setCamera(9, 9);
  return {
    hero: {
      ...each("positionAt pixelPosition picture view wallAhead ledgeAhead press setFacing setLayer lockInput", 1),
      ...each("teleport setVelocity addImpulse setForce hurt setGravityDirection walkTo setRespawnPoint goTo", point),
      ...each("setRespawns setCollects setPaused setProbing", false),
      meets: [hero], follow: [game.spawn(), 1], hold: [1, { aim: point }], check: [{ traps: true }], hasAbility: ["dash"],
      enterState: ["fall"], setAbility: ["dash", true], modify: ["speed", 1, 1], chooseMovementSet: [undefined],
      setTuning: [game.tuning], setSolid: [{ role: "solid" }], setSprite: [sprite], setAnimationFlag: ["f", true],
      setCamera: [9, 9], setFraming: ["lag_time", 1],
    },
    world: {
      add: [{ ...part, id: 2 }], remove: [2], setEnabled: [1, true], ...each("place warp", 1, { offset: point }), placement: [1, 1],
      ...each("art outlines", area, 1), castRay: [point, point, 0], cellAt: [point, 0], tile: [cell], setTile: [cell, 1],
      ...each("signal keys", "a"), setSignal: ["a", true], setKeys: ["a", 1],
    },
    game: {
      ...each("character hitStop setNavigationBudget", 1), update: [0, () => {}], addTuning: [{ scale: 1 }], spawn: [{ at: point }],
      addClips: [{ a: 1 }, {}], restore: [game.snapshot()], loadSave: [game.save()], despawn: [game.spawn()], changeLevel: [Level.empty()],
    },
  };
}

for (const owner of ["hero", "world", "game"]) {
  test(`each argument of each method of the ${owner} refuses junk`, () => {
    for (const name of Object.keys(rightCalls(start(ART))[owner])) {
      const scene = start(ART);
      const right = rightCalls(scene)[owner][name];
      if (name === "remove") scene.world.add({ id: 2, role: "zone", shape: rect(0, 0, 1, 1) });
      const hash = scene.game.hash();
      for (const [at, junk] of right.flatMap((_, at) => JUNK.map((junk) => [at, junk]))) {
        assert.throws(() => scene[owner][name](...right.with(at, junk)), SurefootError, `${name}, argument ${at}, ${String(junk)}`);
      }
      assert.equal(scene.game.hash(), hash, name);
      scene[owner][name](...right);
    }
  });
}

test("that covers every method of a character and a world that needs an argument", () => {
  const calls = rightCalls(start(ART));
  for (const [kind, covered] of [[Character, calls.hero], [World, calls.world]]) {
    const members = Object.entries(Object.getOwnPropertyDescriptors(kind.prototype));
    const lacking = members.filter(([name, { value }]) => name !== "constructor" && value?.length > 0 && !(name in covered));
    assert.deepEqual(lacking, []);
  }
});

test("whatever makes something refuses junk", async () => {
  const [level, { game }] = [Level.empty(), start(ART)];
  const calls = [
    Level.empty, Level.fromAscii, Snapshot.fromBytes, parseScript,
    (junk) => new Game(junk), (junk) => new Game(level, { tickRate: junk }), (junk) => new Level(junk), (junk) => new Snapshot(junk),
    (junk) => Level.fromFiles("a", { a: junk }), (junk) => game.addSprite(junk, {}), (junk) => game.tuning.set("run.speed", junk),
    (junk) => level.addRoom(junk), (junk) => level.addAbility(junk), (junk) => level.setSpawnPoint(junk),
    (junk) => level.add({ role: "solid", shape: junk }), (junk) => level.add({ role: "solid", shape: { polygon: junk } }),
    (junk) => level.add({ role: "solid", properties: { friction: junk }, shape: rect(0, 0, 1, 1) }),
    (junk) => level.addGrid({ rows: [[junk]], tiles: {}, cell: 8 }), (junk) => level.addGrid({ rows: [], tiles: { 1: junk }, cell: 8 }),
    (junk) => (game.speed = junk), (junk) => (game.paused = junk),
  ];
  for (const junk of JUNK) {
    calls.forEach((call) => assert.throws(() => call(junk), SurefootError, `${call} ${String(junk)}`));
    await assert.rejects(Level.load(junk), SurefootError);
  }
});

test("an error has the core's message, kind and place", () => {
  const { game, hero } = start(ART);
  assert.throws(() => hero.setAbility("dahs", true), { name: "SurefootError", kind: "unknown_name", message: /no ability called "dahs"/ });
  assert.throws(() => game.addTuning({ text: "\njump.heigth = 1" }), { line: 2, file: "tuning", message: /jump\.height/ });
  assert.throws(() => Level.fromFiles("a.tmx", { "a.tmx": Uint8Array.of(60, 0xff) }), { kind: "not_text", message: /not UTF-8/ });
  assert.throws(() => hero.teleport({ x: 1e300, y: 0 }), SurefootError);
  assert.throws(() => game.spawn({ tunning: game.tuning }), /no option called "tunning"/);
});

test("what another game owns is refused, though its id exists here too", () => {
  const [{ game, hero }, other] = [start(ART), start(ART)];
  game.addClips({ idle: 1 });
  const sprite = other.game.addClips({ idle: 1 });
  const calls = [() => game.despawn(other.hero), () => hero.meets(other.hero), () => hero.setTuning(other.game.tuning), () => hero.setSprite(sprite)];
  calls.forEach((call) => assert.throws(call, /belongs to another game/));
  assert.throws(() => game.restore(start("@*\n##").game.snapshot()), SurefootError);
});

test("what is freed, despawned or removed is refused", () => {
  const { game, hero, world } = start(ART);
  const [snapshot, level, tuning, gone] = [game.snapshot(), Level.empty(), game.addTuning(), game.spawn()];
  snapshot.free();
  level[Symbol.dispose]();
  tuning.remove();
  game.despawn(gone);
  assert.equal(game.addTuning().id, tuning.id);
  assert.throws(() => game.restore(snapshot), /snapshot has been freed/);
  assert.throws(() => game.changeLevel(level), /level has been freed/);
  assert.throws(() => hero.setTuning(tuning), /has been removed/);
  assert.throws(() => gone.x, /has no character 2/);
  game.update(0.1, () => game.free());
  game.free();
  [() => game.tick(), () => hero.x, () => world.signal("a")].forEach((call) => assert.throws(call, /game has been freed/));
});

test("a damaged snapshot or save is refused", () => {
  const { game } = start(ART);
  for (const [bytes, load] of [[game.snapshot().toBytes(), (bad) => game.restore(Snapshot.fromBytes(bad))], [game.save(), (bad) => game.loadSave(bad)]]) {
    bytes.forEach((byte, at) => assert.throws(() => load(bytes.with(at, byte ^ 0x55)), SurefootError));
  }
});

// An exception that passed through the WebAssembly would leak some of its stack each time.
test("the game plays on after many errors", () => {
  const { game, hero } = start(ART);
  for (let n = 0; n < 30_000; n++) assert.throws(() => game.world.remove(7), SurefootError);
  assert.throws(() => game.update(0.02, () => assert.fail("the game's own")), /the game's own/);
  play(game, hero, 60, Buttons.right);
  assert.equal(hero.x, 74);
});

for (const wasm of ["bytes", "new WebAssembly.Module(bytes)"]) {
  test(`a call before init says so, and a failed init can be tried again with ${wasm}`, () => {
    const script = `import { readFileSync } from "node:fs";
      import { init, Level } from "surefoot";
      try { Level.empty(); } catch (error) { console.log(error.message); }
      await init("nowhere.wasm").catch((error) => console.log(error.kind));
      await init(new Uint8Array(8)).catch((error) => console.log(error.kind));
      const bytes = readFileSync(new URL(import.meta.resolve("surefoot/surefoot.wasm")));
      await init(${wasm});
      console.log(Level.empty().isFreed);`;
    const printed = execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
    assert.match(printed, /await init\(\) first\nmissing\ninvalid\nfalse\n$/);
  });
}

test("the version is the workspace's", () => {
  assert.ok(readFileSync(inCheckout("Cargo.toml"), "utf8").includes(`\nversion = "${version}"`));
});
