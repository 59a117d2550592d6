import * as expect from "./expect.js";
import type * as core from "./generated/core.js";
import type { Cell, Hit, ObjectId, Outline, Picture, Placement, Point, Rect } from "./generated/core.js";
import { rawPart, type Part } from "./part.js";
import type { Owner } from "./wasm.js";

/** An object is turned about `pivot` and then moved by `offset`, both from where its shape is. */
export interface Pose {
  offset?: Point;
  /** Clockwise. */
  degrees?: number;
  /** A turn needs one. */
  pivot?: Point;
}

function poseArguments(pose: Pose): [number, number, number, number, number] {
  const zero = { x: 0, y: 0 };
  const { offset = zero, degrees = 0, pivot = degrees === 0 ? zero : undefined } = expect.options(pose, "offset", "degrees", "pivot");
  return [...expect.point(offset, "offset"), expect.finite(degrees, "degrees"), ...expect.point(pivot as Point, "pivot")];
}

function cellArguments(cell: Cell): [number, number, number] {
  const { grid, column, row } = expect.object(cell, "cell");
  const range = [-0x8000_0000, 0x7fff_ffff] as const;
  return [expect.whole(grid, "grid"), expect.whole(column, "column", ...range), expect.whole(row, "row", ...range)];
}

/** The objects, tiles and signals of a game's level, during play. Snapshots hold every edit. */
export class World {
  readonly #game: Owner<core.Game>;

  /** @internal */
  constructor(game: Owner<core.Game>) {
    this.#game = game;
  }

  /** Adds a solid or a zone. */
  add(part: Part): void {
    this.#game.raw.add(rawPart(part));
  }

  /** Takes an object out. One that the level started with is only switched off. */
  remove(id: ObjectId): void {
    this.#game.raw.remove(expect.id(id));
  }

  /** Switches an object on or off. */
  setEnabled(id: ObjectId, enabled: boolean): void {
    this.#game.raw.set_enabled(expect.id(id), expect.boolean(enabled, "enabled"));
  }

  /** Moves an object that is `driven` during the next tick, so that it carries and pushes. */
  place(id: ObjectId, pose: Pose): void {
    this.#game.raw.place(expect.id(id), ...poseArguments(pose));
  }

  /** The same at once, leaving riders behind. It moves crates too. */
  warp(id: ObjectId, pose: Pose): void {
    this.#game.raw.warp(expect.id(id), ...poseArguments(pose));
  }

  /** Where an object is, a share `alpha` of the way from the previous tick to the latest. */
  placement(id: ObjectId, alpha = 1): Placement {
    return this.#game.raw.placement(expect.id(id), expect.finite(alpha, "alpha"));
  }

  /** The pictures of the level's file in a view, from back to front. */
  art(view: Rect, alpha = 1): Picture[] {
    return this.#game.raw.art(...expect.rect(view, "view"), expect.finite(alpha, "alpha"));
  }

  /** Each solid, tile and zone in a view, to draw a level that has no art. */
  outlines(view: Rect, alpha = 1): Outline[] {
    return this.#game.raw.outlines(...expect.rect(view, "view"), expect.finite(alpha, "alpha"));
  }

  /** The first solid on a line, on a physics layer. */
  castRay(from: Point, to: Point, layer = 0): Hit | undefined {
    return this.#game.raw.cast_ray(...expect.point(from, "from"), ...expect.point(to, "to"), expect.layer(layer));
  }

  /** How many grids of tiles there are. */
  get gridCount(): number {
    return this.#game.raw.grid_count();
  }

  /** The cell of a grid that holds a point. */
  cellAt(point: Point, grid = 0): Cell {
    return this.#game.raw.cell_at(expect.whole(grid, "grid"), ...expect.point(point, "point"));
  }

  /** The number of the solid tile in a cell. A file's kinds of tile count from 1. */
  tile(cell: Cell): number | undefined {
    return this.#game.raw.tile(...cellArguments(cell));
  }

  /** Fills a cell with a solid tile, or with `undefined` empties it. */
  setTile(cell: Cell, tile: number | undefined): void {
    this.#game.raw.set_tile(...cellArguments(cell), expect.optional(expect.whole, tile, "tile"));
  }

  /** Each cell that differs from how the level started. */
  editedTiles(): Cell[] {
    return this.#game.raw.edited_tiles();
  }

  /** Whether a signal is on. */
  signal(name: string): boolean {
    return this.#game.raw.signal(expect.text(name, "name"));
  }

  /** Turns a signal on or off. */
  setSignal(name: string, on: boolean): void {
    this.#game.raw.set_signal(expect.text(name, "name"), expect.boolean(on, "on"));
  }

  /** How many keys of a name have been taken and not spent. */
  keys(name: string): number {
    return this.#game.raw.keys(expect.text(name, "name"));
  }

  /** Sets that number. */
  setKeys(name: string, count: number): void {
    this.#game.raw.set_keys(expect.text(name, "name"), expect.whole(count, "count"));
  }
}
