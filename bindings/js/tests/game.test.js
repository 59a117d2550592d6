// Each part of the API reaches the part of the core that it names.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Buttons, Game, Level, parseScript, Snapshot } from "surefoot";
import { inCheckout, ofKind, play, rect, start } from "./shared.js";

const FLAT = "....@...............\n####################";

test("an event names its character, its object and its contact, with y down", () => {
  const { game, hero, world } = start("@.\n..\n..\n..");
  world.add({ id: 2n ** 60n, role: "solid", properties: { tag: "moss" }, shape: rect(0, 48, 32, 8) });
  const [landing] = ofKind(play(game, hero, 60), "landed");
  assert.equal(landing.character, hero);
  assert.deepEqual([landing.object, landing.text, landing.point.y, landing.direction], [2n ** 60n, "moss", 48, { x: 0, y: -1 }]);
  assert.ok(landing.speed > 0);
  assert.deepEqual(hero.contacts.map((hit) => hit.tag), ["moss"]);
  assert.deepEqual(hero.groundNormal, hero.up);
});

test("a character tells what it is doing", () => {
  const { game, hero } = start("#.@.\n####");
  assert.deepEqual([hero.ledgeAhead(100) > 0, hero.wallAhead(100)], [true, undefined]);
  play(game, hero, 30, Buttons.left);
  const { size, bounds, facing, held, isGrounded, isPushing, isInWater } = hero;
  assert.deepEqual(bounds, rect(16, 16 - size.y, size.x, size.y));
  assert.deepEqual([facing, held, isGrounded, isPushing, isInWater], [-1, Buttons.left, true, true, false]);
  assert.ok(hero.wallAhead(4) < 1 && hero.stateTicks > 0);
  hero.setProbing(true);
  game.tick();
  assert.ok(hero.probes.some((probe) => probe.hit && probe.points.length > 1));
});

const ORDERS = {
  addImpulse: [(hero) => hero.addImpulse({ x: 0, y: -300 }), (hero) => hero.velocity.y < 0],
  setForce: [(hero) => hero.setForce({ x: 0, y: -9000 }), (hero) => hero.ownVelocity.y < 0],
  hurt: [(hero) => hero.hurt({ x: 50, y: -50 }), (hero) => hero.isInvulnerable && !hero.hurt({ x: 0, y: 0 })],
  setGravityDirection: [(hero) => hero.setGravityDirection({ x: 0, y: -1 }), (hero) => hero.velocity.y < 0],
  setFacing: [(hero) => hero.setFacing(-300), (hero) => hero.facing === -1],
  setLayer: [(hero) => hero.setLayer(3), (hero) => hero.layer === 3],
  enterState: [(hero) => hero.enterState("dash"), (hero) => hero.state === "dash"],
  walkTo: [(hero) => hero.walkTo({ x: 0, y: 16 }), (hero) => hero.isWalkingTo && hero.x < 72],
  setAbility: [(hero) => hero.setAbility("jump", false), (hero) => !hero.hasAbility("jump")],
  "hold with a stick": [(hero) => hero.hold(0, { stick: { x: -1, y: 0 } }), (hero) => hero.x < 72],
  respawn: [(hero) => [hero.setRespawnPoint({ x: 200, y: 16 }), hero.respawn()], (hero) => hero.x === hero.respawnPoint.x && hero.x === 200],
};
for (const [name, [order, isObeyed]] of Object.entries(ORDERS)) {
  test(`a character obeys ${name}`, () => {
    const [told, left] = [start(FLAT), start(FLAT)];
    order(told.hero);
    [told, told, left, left].forEach(({ game }) => game.tick());
    assert.deepEqual([isObeyed(told.hero), isObeyed(left.hero)], [true, false]);
  });
}

test("a lock, a pause and a modifier hold a character back", () => {
  const distance = (order) => {
    const { game, hero } = start(FLAT);
    order(hero);
    play(game, hero, 40, Buttons.right);
    return hero.x - game.spawnPoint.x;
  };
  assert.deepEqual([distance((hero) => hero.lockInput(Infinity)), distance((hero) => hero.setPaused(true))], [0, 0]);
  assert.ok(distance((hero) => hero.modify("speed", 0.5)) < 0.6 * distance(() => {}));
});

test("collecting and respawning can be turned off", () => {
  const { game, hero } = start("@.*.^...\n########");
  hero.setCollects(false);
  hero.setRespawns(false);
  const kinds = new Set(play(game, hero, 50, Buttons.right).map((event) => event.kind));
  assert.deepEqual(["hazard", "collected", "respawned"].filter((kind) => kinds.has(kind)), ["hazard"]);
});

test("characters meet, and a solid one is stood on", () => {
  const { game, hero } = start("...\n...\n...\n.@.\n###");
  const rider = game.spawn({ at: { x: 24, y: 8 }, id: 40 });
  const normal = Array.from({ length: 30 }, () => (game.tick(), rider.meets(hero))).find(Boolean);
  assert.deepEqual(normal, { x: 0, y: -1 });
  hero.setSolid({ role: "one_way", id: 9 });
  rider.teleport({ x: 24, y: 8 });
  play(game, hero, 30);
  assert.deepEqual([rider.y, rider.contacts[0].object], [hero.bounds.y, 9]);
  hero.setSolid();
  play(game, hero, 30);
  assert.equal(rider.y, hero.y);
});

test("a tuning's keys are read and changed, in their own types", () => {
  const { game, hero } = start(FLAT);
  const tuning = game.addTuning({ text: "preset = 'plain'\njump.height = 20", scale: 2, keys: { "body.stand": [8, 9] } });
  assert.deepEqual([tuning.get("jump.height"), tuning.get("body.stand")], [40, [8, 9]]);
  tuning.set("controls.jump", ["Enter"]);
  tuning.set("abilities.dash", true);
  assert.deepEqual([tuning.get("controls.jump"), tuning.get("abilities.dash")], [["Enter"], true]);
  assert.equal(Math.round(Math.min(...tuning.jumpArc().map((feet) => feet.y))), -40);
  hero.setTuning(tuning);
  assert.equal(hero.tuning, tuning);
  assert.deepEqual(hero.size, { x: 8, y: 9 });
});

test("a movement set can be chosen", () => {
  const { game, hero } = start(FLAT);
  hero.setTuning(game.addTuning({ text: "[sets.tired]\nrun.speed = 10" }));
  hero.chooseMovementSet("tired");
  play(game, hero, 30, Buttons.right);
  assert.deepEqual([hero.movementSet, hero.velocity.x], ["tired", 10]);
});

test("the clock runs the ticks that are due, and draws between them", () => {
  const { game, hero } = start(FLAT);
  hero.hold(Buttons.right);
  const places = [];
  game.update(3.5 / 60, () => places.push(hero.x));
  assert.equal(places.length, 3);
  assert.ok(Math.abs(game.alpha - 0.5) < 1e-9);
  assert.ok(Math.abs(hero.positionAt(0.5).x - (places[1] + places[2]) / 2) < 1e-9);
  assert.ok(Number.isInteger(hero.pixelPosition(0.5).x));
  const ticksIn = (seconds) => -game.ticks + (game.update(seconds), game.ticks);
  game.speed = 0.5;
  assert.deepEqual([game.speed, ticksIn(0.2)], [0.5, 6]);
  game.stepOnce();
  assert.deepEqual([game.paused, ticksIn(0.2), ticksIn(0.2)], [true, 1, 0]);
  game.paused = false;
  game.hitStop(1);
  assert.equal(ticksIn(0.2), 0);
});

test("a press between two ticks still jumps", () => {
  const { game, hero } = start(FLAT);
  hero.press(Buttons.jump);
  assert.deepEqual(game.update(0.001), []);
  assert.equal(ofKind(game.update(0.05), "jumped").length, 1);
});

test("a world is built from a grid and shapes, and edited", () => {
  const level = Level.empty();
  const ramp = { role: "solid", shape: { polygon: [{ x: 0, y: 8 }, { x: 16, y: 0 }, { x: 16, y: 8 }] } };
  const grid = level.addGrid({ rows: [[0, 1, -1, 2]], tiles: { 0: "solid", 1: [ramp], 2: "water" }, cell: { x: 16, y: 8 }, origin: { x: 0, y: 32 } });
  level.add({ id: 1, role: "one_way", properties: { path: [{ x: 0, y: -60 }], move_time: 1 }, shape: rect(200, 0, 40, 4) });
  level.add({ id: 2, role: "solid", properties: { driven: true }, shape: { polyline: [{ x: 100, y: 0 }, { x: 140, y: 0 }] } });
  level.addAbility("keycard");
  level.add({ role: "collectible", properties: { grants: "keycard" }, shape: rect(0, 24, 16, 8) });
  level.addRoom(rect(0, -100, 300, 200));
  level.setSpawnPoint({ x: 8, y: 32 });
  const game = new Game(level, { tickRate: 30 });
  const [hero, { world }] = [game.spawn(), game];
  world.warp(2, { offset: { x: 0, y: 5 } });
  play(game, hero, 15);
  assert.deepEqual([game.tickRate, game.bounds, hero.hasAbility("keycard")], [30, rect(0, -100, 300, 200), true]);
  assert.deepEqual([1, 2].map((id) => world.placement(id).offset.y), [-30, 5]);
  assert.equal(world.castRay({ x: 24, y: 0 }, { x: 24, y: 99 }).distance, 36);
  assert.deepEqual(world.outlines(rect(50, 30, 10, 10)).map((outline) => outline.role), ["water"]);

  const cell = world.cellAt({ x: 8, y: 33 }, grid);
  assert.deepEqual([world.gridCount, world.tile(cell)], [1, 0]);
  world.setTile(cell, undefined);
  assert.deepEqual(world.editedTiles(), [{ grid, column: 0, row: 0 }]);
  world.setKeys("gold", 2);
  world.setSignal("lit", true);
  assert.deepEqual([world.keys("gold"), world.signal("lit"), world.signal("other")], [2, true, false]);
});

test("a character goes on into another level", () => {
  const { game, hero } = start(FLAT);
  play(game, hero, 5);
  game.changeLevel(Level.fromAscii("..\n.@\n##"));
  hero.teleport(game.spawnPoint);
  play(game, hero, 9);
  assert.deepEqual([game.ticks, hero.position], [9, { x: 24, y: 32 }]);
});

test("a sprite gives the frame to draw, and a camera the view", async () => {
  const { game, hero } = start(FLAT);
  hero.setSprite(await game.loadSprite(inCheckout("examples/assets/goat.json")));
  hero.setCamera(64, 16);
  play(game, hero, 20, Buttons.left);
  const { image, source, corners } = hero.picture();
  assert.deepEqual([hero.animation.clip, hero.animation.isMirrored, source.width], ["run", true, 24]);
  assert.ok(corners[0].x > corners[1].x);
  assert.equal(game.images[image], inCheckout("examples/assets/goat.png"));
  play(game, hero, 90);
  const before = hero.view();
  hero.setFraming("offset_x", 60);
  play(game, hero, 90);
  assert.ok(before.width === 64 && hero.view().x > before.x + 10);
});

test("rows and flags choose among the engine's clips", () => {
  const { game, hero } = start(FLAT);
  hero.setSprite(game.addClips({ a: 1, b: 1 }, { rows: "[[row]]\nclip = 'a'\n[[row]]\nclip = 'b'\nflags = ['armed']" }));
  const clip = () => (game.tick(), hero.animation?.clip);
  assert.equal(clip(), "a");
  hero.setAnimationFlag("armed", true);
  assert.equal(clip(), "b");
  hero.setSprite();
  assert.equal(clip(), undefined);
});

test("a rollback brings back the very same character", () => {
  const { game, hero } = start(FLAT);
  play(game, hero, 3);
  const bytes = game.snapshot().toBytes();
  game.despawn(hero);
  assert.deepEqual([hero.exists, game.character(hero.id)], [false, undefined]);
  const snapshot = Snapshot.fromBytes(bytes.buffer);
  game.restore(snapshot);
  assert.equal(snapshot.ticks, 3);
  assert.equal(game.characters[0], hero);
});

test("a character finds its way, and can be called off", () => {
  const { game, hero } = start("........\n........\n@..#....\n########");
  game.setNavigationBudget(10_000);
  hero.prepareNavigation();
  hero.goTo({ x: 104, y: 48 });
  play(game, hero, 240);
  assert.deepEqual([hero.navigation, Math.abs(hero.x - 104) < 8], ["arrived", true]);
  hero.stopNavigating();
  assert.equal(hero.navigation, "idle");
});

test("the checker gives a route that plays, and a reason for a no", () => {
  const { game, hero } = start("......###\n@..#.G#*#\n#########");
  assert.equal(hero.check().findings().verdict, "out_of_budget");
  assert.equal(hero.check({ goalOnly: true }).run().targets.length, 1);
  const check = hero.check();
  const { verdict, route, targets } = check.run();
  assert.deepEqual([verdict, check.ticks > 0], ["reachable", true]);
  assert.match(targets[1].reason, /walled/);
  const events = parseScript(route).flatMap(({ ticks, buttons }) => play(game, hero, ticks, buttons));
  assert.equal(ofKind(events, "goal").length, 1);
});
