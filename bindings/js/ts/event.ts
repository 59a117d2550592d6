import type { Character } from "./character.js";
import type { ObjectId, Point } from "./generated/core.js";
import type { EventKind } from "./generated/names.js";

/** Something that began in a tick. A field that its kind does not use is zero or empty. */
export interface GameEvent {
  kind: EventKind;
  /** To whom it happened, unless to the world. */
  character: Character | undefined;
  /** The solid or the zone. */
  object: ObjectId;
  /** The new state, the kind of jump, or the name of a signal or a key. Otherwise the object's tag. */
  text: string;
  /** The old state, or the role of a zone. */
  detail: string;
  /** Where a contact is. */
  point: Point;
  /** A contact's normal, or a dash's direction. */
  direction: Point;
  /** How fast a contact closed, in px/s. */
  speed: number;
}

/** @internal Called by the WebAssembly. One literal is far faster than setting each field from there. */
export function makeEvent(
  kind: EventKind, character: Character | undefined, object: ObjectId, text: string | undefined, detail: string | undefined,
  x: number, y: number, directionX: number, directionY: number, speed: number,
): GameEvent {
  const direction = { x: directionX + 0, y: directionY + 0 };
  return { kind, character, object, text: text ?? "", detail: detail ?? "", point: { x: x + 0, y: y + 0 }, direction, speed };
}
