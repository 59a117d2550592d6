import * as expect from "./expect.js";
import { readFetched, readGiven, type Files, type Resolver } from "./files.js";
import * as core from "./generated/core.js";
import type { Point, Rect } from "./generated/core.js";
import type { Role } from "./generated/names.js";
import { prefabText, rawPart, type Part, type Prefab, type Shape } from "./part.js";
import { checkReady, Owner } from "./wasm.js";

/** How to read a level's file. */
export interface LevelOptions {
  /** The level of an LDtk project, or the map of a Tiled world, to start in. */
  level?: string;
  /** Leaves out the other rooms of its world. */
  oneRoom?: boolean;
  /** Says what things are, such as `{ "layer:Rocks": "solid" }`. It overrides the mapping files. */
  mapping?: Readonly<Record<string, Role | Prefab | "ignore" | "ability">>;
}

/** How to fetch and read a level's file. */
export interface LoadOptions extends LevelOptions {
  /**
   * Files that only a listing of a folder would lead to, which a server does not give: a Tiled
   * project, and the maps that a world's patterns match. Each is a path from the level's folder.
   */
  extraFiles?: readonly string[];
}

/** What a tile is. Its shape is relative to the cell's top left corner, and by default fills the cell. */
export interface Tile extends Prefab {
  shape?: Shape;
}

/** A layer of tiles. */
export interface Grid {
  /** The numbers in the cells, from the top. */
  rows: readonly (readonly number[])[];
  /** What each number from 0 stands for. Any other number is an empty cell. */
  tiles: Readonly<Record<number, Prefab["role"] | Tile | readonly Tile[]>>;
  /** The top left corner. By default 0, 0. */
  origin?: Point;
  /** A cell's width and height. */
  cell: number | Point;
}

const LEVEL_OPTIONS = ["level", "oneRoom", "mapping"] as const;

function tileSize(size: number): number {
  return expect.finite(size, "tileSize") > 0 ? size : expect.refuse("tileSize", "over 0", size);
}

/** What a game starts as. A game takes a copy, so one level can start any number of them. */
export class Level extends Owner<core.Level> {
  /** @internal */
  readonly resolve: Resolver;

  private constructor(raw: core.Level, resolve: Resolver = (path) => path) {
    super(expect.instance(raw, core.Level, "level that Level.load, fromFiles, fromAscii or empty makes"), "level");
    this.resolve = resolve;
  }

  /** Nothing yet, and no room to fall out of. The size of a tile sets the default speed of springs. */
  static empty(size = 16): Level {
    checkReady();
    return new Level(core.Level.empty(tileSize(size)));
  }

  /**
   * A level drawn as text: `#` solid, `=` one-way, `/` and `\` slopes, `@` spawn, `^` hazard, `G` goal,
   * `C` checkpoint, `*` collectible, `H` ladder, `~` water, `S` spring, `B` crate and `.` nothing.
   */
  static fromAscii(art: string, size = 16): Level {
    checkReady();
    return new Level(core.Level.from_ascii(expect.text(art, "art"), tileSize(size)));
  }

  /** Fetches a Tiled map or world or an LDtk project, with the files that it names. In Node it may be a path. */
  static async load(url: string | URL, options: LoadOptions = {}): Promise<Level> {
    const { extraFiles = [] } = expect.options(options, ...LEVEL_OPTIONS, "extraFiles");
    const extras = expect.array(extraFiles, "extraFiles").map((name) => expect.text(name, "an extra file"));
    return readFetched(url, extras, Level.#reader(options));
  }

  /** Reads the same from files that you have already. `path` is the level's own among them. */
  static fromFiles(path: string, files: Files, options: LevelOptions = {}): Level {
    return readGiven(path, files, Level.#reader(expect.options(options, ...LEVEL_OPTIONS)));
  }

  static #reader({ level, oneRoom = false, mapping = {} }: LevelOptions): (folder: core.Folder, path: string, resolve: Resolver) => Level {
    const assignments = Object.entries(expect.object(mapping, "mapping")).map(([name, meaning]) => {
      const prefab = typeof meaning === "string" ? { role: meaning } : expect.options(meaning, "role", "properties");
      return `${expect.text(name, "a name")}=${prefabText(prefab)}`;
    });
    const how = [expect.optional(expect.text, level, "level"), expect.boolean(oneRoom, "oneRoom"), assignments] as const;
    return (folder, path, resolve) => new Level(core.Level.load(folder, path, ...how), resolve);
  }

  /** Adds a solid or a zone. */
  add(part: Part): void {
    const raw = rawPart(part);
    this.raw.add(raw);
  }

  /** Adds a layer of tiles, and gives its number for {@link World.setTile}. */
  addGrid(grid: Grid): number {
    const { rows, tiles, cell, origin = { x: 0, y: 0 } } = expect.options(grid, "rows", "tiles", "origin", "cell");
    const [width, height] = expect.point(typeof cell === "number" ? { x: cell, y: cell } : cell, "cell");
    const numbers: number[] = [];
    const parts: core.Part[] = [];
    for (const [number, meaning] of Object.entries(expect.object(tiles, "tiles"))) {
      for (const tile of [typeof meaning === "string" ? { role: meaning } : meaning].flat()) {
        numbers.push(expect.whole(Number(number), "a tile's number"));
        const { shape = { x: 0, y: 0, width, height }, ...prefab } = expect.object<Tile>(tile, "a tile");
        parts.push(rawPart({ ...prefab, shape }));
      }
    }
    const cells: number[] = [];
    expect.array(rows, "rows").forEach((cellsOfRow, row) => {
      expect.array(cellsOfRow, "a row").forEach((number, column) => {
        if (expect.whole(number, "a cell", -0x8000_0000) >= 0) cells.push(column, row, number);
      });
    });
    const first = Float64Array.of(...expect.point(origin, "origin"), width, height);
    return this.raw.add_grid(first, Uint32Array.from(numbers), parts, Uint32Array.from(cells));
  }

  /** Adds a room. A character that leaves every room has fallen out, and the camera stays inside. */
  addRoom(area: Rect): void {
    this.raw.add_room(...expect.rect(area, "area"));
  }

  /** Names an ability of the game's own, for collectibles to grant. */
  addAbility(name: string): void {
    this.raw.add_ability(expect.text(name, "name"));
  }

  /** Sets where the player's feet start. */
  setSpawnPoint(feet: Point): void {
    this.raw.set_spawn_point(...expect.point(feet, "feet"));
  }
}
