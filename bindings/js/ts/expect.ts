// Checks of arguments. WebAssembly takes null for 0 and wraps a large number round, so each value
// passes one of these on its way in. Ranges and names are the core's to check.

import { SurefootError } from "./error.js";
import type { ObjectId, Point, Rect } from "./generated/core.js";

export function refuse(name: string, wanted: string, value: unknown): never {
  const isObject = (typeof value === "object" && value !== null) || typeof value === "function";
  const shown = typeof value === "string" ? JSON.stringify(value.slice(0, 80)) : isObject ? "that object" : String(value);
  throw new SurefootError(`${name} must be ${wanted}, not ${shown}`);
}

/** Any number but NaN. */
export function number(value: unknown, name: string): number {
  return typeof value === "number" && !Number.isNaN(value) ? value : refuse(name, "a number", value);
}

export function finite(value: unknown, name: string): number {
  return Number.isFinite(value) ? (value as number) : refuse(name, "a finite number", value);
}

export function whole(value: unknown, name: string, least = 0, most = 0xffff_ffff): number {
  const fits = Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
  return fits ? (value as number) : refuse(name, `a whole number from ${least} to ${most}`, value);
}

export function buttons(value: unknown): number {
  return whole(value, "buttons", 0, 0xffff);
}

export function layer(value: unknown): number {
  return whole(value, "layer", 0, 15);
}

export function boolean(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : refuse(name, "true or false", value);
}

/** Half of a surrogate pair has no UTF-8. */
export function text(value: unknown, name: string): string {
  if (typeof value !== "string") refuse(name, "a string", value);
  return /\p{Surrogate}/u.test(value) ? refuse(name, "valid Unicode", value) : value;
}

export function id(value: ObjectId): bigint {
  const fits = typeof value === "bigint" ? BigInt.asUintN(64, value) === value : Number.isSafeInteger(value) && value >= 0;
  return fits ? BigInt(value) : refuse("id", "a whole number from 0, or a bigint of 64 bits", value);
}

export function bytes(value: unknown, name: string): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return value instanceof ArrayBuffer ? new Uint8Array(value) : refuse(name, "a Uint8Array or an ArrayBuffer", value);
}

export function object<T extends object>(value: T, name: string): T {
  return typeof value === "object" && value !== null ? value : refuse(name, "an object", value);
}

/** A copy with no holes. */
export function array<T>(value: readonly T[], name: string): T[] {
  return Array.isArray(value) ? Array.from<T>(value) : refuse(name, "an array", value);
}

export function point(value: Point, name: string): [number, number] {
  const { x, y } = object(value, name);
  return [finite(x, `${name}.x`), finite(y, `${name}.y`)];
}

export function rect(value: Rect, name: string): [number, number, number, number] {
  return [...point(value, name), finite(value.width, `${name}.width`), finite(value.height, `${name}.height`)];
}

export function optional<T>(check: (value: unknown, name: string) => T, value: unknown, name: string): T | undefined {
  return value === undefined ? undefined : check(value, name);
}

/** An object with no other keys than these, so that a misspelt option is not passed over. */
export function options<T extends object>(value: T, ...known: (keyof T & string)[]): T {
  for (const key of Object.keys(object(value, "options"))) {
    if (!(known as string[]).includes(key)) {
      throw new SurefootError(`there is no option called "${key}"\n  fix: use one of: ${known.join(", ")}`, "unknown_name");
    }
  }
  return value;
}

export function instance<T>(value: T, kind: { prototype: object }, name: string): T {
  return Object.prototype.isPrototypeOf.call(kind.prototype, value as object) ? value : refuse("the argument", `a ${name}`, value);
}
