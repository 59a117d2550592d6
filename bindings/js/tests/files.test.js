// Levels from paths, URLs and bytes.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Buttons, Game, Level } from "surefoot";
import { inCheckout, play, serve } from "./shared.js";

const ASSETS = inCheckout("examples/assets");

const map = (inside) => `<map width="2" height="2" tilewidth="16" tileheight="16">${inside}
  <layer name="Ground" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer></map>`;
const objects = (inside) => `<objectgroup name="Things">${inside}</objectgroup>`;

function folderOf(t, files) {
  const folder = mkdtempSync(join(tmpdir(), "surefoot-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

function hashAfterARun(level) {
  const game = new Game(level);
  play(game, game.spawn(), 200, Buttons.right);
  return game.hash();
}

test("a path, a URL and bytes give the same level", async (t) => {
  const { origin, requests } = await serve(t, ASSETS);
  const files = Object.fromEntries(readdirSync(ASSETS).map((name) => [name, readFileSync(join(ASSETS, name))]));
  const levels = [await Level.load(join(ASSETS, "meadow.tmx")), await Level.load(`${origin}/meadow.tmx?v=2`), Level.fromFiles("meadow.tmx", files)];
  assert.equal(new Set(levels.map(hashAfterARun)).size, 1);
  assert.equal(new Set(requests).size, requests.length, "nothing is fetched twice");

  const game = new Game(levels[1]);
  assert.deepEqual([game.warnings, game.properties], [['left to the game: 3 × "slime"'], { title: "The meadow" }]);
  const drawn = new Set(game.world.art(game.bounds).map((picture) => game.images[picture.image]));
  assert.deepEqual([...drawn], ["mountains", "hills", "tiles", "raft"].map((name) => `${origin}/${name}.png`));
});

test("a tileset in another folder is fetched from there alone, whatever its name", async (t) => {
  const { origin, requests } = await serve(t, folderOf(t, {
    "maps/été 1.tmx": map('<tileset firstgid="1" source="..\\sets\\100% #1.tsx"/>'),
    "sets/100% #1.tsx": '<tileset name="a" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>',
  }));
  await Level.load(new URL("maps/été 1.tmx", origin));
  assert.deepEqual(requests.filter((path) => path.endsWith(".tsx")), ["/sets/100% #1.tsx"]);
});

test("a mapping file is found, and the mapping option overrides it", async (t) => {
  const folder = folderOf(t, { "a.tmx": map(objects('<object id="1" type="Saw" width="4" height="4"/>')), "a.surefoot.toml": 'hazard = ["Saw"]' });
  const { origin } = await serve(t, folder);
  const roleOf = async (options) => new Game(await Level.load(`${origin}/a.tmx`, options)).entities[0].role;
  assert.equal(await roleOf(), "hazard");
  assert.equal(await roleOf({ mapping: { Saw: { role: "spring", properties: { speed: 9 } } } }), "spring");
});

test("a Tiled project is found on disk, and named for a server", async (t) => {
  const bat = { name: "Bat", type: "class", members: [{ name: "wings", type: "int", value: 2 }] };
  const folder = folderOf(t, { "maps/a.tmx": map(objects('<object id="1" type="Bat"/>')), "100% #1.tiled-project": JSON.stringify({ propertyTypes: [bat] }) });
  const { origin } = await serve(t, folder);
  for (const level of [Level.load(join(folder, "maps/a.tmx")), Level.load(`${origin}/maps/a.tmx`, { extraFiles: ["../100% #1.tiled-project"] })]) {
    assert.deepEqual(new Game(await level).entities[0].properties, { wings: 2 });
  }
});

test("a world has all its rooms, and ids too large for a number work", async (t) => {
  const room = map(objects('<object id="1" type="collectible" width="4" height="4"/>'));
  const maps = ["a.tmx", "b.tmx"].map((fileName, at) => ({ fileName, x: 32 * at, y: 0, width: 32, height: 32 }));
  const path = join(folderOf(t, { "a.tmx": room, "b.tmx": room, "all.world": JSON.stringify({ type: "world", maps }) }), "all.world");
  const game = new Game(await Level.load(path, { level: "b" }));
  assert.deepEqual(game.entities.map(({ id }) => [typeof id, game.world.placement(id).bounds.x]), [["bigint", 0], ["bigint", -32]]);
  assert.equal(new Game(await Level.load(path, { oneRoom: true })).bounds.width, 32);
});

test("a level in a data URL loads, as a bundler may inline it", async () => {
  const level = await Level.load(`data:text/xml;base64,${btoa(map(""))}`);
  assert.equal(new Game(level).spawnPoint.y, 16);
});

test("a URL or an extra file that names no path is refused", async () => {
  await assert.rejects(Level.load("file:///%E9.tmx"), { name: "SurefootError", message: /UTF-8/ });
  await assert.rejects(Level.load("data:,", { extraFiles: ["a.tmx"] }), { name: "SurefootError", message: /an extra file/ });
});

test("a tile whose shape is undefined fills its cell", () => {
  const level = Level.empty();
  level.addGrid({ cell: 8, rows: [[1]], tiles: { 1: { role: "solid", shape: undefined } } });
  assert.equal(new Game(level).world.castRay({ x: 4, y: -9 }, { x: 4, y: 9 }).distance, 9);
});

test("a missing file is named, also when the server answers with its page", async (t) => {
  const folder = folderOf(t, { "a.tmx": map('<tileset firstgid="1" source="gone.tsx"/>') });
  const page = (response) => response.writeHead(200, { "content-type": "text/html" }).end("<html>");
  for (const base of [folder, (await serve(t, folder)).origin, (await serve(t, folder, page)).origin]) {
    await assert.rejects(Level.load(`${base}/a.tmx`), { kind: "missing", message: /"gone.tsx" is missing/ });
    await assert.rejects(Level.load(`${base}/b.tmx`), { kind: "missing", message: /b.tmx: there is no such file/ });
  }
});

test("a server's failure is not taken for a missing file", async (t) => {
  const { origin } = await serve(t, folderOf(t, { "a.tmx": map("") }), (response) => response.writeHead(500).end());
  await assert.rejects(Level.load(`${origin}/a.tmx`), { kind: "io", message: /answered 500/ });
});

test("a sprite comes from files at hand", () => {
  const game = new Game(Level.empty());
  const hero = game.spawn();
  hero.setSprite(game.addSprite("art/goat.json", { "art/goat.json": readFileSync(join(ASSETS, "goat.json")) }));
  game.tick();
  assert.equal(game.images[hero.picture().image], "art/goat.png");
});
