// Headless Chromium, for the tests that need a page.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";

/** Opens a page until the test ends. An exception on it fails the test. */
export async function open(t, url, viewport = { width: 426, height: 240 }) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    // Chromium has no sandbox for root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
  const [page, errors] = [await browser.newPage({ viewport }), []];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.stack) && t.diagnostic(error.stack));
  t.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}
