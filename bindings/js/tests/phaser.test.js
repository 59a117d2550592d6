// The Phaser game as Vite has built it, and the plugin under it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Buttons, Game, Level } from "surefoot";
import { open } from "./browser.js";
import { inCheckout, play, serve } from "./shared.js";

const { SCREENSHOTS } = process.env;

test("the Phaser game", async (t) => {
  const { origin } = await serve(t, "../phaser-game/dist");
  const page = await open(t, `${origin}/index.html`, SCREENSHOTS ? { width: 852, height: 480 } : undefined);
  const says = (text) => page.getByText(text).waitFor();
  const picture = (name) => SCREENSHOTS && page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
  await says("Coins 0 of 15");
  const scene = await page.evaluateHandle(() => window.game.scene.scenes[0]);
  const until = (condition) => page.waitForFunction(condition, scene);
  const goat = () => scene.evaluate(({ children }) => {
    const { x, y, flipX, frame } = children.list.find((it) => it.texture?.key === "goat");
    return { x, y, flipX, frame: frame.name };
  });

  await t.test("takes keys: the goat runs, takes coins, turns and jumps", async () => {
    await page.keyboard.down("ArrowRight");
    await says(/Coins [3-9] of 15/);
    await until(({ hero, cameras }) => hero.x > 290 && cameras.main.scrollX > 0);
    await page.keyboard.up("ArrowRight");
    // On a slow machine it may have run as far as a slime.
    await until(({ hero }) => hero.state === "idle" && !hero.isInvulnerable);
    await scene.evaluate(({ hero }) => hero.teleport({ x: 260, y: 208 }));
    await picture("running");
    assert.ok(await scene.evaluate(({ children, coins }) => children.list.filter((it) => !it.visible).length === coins.taken));
    await page.keyboard.down("a");
    await until(({ hero }) => hero.facing < 0);
    await page.keyboard.up("a");
    await scene.evaluate(({ surefoot, level, hero }) => surefoot.onTick(() => (level.paused ||= hero.velocity.y < -50)));
    await page.keyboard.press("Space");
    await until(({ level }) => level.paused);
    const [drawn, feet] = [await goat(), await scene.evaluate(({ hero, level }) => hero.pixelPosition(level.alpha))];
    assert.deepEqual(drawn, { ...feet, flipX: true, frame: 6 });
    await picture("jumping");
  });

  const restart = async () => {
    await scene.evaluate((it) => new Promise((created) => it.events.once("create", () => created()) && it.scene.restart()));
  };

  await t.test("frees its game when the scene starts again", async () => {
    const old = await scene.evaluateHandle(({ level }) => level);
    await restart();
    assert.equal(await old.evaluate((level) => level.isFreed), true);
  });

  await t.test("moves the raft's sprite with the raft", async () => {
    await until(({ level }) => (level.paused = level.world.placement(24).offset.x > 10));
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const [drawn, offset] = await scene.evaluate(({ children, level }) =>
      [children.list.find((it) => it.texture?.key === "raft").x, level.world.placement(24, level.alpha).offset.x]);
    assert.equal(drawn, 744 + offset);
  });

  await t.test("hides the sprite of an object that is removed", async () => {
    const sprite = await scene.evaluateHandle(({ surefoot, level, add }) => {
      const sprite = add.sprite(0, 0, "raft");
      level.world.add({ id: 99, role: "solid", shape: { x: 0, y: 0, width: 8, height: 8 } });
      surefoot.showObject(99, sprite);
      level.world.remove(99);
      return sprite;
    });
    await page.waitForFunction((it) => !it.visible, sprite);
  });

  await t.test("has slimes to stomp on, and a goal", async () => {
    await scene.evaluate(({ hero, level, slimes }) => {
      const [slime] = slimes;
      hero.teleport({ x: slime.x, y: slime.y - 20 });
      level.paused = false;
    });
    await until(({ slimes }) => slimes.size === 2);
    await scene.evaluate(({ hero }) => hero.teleport({ x: 1260, y: 176 }));
    await page.keyboard.down("d");
    await says("You made it");
    await page.keyboard.up("d");
    await picture("goal");
    await page.keyboard.press("Enter");
    await says("Arrows and space");
  });

  await t.test("plays Phaser's tilemap as Node plays the map's file", async () => {
    const game = new Game(await Level.load(inCheckout("bindings/js/phaser-game/src/meadow.json")));
    const hero = game.spawn();
    const inputs = Array.from({ length: 600 }, (_, tick) => Buttons.right | (tick % 50 < 20 ? Buttons.jump : 0));
    const expected = inputs.map((buttons) => (play(game, hero, 1, buttons), `${game.hash()}`));
    const hashes = await scene.evaluate(({ surefoot, make }, inputs) => {
      const game = surefoot.play(make.tilemap({ key: "meadow" }));
      const hero = game.spawn();
      return inputs.map((buttons) => (hero.hold(buttons), game.tick(), `${game.hash()}`));
    }, inputs);
    assert.deepEqual(hashes, expected);
  });

  await t.test("takes the tiles of an array or a CSV by what is set to collide", async () => {
    const roles = await scene.evaluate(({ surefoot, make, cache }) => {
      cache.tilemap.add("csv", { format: 0, data: "-1,-1,-1\n0,1,2" });
      return [{ key: "csv" }, { data: [[-1, -1, -1], [0, 1, 2]] }].map((source) => {
        const map = make.tilemap({ ...source, tileWidth: 16, tileHeight: 16 });
        map.createLayer(0, map.addTilesetImage("tiles"), 100, 0).setCollision(0).getTileAt(1, 1).setCollision(false, false, true, false);
        const { world } = surefoot.play(map);
        return [108, 124, 140].map((x) => world.outlines({ x, y: 15, width: 1, height: 2 }).map((it) => it.role).join());
      });
    });
    assert.deepEqual(roles, Array(2).fill(["solid", "one_way", ""]));
  });

  await t.test("refuses a scaled layer", async () => {
    const playScaled = scene.evaluate(({ surefoot, make }) => {
      const map = make.tilemap({ data: [[0]] });
      map.createLayer(0, map.addTilesetImage("tiles")).setScale(2);
      surefoot.play(map);
    });
    await assert.rejects(playScaled, /is scaled/);
  });

  await t.test("refuses a listener that would never be called", async () => {
    await assert.rejects(scene.evaluate(({ surefoot }) => surefoot.on("landd", () => {})), /no event called "landd"/);
    await scene.evaluate(({ surefoot }) => surefoot.end());
    await assert.rejects(scene.evaluate(({ surefoot }) => surefoot.on("landed", () => {})), /call play\(\) first/);
  });

  await t.test("keeps each of the eight flips of a tile", async () => {
    const polygon = [{ x: 0, y: 0 }, { x: 12, y: 0 }, { x: 0, y: 5 }];
    const tiles = [{ id: 0, objectgroup: { objects: [{ id: 1, x: 0, y: 0, polygon }] } }];
    const size = { width: 16, height: 1, tilewidth: 16, tileheight: 16 };
    const data = Array.from({ length: 16 }, (_, at) => (at % 2 ? 0 : 1 + at * 2 ** 28));
    const tiled = {
      ...size, type: "map", version: "1.10", orientation: "orthogonal",
      tilesets: [{ ...size, firstgid: 1, name: "a", image: "a.png", imagewidth: 16, imageheight: 16, columns: 1, tilecount: 1, tiles }],
      layers: [{ ...size, type: "tilelayer", name: "solid", x: 0, y: 0, opacity: 1, visible: true, data }],
    };
    const view = { x: 0, y: 0, width: 256, height: 16 };
    const outlines = await scene.evaluate(({ surefoot, make, cache }, [data, view]) => {
      cache.tilemap.add("flips", { format: 1, data });
      return surefoot.play(make.tilemap({ key: "flips" })).world.outlines(view);
    }, [tiled, view]);
    assert.equal(outlines.length, 8);
    assert.deepEqual(outlines, new Game(Level.fromFiles("a", { a: JSON.stringify(tiled) })).world.outlines(view));
  });
});
