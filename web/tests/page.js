// The page as a visitor meets it.

const assert = require("node:assert/strict");
const fs = require("node:fs/promises");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { zipSync } = require("fflate");
const { Visitor, launch, serve, soon } = require("./visitor.js");

let browser, server;
before(async () => ([browser, server] = await Promise.all([launch(), serve()])));
after(async () => {
  await browser?.close();
  server?.close();
});

// Each story gets a new tab, and must leave no error in its console.
function story(name, tell, { query = "", prepare, phone, starts = true } = {}) {
  test(name, async () => {
    const visitor = await Visitor.of(browser, phone);
    const { page } = visitor;
    try {
      await prepare?.(page);
      await page.goto(`http://127.0.0.1:${server.address().port}/play/?widgets${query}`, { waitUntil: "commit" });
      if (starts) await visitor.sees("Restart");
      await tell(visitor, page);
    } catch (error) {
      if (!page.isClosed()) {
        await visitor.photograph("failure");
        console.error(visitor.errors, (await visitor.widgets()).map((it) => it.text).join(" | "));
      }
      throw error;
    } finally {
      await page.context().close();
    }
    assert.deepEqual(visitor.errors, []);
  });
}

const yard = (title, more = "") => `
  <map width="20" height="12" tilewidth="16" tileheight="16">
    <properties><property name="preset" value="plain"/><property name="title" value="${title}"/></properties>
    ${more}
    <objectgroup name="Things">
      <object id="1" type="solid" x="0" y="160" width="320" height="32"/>
      <object id="2" type="spawn" x="60" y="160"><point/></object>
      <object id="3" type="goal" x="260" y="128" width="16" height="32"/>
    </objectgroup>
  </map>`;

const TILED_YARD = yard("Tiled yard", `
  <tileset firstgid="1" source="../sets/Rock.tsx"/>
  <layer name="Decoration" width="20" height="12"><data encoding="csv">${
    Array.from({ length: 240 }, (_, cell) => +(cell === 161))}</data></layer>`);
const TILESET = `<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="art/rock.bmp" width="16" height="16"/></tileset>`;
const ROCK = [1, 222, 123];

function bitmap([red, green, blue]) {
  const header = Buffer.alloc(54);
  header.write("BM");
  for (const [at, value] of [[2, 54 + 768], [10, 54], [14, 40], [18, 16], [22, 16], [26, 1 | (24 << 16)]]) {
    header.writeUInt32LE(value, at);
  }
  return [...header, ...Array(256).fill([blue, green, red]).flat()];
}

// Uses short bursts, so that the character cannot leave the picture between looks.
async function walk(visitor, way, hold, release) {
  const start = await visitor.x();
  await soon(`the character moved from x = ${start}`, async () => {
    await hold();
    await visitor.frames();
    await release();
    return ((await visitor.x()) - start) * way >= 60;
  });
}

const walkByKey = (visitor, way, key) =>
  walk(visitor, way, () => visitor.page.keyboard.down(key), () => visitor.page.keyboard.up(key));

async function setJumpHeight(visitor, height) {
  await visitor.click("Tuning");
  await visitor.fill("Find", "jump.height");
  await visitor.fill("height", height);
  await visitor.sees(/edited/);
}

story("keys move the character with no click first, and never scroll the page", async (visitor, page) => {
  await visitor.photograph("start");
  await page.evaluate(() => {
    window.presses = [];
    addEventListener("keydown", (event) => presses.push(event), { capture: true });
  });
  await walkByKey(visitor, 1, "ArrowRight");
  await walkByKey(visitor, -1, "a");
  for (const key of ["Space", "ArrowDown", "ArrowUp"]) await visitor.press(key);
  assert.ok(await page.evaluate(() => presses.every((event) => event.defaultPrevented)));

  await page.keyboard.down("ArrowDown");
  await visitor.sees("crouch_idle");
  // Leaving the window lets go of the key.
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await visitor.sees("idle");
});

story("a dropped level names each missing neighbour until it is whole", async (visitor) => {
  await visitor.drop({ "yard.tmx": TILED_YARD });
  await visitor.sees(/Rock\.tsx.* is missing.*drop that file/);
  await visitor.photograph("missing");
  await visitor.drop({ "rock.tsx": TILESET });
  await visitor.sees("Tiled yard");
  await visitor.sees(/rock\.bmp.* is missing/);
  await visitor.drop({ "rock.bmp": bitmap(ROCK) });
  await visitor.seesNo(/is missing/);
  await soon("the tile was drawn", () => visitor.leftmost(ROCK));

  await visitor.drop({ "yard.tmx": "<map" });
  await visitor.sees(/still running/);
  await visitor.drop({ "yard.tmx": yard("Mended yard") });
  await visitor.sees("Mended yard");
  await visitor.drop({ "photo.png": [0, 0, 0, 1] });
  await visitor.sees(/photo\.png is a picture, and is kept/);
});

story("files that are chosen together open, and Save downloads the tuning", async (visitor, page) => {
  const files = {
    "rock.bmp": bitmap(ROCK),
    "hero.toml": "# Our hero\npreset = 'plain'\n",
    "yard.tmx": TILED_YARD,
    "Rock.tsx": TILESET,
  };
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), visitor.click("Open…")]);
  await chooser.setFiles(Object.entries(files).map(([name, content]) =>
    ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) })));
  await visitor.sees("Tiled yard");
  await visitor.sees("hero.toml");

  await setJumpHeight(visitor, "72");
  await visitor.photograph("tuning");
  const leave = () => page.evaluate(() => void setTimeout(() => (location.href = "about:blank")));
  const [question] = await Promise.all([page.waitForEvent("dialog"), leave()]);
  assert.equal(question.type(), "beforeunload");
  await question.dismiss();

  const saved = await visitor.download("Save");
  assert.equal(saved.name, "hero.toml");
  assert.match(String(saved.bytes), /# Our hero[^]*height = 72/);
  await visitor.seesNo(/edited/);
  page.on("dialog", () => visitor.errors.push("it asked, with nothing unsaved"));
  await Promise.all([page.waitForURL("about:blank"), leave()]);
});

story("a world and a replay each wait for their maps", async (visitor) => {
  const maps = [{ fileName: "maps/west.tmx", x: 0, y: 0 }];
  await visitor.drop({ "land.world": JSON.stringify({ type: "world", maps }) });
  await visitor.sees(/west\.tmx.*drop that file/);
  await visitor.drop({ "west.tmx": yard("West") });
  await visitor.seesNo(/drop that file/);
  await visitor.seesNo("The grand tour");

  await visitor.click("Time");
  await visitor.press("Space");
  await visitor.click("Save replay…");
  const saved = await visitor.download("Save here");
  assert.equal(saved.name, "land.replay");
  await visitor.click("Level");
  await visitor.click("Forget my files");
  await visitor.sees("The grand tour");
  await visitor.drop({ "land.replay": [...saved.bytes] });
  await visitor.sees(/land\.world.* is missing/);
  await visitor.drop({ "land.world": JSON.stringify({ type: "world", maps }), "west.tmx": yard("West") });
  await visitor.sees(/land\.replay: the same for all/);
  await visitor.photograph("replay");
});

story("a long check can be cancelled, and one that depends on a door is settled", async (visitor) => {
  await visitor.sees("Loop course");
  await visitor.click("Check");
  await visitor.click("whole area");
  await visitor.click("Check the level");
  await visitor.sees(/Looking for routes: (?!0\.0)/);
  await visitor.photograph("checking");
  await visitor.click("Cancel");
  await visitor.sees(/not final: the search was stopped/);

  const door = `<objectgroup name="Doors"><object id="4" type="Door" x="200" y="-200" width="16" height="360"/></objectgroup>`;
  await visitor.drop({ "yard.tmx": yard("Yard", door) });
  await visitor.sees("Yard");
  await visitor.click("whole area");
  await visitor.click("Check the level");
  await visitor.sees("Traps: 0");
  await visitor.sees("It depends");
  await visitor.photograph("depends");
  await visitor.click("The player can always pass");
  await visitor.sees(/^Reachable in/);
}, { query: "&level=loop" });

story("a gamepad that is plugged in later plays, and a paused page rests", async (visitor, page) => {
  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { id: "A pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    window.looks = 0;
    navigator.getGamepads = () => (looks++, [window.pad]);
    const graphics = document.querySelector("canvas").getContext("webgl2");
    const clear = graphics.clear.bind(graphics);
    window.paints = 0;
    graphics.clear = (what) => (paints++, clear(what));
  });
  const looked = (times) => page.evaluate(async (times) => {
    for (const until = looks + times; looks < until; ) await new Promise((wake) => setTimeout(wake, 4));
  }, times);
  const lean = (x) => page.evaluate((x) => (pad.axes[0] = x), x);
  const tap = async (button) => {
    for (const pressed of [true, false]) {
      await page.evaluate(([button, pressed]) => (pad.buttons[button] = { pressed, value: +pressed }), [button, pressed]);
      await looked(2);
    }
  };
  await looked(2);
  await walk(visitor, 1, () => lean(1), () => lean(0.1));
  await visitor.sees("Gamepad");
  await visitor.photograph("gamepad");

  await tap(9);
  await visitor.sees("Ghost");
  await soon("the page drew nothing while the stick drifted", async () => {
    const before = await page.evaluate(() => paints);
    await lean(Math.random() / 10);
    await looked(60);
    return before > 0 && (await page.evaluate(() => paints)) === before;
  });
  await tap(9);
  await visitor.seesNo("Ghost");
  await page.evaluate(() => (window.pad = null));
  await visitor.seesNo("Gamepad");
});

const PHONE = { width: 390, height: 844 };
const CASES = path.join(__dirname, "../../crates/surefoot-playground/tests/playground/cases");

story("on a phone, one thumb runs while the other jumps", async (visitor) => {
  const [stick, jump] = [await visitor.sees("the stick"), await visitor.sees("the jump button")];
  const leaning = { x: stick.x + 50, y: stick.y };
  await walk(visitor, 1, () => visitor.touch(leaning), () => visitor.touch());
  await visitor.touch({ x: stick.x, y: stick.y + 50 });
  await visitor.sees("crouch_idle");
  await visitor.touch();
  await visitor.sees("idle");
  await visitor.touch(leaning);
  await visitor.touch(leaning, jump);
  await visitor.photograph("phone");
  await visitor.touch();
  await visitor.click("Why");
  await visitor.sees(/run -> jump/);
  assert.equal(await visitor.find(/-> dash/), undefined);
}, { phone: PHONE });

story("on a phone, an unclear level is mended in the Level panel, and is there at the next visit", async (visitor, page) => {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), visitor.click("Open…")]);
  await chooser.setFiles(["ambig.tmx", "mytiles.tsx", "mytiles.png"].map((name) => path.join(CASES, name)));
  await visitor.sees("Which is the ground?");
  await visitor.photograph("unclear");
  await visitor.click("Tile Layer 1 is solid");
  await visitor.sees(/edited: ambig\.surefoot\.toml/);

  await soon("the edit was kept", () => page.evaluate(() => new Promise((resolve) => {
    indexedDB.open("surefoot").onsuccess = ({ target }) => {
      const reading = target.result.transaction("surefoot").objectStore("surefoot").get(location.pathname);
      reading.onsuccess = () => resolve(reading.result?.[0].includes("Tile Layer 1"));
    };
  })));
  page.on("dialog", (question) => question.accept());
  await page.reload();
  await visitor.click("Level");
  await visitor.sees(/edited: ambig\.surefoot\.toml/);
  const saved = await visitor.download("Save");
  assert.equal(saved.name, "ambig.surefoot.toml");
  assert.match(String(saved.bytes), /solid = \[\s*"layer:Tile Layer 1"/);
  await visitor.click("Level");
  const stick = await visitor.sees("the stick");
  await walk(visitor, 1, () => visitor.touch({ x: stick.x + 50, y: stick.y }), () => visitor.touch());
}, { phone: PHONE });

story("a folder keeps its paths, whether it is chosen or dropped, and shows its progress", async (visitor, page) => {
  const root = await fs.mkdtemp(path.join(os.tmpdir(), "surefoot-"));
  try {
    for (const name of ["chosen/east", "chosen/west", "dropped/north", "dropped/south"]) {
      await fs.mkdir(path.join(root, name), { recursive: true });
      await fs.writeFile(path.join(root, name, "map.tmx"), yard(name));
    }
    for (let number = 0; number < 150; number++) {
      await fs.writeFile(path.join(root, `dropped/${number}.bmp`), Buffer.from(bitmap(ROCK)));
    }
    await visitor.click("Levels");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), visitor.click("Open a folder…")]);
    await chooser.setFiles(path.join(root, "chosen"));
    await visitor.click("west/map.tmx");
    await visitor.sees("chosen/west");

    await page.evaluate(() => {
      const canvas = document.querySelector("canvas");
      const note = () => (window.sawProgress ||= /Reading file|through the folder/.test(canvas.dataset.widgets));
      new MutationObserver(note).observe(canvas, { attributes: true });
    });
    const devTools = await page.context().newCDPSession(page);
    const data = { items: [], files: [path.join(root, "dropped")], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await devTools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
    await visitor.sees("Which level?");
    await visitor.sees(/and 142 more: each is a picture/);
    assert.ok(await page.evaluate(() => window.sawProgress));
  } finally {
    await fs.rm(root, { recursive: true });
  }
});

story("a zip keeps its paths", async (visitor) => {
  const bytes = (text) => new TextEncoder().encode(text);
  const zip = zipSync({
    "maps/yard.tmx": bytes(TILED_YARD),
    "sets/Rock.tsx": bytes(TILESET),
    "sets/art/rock.bmp": Uint8Array.from(bitmap(ROCK)),
    "old/art/rock.bmp": Uint8Array.from(bitmap([9, 9, 9])),
  });
  await visitor.drop({ "game.zip": [...zip] });
  await visitor.sees("Tiled yard");
  await soon("the tile was drawn", () => visitor.leftmost(ROCK));
});

story("a link carries the level and the tuning to another visitor", async (visitor, page) => {
  await visitor.sees("Loop course");
  await setJumpHeight(visitor, "77,5");
  await visitor.click("Copy link");
  const link = await soon("the link was copied", () => page.evaluate(() => navigator.clipboard.readText()));
  const other = await Visitor.of(browser);
  await page.close();
  await other.page.goto(link.replace("?", "?widgets&"));
  await other.sees("Loop course");
  await other.click("Tuning");
  await other.sees(/^77\.5 px/);
  assert.deepEqual([other.errors, new URL(other.page.url()).hash], [[], ""]);
  await other.page.context().close();
}, { query: "&level=loop" });

let deliver;
story("it says that it is loading", async (visitor, page) => {
  await page.getByText("Loading the playground").waitFor();
  await visitor.photograph("loading");
  deliver();
  await page.locator("main").waitFor({ state: "hidden" });
}, {
  starts: false,
  prepare(page) {
    const delivery = new Promise((resolve) => (deliver = resolve));
    return page.route("**/*.wasm", (route) => delivery.then(() => route.continue()));
  },
});

story("without WebGL it says what it needs", async (visitor, page) => {
  await page.getByText("needs WebGL").waitFor();
  await visitor.photograph("no-webgl");
}, {
  starts: false,
  prepare: (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)),
});
