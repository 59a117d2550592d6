import { SurefootError } from "./error.js";
import * as expect from "./expect.js";
import type * as core from "./generated/core.js";
import type { Point } from "./generated/core.js";
import type { Preset, TuningKeys } from "./generated/names.js";
import { Member } from "./member.js";
import { plain, toml, type Value } from "./part.js";
import type { Owner } from "./wasm.js";

/** Where a tuning's keys come from. */
export interface TuningOptions {
  /** By default the file's, or else the level's, or else `agile`. */
  preset?: Preset;
  /** Multiplies every length. By default it fits the tuning to the tiles of the level's file. */
  scale?: number;
  /** Keys to change after that. They are not scaled. */
  keys?: Partial<TuningKeys>;
}

export function tuningArguments({ preset, scale, keys = {} }: TuningOptions): [string | undefined, number | undefined, string[]] {
  const entries = Object.entries(expect.object(keys, "keys"));
  const overrides = entries.map(([key, value]) => `${expect.text(key, "key")}=${toml(value, key)}`);
  return [expect.optional(expect.text, preset, "preset"), expect.optional(expect.number, scale, "scale"), overrides];
}

/** How characters move. Peers that share snapshots must add their tunings in the same order. */
export class Tuning extends Member {
  static readonly #ofGames = new WeakMap<Owner<core.Game>, Tuning[]>();

  /** @internal The one object for an id. */
  static of(game: Owner<core.Game>, id: number): Tuning {
    const tunings = Tuning.#ofGames.get(game) ?? [];
    Tuning.#ofGames.set(game, tunings);
    const known = tunings[id];
    return known && !known.#isRemoved ? known : (tunings[id] = new Tuning(game, id));
  }

  #isRemoved = false;

  /** @internal The id of a removed tuning is given out again. */
  override get liveId(): number {
    if (this.#isRemoved) throw new SurefootError("this tuning has been removed");
    return this.id;
  }

  /** The value of a key. */
  get<Key extends keyof TuningKeys>(key: Key): TuningKeys[Key] {
    return this.owner.raw.key(this.liveId, expect.text(key, "key"));
  }

  /** Changes a key, for all its characters from their next tick. */
  set<Key extends keyof TuningKeys>(key: Key, value: TuningKeys[Key]): void {
    this.owner.raw.set_key(this.liveId, expect.text(key, "key"), plain(value as Value, key));
  }

  /** The feet on each tick of a full jump to the right at top speed, from 0, 0. */
  jumpArc(): Point[] {
    return this.owner.raw.jump_arc(this.liveId);
  }

  /** Takes it out of the game. It must not be the default, or in use. */
  remove(): void {
    this.owner.raw.remove_tuning(this.liveId);
    this.#isRemoved = true;
  }
}
