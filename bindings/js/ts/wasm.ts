// Starting the WebAssembly, and owning what lives in its memory.

import { SurefootError } from "./error.js";
import * as expect from "./expect.js";
import instantiate from "./generated/core.js";
import { locate, read } from "./host.js";

/** Where the WebAssembly is, or the thing itself. */
export type WasmSource = string | URL | Uint8Array | ArrayBuffer | WebAssembly.Module;

let starting: Promise<void> | undefined;
let isReady = false;

async function start(wasm: WasmSource): Promise<void> {
  let content: unknown = wasm;
  if (typeof wasm === "string" || wasm instanceof URL) {
    content = await read(locate(wasm));
    if (!content) throw new SurefootError(`${wasm} is missing\n  fix: serve surefoot.wasm, and give init() its URL`, "missing");
  }
  const module = content instanceof WebAssembly.Module ? content : expect.bytes(content, "the WebAssembly");
  await instantiate({ module_or_path: module as BufferSource }).catch((cause: Error) => {
    const message = `the WebAssembly cannot be started: ${cause.message}\n  fix: use the surefoot.wasm that came with this script`;
    throw Object.assign(new SurefootError(message), { cause });
  });
  isReady = true;
}

/**
 * Loads the WebAssembly. Await it before anything else; later calls do nothing more.
 *
 * @param wasm By default, `surefoot.wasm` beside this script.
 */
export function init(wasm: WasmSource = new URL("surefoot.wasm", import.meta.url)): Promise<void> {
  starting ??= start(wasm).catch((error: unknown) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

export function checkReady(): void {
  if (!isReady) throw new SurefootError("Surefoot is not loaded yet\n  fix: await init() first");
}

/** Holds memory in the WebAssembly, until it is freed or the garbage collector takes it. */
export abstract class Owner<Raw extends { free(): void }> {
  #raw: Raw | undefined;
  readonly #name: string;

  protected constructor(raw: Raw, name: string) {
    this.#raw = raw;
    this.#name = name;
  }

  /** @internal */
  get raw(): Raw {
    if (!this.#raw) throw new SurefootError(`this ${this.#name} has been freed`);
    return this.#raw;
  }

  /** Whether it has been freed. */
  get isFreed(): boolean {
    return !this.#raw;
  }

  /** Gives its memory back now. Any later use throws, but freeing it again does nothing. */
  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }

  /** Frees it at the end of a `using` block. */
  [Symbol.dispose](): void {
    this.free();
  }
}
