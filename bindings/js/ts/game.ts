import { Character } from "./character.js";
import type { GameEvent } from "./event.js";
import * as expect from "./expect.js";
import { readFetched, readGiven, type Files, type Resolver } from "./files.js";
import * as core from "./generated/core.js";
import type { Entity, Point, Properties, Rect } from "./generated/core.js";
import { eventKinds } from "./generated/names.js";
import { Level } from "./level.js";
import { idIn, Sprite } from "./member.js";
import { Snapshot } from "./snapshot.js";
import { Tuning, tuningArguments, type TuningOptions } from "./tuning.js";
import { Owner } from "./wasm.js";
import { World } from "./world.js";

export interface GameOptions {
  /** From 1 to 1000 ticks a second. By default 60. */
  tickRate?: number;
}

export interface SpawnOptions {
  /** Where its feet go. By default the level's spawn point. */
  at?: Point;
  /** By default the game's. */
  tuning?: Tuning;
  /** An id of your own, such as a server's. By default they count from 1. */
  id?: number;
}

export interface SpriteOptions {
  /** The text of a file of animation rows. Without it, clips are matched to states by their names. */
  rows?: string;
}

const NO_EVENTS: readonly GameEvent[] = Object.freeze([]);

function rawLevel(level: Level): core.Level {
  return expect.instance(level, Level, "level").raw;
}

function rowsOf(options: SpriteOptions): string | undefined {
  return expect.optional(expect.text, expect.options(options, "rows").rows, "rows");
}

/** A level in play, with its tunings and characters. */
export class Game extends Owner<core.Game> {
  /** The level's objects, tiles and signals. */
  readonly world: World = new World(this);
  /** The default tuning: the level's preset or else `agile`, scaled to the tiles of its file. */
  readonly tuning: Tuning = Tuning.of(this, 0);

  #images: readonly string[] = [];
  // One object for each id, so that `===` works even after a rollback has undone a despawn.
  readonly #characters = new Map<number, WeakRef<Character>>();
  readonly #unused = new FinalizationRegistry<number>((id) => {
    if (!this.#characters.get(id)?.deref()) this.#characters.delete(id);
  });

  /** A game at tick 0, with no characters yet. */
  constructor(level: Level, options: GameOptions = {}) {
    const { tickRate = 60 } = expect.options(options, "tickRate");
    const raw = rawLevel(level);
    super(new core.Game(raw, expect.whole(tickRate, "tickRate")), "game");
    this.#noteImages(level.resolve);
  }

  /** Goes on in another level, from tick 0. Characters stay where they are, so teleport them. */
  changeLevel(level: Level): void {
    this.raw.change_level(rawLevel(level));
    this.#noteImages(level.resolve);
  }

  /** Where the level puts the player's feet. */
  get spawnPoint(): Point { return this.raw.spawn_point(); }
  /** The rectangle around all rooms, if there are any. */
  get bounds(): Rect | undefined { return this.raw.level_bounds(); }
  /** The properties of the level's file. */
  get properties(): Properties { return this.raw.about().properties; }
  /** Every object of the level's file, in all its rooms. */
  get entities(): Entity[] { return this.raw.entities(); }
  /** What was guessed or odd in the level's file, a sentence each. Show these to the designer. */
  get warnings(): string[] { return this.raw.warnings(); }
  /** The URLs or paths of the images that pictures refer to. Loading them is your part. */
  get images(): readonly string[] { return this.#images; }

  #noteImages(resolve: Resolver): void {
    this.#images = Object.freeze([...this.#images, ...this.raw.images().slice(this.#images.length).map(resolve)]);
  }

  /** Adds a preset, or the `text` of a tuning file. */
  addTuning(options: TuningOptions & { text?: string } = {}): Tuning {
    const { text } = expect.options(options, "preset", "scale", "keys", "text");
    const how = tuningArguments(options);
    return readGiven("tuning", text === undefined ? {} : { tuning: text }, (folder, path) => {
      return Tuning.of(this, this.raw.load_tuning(folder, text === undefined ? undefined : path, ...how));
    });
  }

  /** Fetches a tuning file, and adds it. */
  async loadTuning(url: string | URL, options: TuningOptions = {}): Promise<Tuning> {
    const how = tuningArguments(expect.options(options, "preset", "scale", "keys"));
    return readFetched(url, [], (folder, path) => Tuning.of(this, this.raw.load_tuning(folder, path, ...how)));
  }

  /** Fetches Aseprite's JSON or an `.achx`, and adds it. */
  async loadSprite(url: string | URL, options: SpriteOptions = {}): Promise<Sprite> {
    return readFetched(url, [], this.#spriteReader(options));
  }

  /** Reads the same from files that you have already. */
  addSprite(path: string, files: Files, options: SpriteOptions = {}): Sprite {
    return readGiven(path, files, this.#spriteReader(options));
  }

  #spriteReader(options: SpriteOptions): (folder: core.Folder, path: string, resolve: Resolver) => Sprite {
    const rows = rowsOf(options);
    return (folder, path, resolve) => {
      const id = this.raw.load_sprite(folder, path, rows);
      this.#noteImages(resolve);
      return new Sprite(this, id);
    };
  }

  /** Adds clips that your engine draws, from their lengths in seconds: `{ idle: 0.9, run: 0.4 }`. */
  addClips(clips: Readonly<Record<string, number>>, options: SpriteOptions = {}): Sprite {
    const names = Object.keys(expect.object(clips, "clips")).map((name) => expect.text(name, "a clip's name"));
    const seconds = Float64Array.from(names, (name) => expect.finite(clips[name], name));
    return new Sprite(this, this.raw.add_clips(names, seconds, rowsOf(options)));
  }

  /** Adds a character. */
  spawn(options: SpawnOptions = {}): Character {
    const { at = this.spawnPoint, tuning = this.tuning, id } = expect.options(options, "at", "tuning", "id");
    const chosen = expect.optional(expect.whole, id, "id");
    return this.#character(this.raw.spawn(chosen, idIn(this, tuning, Tuning, "tuning"), ...expect.point(at, "at")));
  }

  /** Takes characters out, with their solids. Any number cost as much as one. */
  despawn(...characters: Character[]): void {
    this.raw.despawn(Uint32Array.from(characters, (character) => idIn(this, character, Character, "character")));
  }

  /** Every character, in the order of spawning. */
  get characters(): Character[] {
    return Array.from(this.raw.characters(), (id) => this.#character(id));
  }

  /** The character with this id, such as one that came with a snapshot. */
  character(id: number): Character | undefined {
    return this.raw.has_character(expect.whole(id, "id")) ? this.#character(id) : undefined;
  }

  #character(id: number): Character {
    let character = this.#characters.get(id)?.deref();
    if (!character) {
      character = new Character(this, id);
      this.#characters.set(id, new WeakRef(character));
      this.#unused.register(character, id);
    }
    return character;
  }

  /** Runs one tick, and gives what happened, in order. */
  tick(): readonly GameEvent[] {
    return this.#events(this.raw.tick());
  }

  /**
   * Runs the ticks that are due after a frame of this many seconds, and gives what happened in them all.
   *
   * @param afterTick For the game's own rules, so that they do not depend on the frame rate.
   */
  update(seconds: number, afterTick?: (events: readonly GameEvent[]) => void): readonly GameEvent[] {
    if (afterTick !== undefined && typeof afterTick !== "function") expect.refuse("afterTick", "a function", afterTick);
    this.raw.begin_frame(expect.number(seconds, "seconds"));
    const all: GameEvent[] = [];
    for (let count; !this.isFreed && (count = this.raw.next_tick()) !== undefined; ) {
      const events = this.#events(count);
      events.forEach((event) => all.push(event));
      afterTick?.(events);
    }
    return all;
  }

  #events(count: number): readonly GameEvent[] {
    if (count === 0) return NO_EVENTS;
    const { raw } = this;
    const events: GameEvent[] = [];
    for (let index = 0; index < count; index++) {
      const id = raw.event_character(index);
      events.push(raw.event(index, eventKinds[raw.event_kind(index)], id === undefined ? id : this.#character(id)));
    }
    return events;
  }

  /** How many ticks have passed. */
  get ticks(): number { return this.raw.ticks(); }
  /** Ticks a second. */
  get tickRate(): number { return this.raw.tick_rate(); }
  /** How far the latest {@link update} was from the previous tick to the latest, from 0 to 1. */
  get alpha(): number { return this.raw.alpha(); }

  /** Whether {@link update} runs no ticks. */
  get paused(): boolean { return this.raw.is_paused(); }
  set paused(paused: boolean) { this.raw.set_paused(expect.boolean(paused, "paused")); }

  /** How fast time passes in {@link update}, from 0.001 to 100. */
  get speed(): number { return this.raw.speed(); }
  set speed(speed: number) { this.raw.set_speed(expect.number(speed, "speed")); }

  /** Pauses, and lets the next {@link update} run one tick. */
  stepOnce(): void {
    this.raw.step_once();
  }

  /** Freezes {@link update} for up to 60 seconds. Presses wait for the next tick. */
  hitStop(seconds: number): void {
    this.raw.hit_stop(expect.number(seconds, "seconds"));
  }

  /** Spreads the building of navigation graphs: the most ticks to simulate for it at a time, or no limit. */
  setNavigationBudget(ticks?: number): void {
    this.raw.set_navigation_budget(expect.optional(expect.whole, ticks, "ticks"));
  }

  /** A hash of all that decides play, the same in every language and on every platform. */
  hash(): bigint {
    return this.raw.hash();
  }

  /** A copy of all that changes. */
  snapshot(): Snapshot {
    return new Snapshot(this.raw.snapshot());
  }

  /** Goes back, or forward, to a snapshot. Characters come and go with it. */
  restore(snapshot: Snapshot): void {
    this.raw.restore(expect.instance(snapshot, Snapshot, "snapshot").raw);
  }

  /** A saved game. Unlike a snapshot, it loads after the level has been edited. */
  save(): Uint8Array {
    return this.raw.save();
  }

  /**
   * Loads a save. Spawn the characters first: each takes the place of the saved one with its id.
   * Gives what the save names and the game no longer has, as phrases for a log.
   */
  loadSave(bytes: Uint8Array | ArrayBuffer): string[] {
    return this.raw.load_save(expect.bytes(bytes, "bytes"));
  }
}
