// A server for the built site on loopback, and a visitor to it. `.ci/web` sets the environment.

const assert = require("node:assert/strict");
const fs = require("node:fs/promises");
const http = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

const { CHROMIUM, SITE, SCREENSHOTS } = process.env;
const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
const SCARF = [0xf0, 0x54, 0x4f];
// A busy machine with no graphics card draws slowly, and fewer pixels help.
const PATIENCE = 60_000;
const SCALE = SCREENSHOTS ? 1 : 0.5;

async function serve() {
  const server = http.createServer(async (request, response) => {
    const name = new URL(request.url, "http://site").pathname.replace(/\/$/, "/index.html");
    const content = await fs.readFile(path.join(SITE, name)).catch(() => null);
    const type = TYPES[path.extname(name)] ?? "application/octet-stream";
    response.writeHead(content ? 200 : 404, { "content-type": type, "content-length": content?.length ?? 0 });
    response.end(content);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return server;
}

function launch() {
  return chromium.launch({
    executablePath: CHROMIUM,
    // Chromium has no sandbox for root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
      "--disable-background-networking", "--disable-component-update", "--disable-sync",
      `--force-device-scale-factor=${SCALE}`],
  });
}

// Tries until there is a true value, and gives that.
async function soon(what, attempt) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; ) {
    const value = await attempt();
    if (value) return value;
    await new Promise((wake) => setTimeout(wake, 50));
  }
  assert.fail(`it never happened that ${what}`);
}

class Visitor {
  errors = [];

  // With a `phone`'s size, the visitor has fingers and no mouse.
  static async of(browser, phone) {
    const device = phone ? { viewport: phone, hasTouch: true, isMobile: true } : { viewport: { width: 1280, height: 720 } };
    const context = await browser.newContext({ ...device, deviceScaleFactor: SCALE, permissions: ["clipboard-read", "clipboard-write"] });
    return new Visitor(await context.newPage(), Boolean(phone));
  }

  constructor(page, hasFingers) {
    this.page = page;
    this.hasFingers = hasFingers;
    page.setDefaultTimeout(PATIENCE);
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(String(error)));
  }

  async widgets() {
    const lines = (await this.page.getAttribute("canvas", "data-widgets")) ?? "";
    const found = [...lines.matchAll(/^(\S+) (\S+) (\S+) (.*)$/gm)];
    return found.map(([, x, y, role, text]) => ({ x: +x, y: +y, role, text }));
  }

  // A string must be the whole text.
  async find(wanted) {
    const matches = ({ text }) => (wanted.test ? wanted.test(text) : text === wanted);
    return (await this.widgets()).find(matches);
  }

  sees(wanted) {
    return soon(`the page showed ${wanted}`, () => this.find(wanted));
  }

  seesNo(wanted) {
    return soon(`${wanted} went away`, async () => !(await this.find(wanted)));
  }

  frames(count = 3) {
    return this.page.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  async click(wanted) {
    // What has just appeared may still be finding its place.
    await this.sees(wanted);
    await this.frames();
    const { x, y } = await this.sees(wanted);
    await this.clickAt(x, y);
  }

  async clickAt(x, y) {
    await (this.hasFingers ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.frames();
  }

  // Puts fingers at these points, or moves them there. With none, it lifts them all.
  async touch(...points) {
    this.devTools ??= await this.page.context().newCDPSession(this.page);
    const type = points.length === 0 ? "touchEnd" : points.length > (this.fingers ?? 0) ? "touchStart" : "touchMove";
    this.fingers = points.length;
    await this.devTools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(({ x, y }, id) => ({ x, y, id })) });
    await this.frames();
  }

  // Presses a button that ends in a download, and gives the file's name and bytes.
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return { name: download.suggestedFilename(), bytes: await fs.readFile(await download.path()) };
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.frames();
  }

  // Types into the field beside a label.
  async fill(label, text) {
    await this.sees(label);
    await this.frames();
    const { y } = await this.sees(label);
    const isField = (it) => ["TextInput", "SpinButton"].includes(it.role) && Math.abs(it.y - y) < 8;
    const field = (await this.widgets()).find(isField);
    await this.page.mouse.click(field.x, field.y);
    await this.page.waitForFunction(() => document.activeElement.tagName !== "CANVAS");
    await this.page.keyboard.type(text);
    await this.press("Enter");
  }

  // Takes each file's content by its name. An array is its bytes.
  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, content] of Object.entries(files)) {
        transfer.items.add(new File([Array.isArray(content) ? new Uint8Array(content) : content], name));
      }
      return transfer;
    }, files);
    await this.page.dispatchEvent("canvas", "drop", { dataTransfer });
  }

  // The left edge of that colour in the left half of a screenshot, or 0.
  async leftmost(colour) {
    const { width, height } = this.page.viewportSize();
    const png = await this.page.screenshot({ clip: { x: 0, y: 90, width: Math.min(width, 640), height: height - 130 } });
    return this.page.evaluate(async ([png, colour]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (it) => it.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      for (let x = 1; x < image.width; x++) {
        for (let at = 4 * x; at < data.length; at += 4 * image.width) {
          if (colour.every((part, index) => Math.abs(data[at + index] - part) <= 1)) return x;
        }
      }
      return 0;
    }, [png.toString("base64"), colour]);
  }

  // Where the character is on the screen. Nothing else there has the colour of its scarf.
  async x() {
    return (await soon("the character was drawn", () => this.leftmost(SCARF))) / SCALE;
  }

  async photograph(name) {
    if (SCREENSHOTS) await this.page.screenshot({ path: path.join(SCREENSHOTS, `${name}.png`) });
  }
}

module.exports = { Visitor, launch, serve, soon };
