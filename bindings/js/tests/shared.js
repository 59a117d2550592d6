// What the tests share. `.ci/js` copies them out of the checkout, and names that in the environment.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { Game, init, Level } from "surefoot";

await init();

export const inCheckout = (...parts) => join(process.env.CHECKOUT, ...parts);

/** A game of a level in text, and a character at its spawn point. */
export function start(art) {
  const game = new Game(Level.fromAscii(art));
  return { game, hero: game.spawn(), world: game.world };
}

/** Holds the buttons for some ticks, and gives the events. */
export function play(game, hero, ticks, buttons = 0) {
  hero.hold(buttons);
  return Array.from({ length: ticks }, () => game.tick()).flat();
}

export const ofKind = (events, kind) => events.filter((event) => event.kind === kind);

export const rect = (x, y, width, height) => ({ x, y, width, height });

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };

/** Serves a folder on loopback until the test ends. `lacking` answers for a file that is not there. */
export async function serve(t, folder, lacking = (response) => response.writeHead(404).end()) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    requests.push(path);
    const content = await readFile(join(folder, path)).catch(() => null);
    if (!content) return lacking(response);
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(content);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}
