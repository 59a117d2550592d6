// Solids and zones, as a caller describes them.

import * as expect from "./expect.js";
import * as core from "./generated/core.js";
import type { ObjectId, Point, Rect } from "./generated/core.js";
import type { Role } from "./generated/names.js";

/** The value of a property or of a tuning's key. */
export type Value = boolean | number | string | Point | readonly Value[];

/** A role with its properties, as a level's file would give them. */
export interface Prefab {
  role: Exclude<Role, "spawn">;
  /** Such as `{ friction: 0.1 }`. A `path` is a list of offsets from where the thing starts. */
  properties?: Readonly<Record<string, Value>>;
}

/** An upright rectangle, a filled outline that may be concave, or a thin line. */
export type Shape = Rect | { polygon: readonly Point[] } | { polyline: readonly Point[] };

/** A solid or a zone. */
export interface Part extends Prefab {
  /** Where it is before it moves. */
  shape: Shape;
  /** Your number for it, which events and edits use. Parts that share one are edited together. */
  id?: ObjectId;
}

/** A curve is the deepest value: a list of pairs. */
const DEEPEST = 2;

/** A checked copy, in which each point is a pair. */
export function plain(value: Value, name: string, depth = 0): Exclude<Value, Point> {
  if (typeof value === "boolean") return value;
  if (typeof value === "number") return expect.number(value, name);
  if (typeof value === "string") return expect.text(value, name);
  if (typeof value !== "object" || depth === DEEPEST) expect.refuse(name, "a boolean, a number, a string, a point or a list", value);
  if (!Array.isArray(value)) return expect.point(value as Point, name);
  return Array.from(value, (item: Value) => plain(item, name, depth + 1));
}

/** JSON is valid TOML for every plain value but an infinity. */
export function toml(value: Value, name: string): string {
  return JSON.stringify(plain(value, name), (_, item: unknown) => (typeof item === "number" ? expect.finite(item, name) : item));
}

/** As the core reads it: `spring{"speed" = 400}`. */
export function prefabText({ role, properties }: { role: string; properties?: Prefab["properties"] }): string {
  if (properties === undefined) return expect.text(role, "role");
  const entries = Object.entries(expect.object(properties, "properties"));
  const table = entries.map(([name, value]) => `${toml(name, "a property's name")} = ${toml(value, name)}`);
  return `${expect.text(role, "role")}{${table.join(", ")}}`;
}

export function rawPart(part: Part): core.Part {
  const { shape, id = 0 } = expect.options(part, "role", "properties", "shape", "id");
  const head = [prefabText(part), expect.id(id)] as const;
  const outline = (corners: readonly Point[], isClosed: boolean): core.Part => {
    const numbers = expect.array(corners, "the corners").flatMap((corner) => expect.point(corner, "a corner"));
    return core.Part.outline(...head, Float64Array.from(numbers), isClosed);
  };
  expect.object(shape, "shape");
  if ("polygon" in shape) return outline(shape.polygon, true);
  if ("polyline" in shape) return outline(shape.polyline, false);
  return core.Part.rect(...head, ...expect.rect(shape, "shape"));
}
