import * as expect from "./expect.js";
import * as core from "./generated/core.js";
import { checkReady, Owner } from "./wasm.js";

/** All that changes in a game, at one tick. It fits any game of the same level and tunings. */
export class Snapshot extends Owner<core.Snapshot> {
  /** @internal */
  constructor(raw: core.Snapshot) {
    super(expect.instance(raw, core.Snapshot, "snapshot that Game.snapshot or Snapshot.fromBytes makes"), "snapshot");
  }

  /** Reads what {@link toBytes} gave, in this language or another. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): Snapshot {
    checkReady();
    return new Snapshot(core.Snapshot.from_bytes(expect.bytes(bytes, "bytes")));
  }

  /** How many ticks had passed. */
  get ticks(): number {
    return this.raw.ticks();
  }

  /** The same bytes in every language and on every platform. */
  toBytes(): Uint8Array {
    return this.raw.to_bytes();
  }
}
