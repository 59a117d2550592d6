// Runs each sample of the manual, in the project that has nothing but the package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { open } from "./browser.js";
import { inCheckout, serve } from "./shared.js";

const { EMPTY_PROJECT } = process.env;
const manual = readFileSync(inCheckout("docs/javascript.md"), "utf8");
const samples = (language) => [...manual.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map((match) => match[1]);
const run = (cwd, ...command) => execFileSync(command[0], command.slice(1), { cwd, encoding: "utf8" });

const FIRST_LINES = 'import { Buttons, Game, init, Level, parseScript, Snapshot, SurefootError } from "surefoot";\nawait init();\n';
const scripts = samples("js").map((code, at) => ({ name: `sample-${at + 1}.mjs`, code: at === 0 ? code : FIRST_LINES + code }));
scripts.forEach(({ name, code }) => writeFileSync(join(EMPTY_PROJECT, name), code));

for (const { name, code } of scripts) {
  test(`${name} prints what its comments say`, () => {
    const promised = [...code.matchAll(/console\.log\(.*\/\/ (.*)/g)].map((match) => match[1]);
    assert.notEqual(promised.length, 0);
    assert.deepEqual(run(EMPTY_PROJECT, process.execPath, name).trim().split("\n"), promised);
  });
}

test("the samples fit the package's types, and wrong names do not", () => {
  const wrong = ['game.addTuning({ preset: "agil" })', 'game.tuning.set("jump.height", true)', 'game.tick()[0].kind === "landd"', "game.spawn().setSprite(game.tuning)"];
  const lines = wrong.map((line) => `// @ts-expect-error\n${line};\n`);
  writeFileSync(join(EMPTY_PROJECT, "wrong.mts"), `${FIRST_LINES}const game = new Game(Level.empty());\n${lines.join("")}`);
  const flags = "--noEmit --strict --allowJs --checkJs --target es2022 --module nodenext".split(" ");
  const tsc = () => run(EMPTY_PROJECT, resolve("node_modules/.bin/tsc"), ...flags, "wrong.mts", ...scripts.map(({ name }) => name));
  try {
    tsc();
  } catch (error) {
    assert.fail(error.stdout);
  }
});

test("the script tag's sample draws the level, and takes keys", async (t) => {
  writeFileSync(join(EMPTY_PROJECT, "index.html"), samples("html")[0]);
  const page = await open(t, `${(await serve(t, EMPTY_PROJECT)).origin}/index.html`, { width: 660, height: 500 });
  // The goat's scarf.
  const scarfX = () => {
    const { data, width } = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 320, 240);
    const at = new Uint32Array(data.buffer).indexOf(0xff4f54f0);
    return at >= 0 && at % width;
  };
  const before = await (await page.waitForFunction(scarfX)).jsonValue();
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(`(${scarfX})() > ${before + 60}`);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, "canvas.png") });
});

test("the Phaser sample plays from Vite's development server", async (t) => {
  const root = resolve("../phaser-game");
  writeFileSync(join(root, "sample.ts"), `${samples("ts")[0].replace("new Phaser.Game", "const game = $&")}
    import { levelFromTilemap } from "surefoot/phaser";
    Object.assign(window, { game, levelFromTilemap });`);
  writeFileSync(join(root, "sample.html"), '<script type="module" src="sample.ts"></script>');
  run(root, "node_modules/.bin/tsc", ..."--noEmit --strict --skipLibCheck --target es2022 --module preserve sample.ts".split(" "));
  const { createServer } = await import(join(root, "node_modules/vite/dist/node/index.js"));
  const vite = await (await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } })).listen();
  t.after(() => vite.close());
  const page = await open(t, `${vite.resolvedUrls.local[0]}sample.html`);
  const heroX = "window.game?.scene.scenes[0]?.children.list.at(-1)?.x";
  await page.waitForFunction(`${heroX} === 40`);
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(`${heroX} > 100`);

  const roleOfSlimes = await page.evaluate(() => {
    const [{ surefoot, make }] = window.game.scene.scenes;
    const level = window.levelFromTilemap(make.tilemap({ key: "meadow" }), { mapping: { slime: "hazard" } });
    return surefoot.play(level).entities.find((entity) => entity.class === "slime").role;
  });
  assert.equal(roleOfSlimes, "hazard");
});
