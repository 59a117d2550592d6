// Loads the playground into the page, or says why it cannot.

"use strict";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const cover = /** @type {HTMLElement} */ (document.querySelector("main"));
const message = /** @type {HTMLElement} */ (document.querySelector("p"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

/** @param {string} text */
function fail(text) {
  message.textContent = text;
  [cover.hidden, progress.hidden] = [false, true];
}

function noWebGL() {
  fail("The playground needs WebGL, which this browser does not offer. " +
    "Turn on hardware acceleration in its settings, or try another browser.");
}

/** @returns {boolean} */
function hasWebGL() {
  const probe = document.createElement("canvas");
  const context = probe.getContext("webgl2") ?? probe.getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/**
 * Shows the progress, while the browser compiles what has come so far.
 * @param {string} address
 * @returns {Promise<Response>}
 */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address}: ${response.status} ${response.statusText}`);
  // The length of a compressed answer says nothing of the bytes that come out of it.
  const total = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
  let received = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      if (total) progress.value = received / total;
      output.enqueue(chunk);
    },
  });
  // Not every server knows this type, and the browser insists on it.
  return new Response(response.body.pipeThrough(counter), { headers: { "content-type": "application/wasm" } });
}

/** @param {unknown} error */
function notePanic(error) {
  if (!(error instanceof WebAssembly.RuntimeError)) return;
  fail("The playground has stopped. The browser's console says why. Reload the page to play on.");
}

async function start() {
  const [script, module] = await Promise.all([import("./surefoot.js"), download("surefoot_bg.wasm")]);
  await script.default({ module_or_path: module });
}

canvas.addEventListener("surefoot-started", () => {
  cover.hidden = true;
  canvas.focus();
});
canvas.addEventListener("surefoot-failed", noWebGL);
canvas.addEventListener("webglcontextlost", () =>
  fail("The browser took the graphics away. Reload the page to play on."));
addEventListener("error", (event) => notePanic(event.error));
addEventListener("unhandledrejection", (event) => notePanic(event.reason));
// A file that misses the canvas must not replace the page.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());

if (location.protocol === "file:") {
  fail("A browser will not run this page from a file. Serve its folder, " +
    "for example with “python3 -m http.server”, and open the address that it prints.");
} else if (!hasWebGL()) {
  noWebGL();
} else {
  start().catch((/** @type {Error} */ error) => fail(`The playground could not be loaded. ${error.message}`));
}
