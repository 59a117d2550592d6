/// <reference lib="esnext.disposable" preserve="true" />

export { Character, type Analog, type AnyAbility, type FramingKey } from "./character.js";
export { Check, parseScript, type Questions } from "./check.js";
export { SurefootError, type ErrorKind } from "./error.js";
export type { GameEvent } from "./event.js";
export type { Files } from "./files.js";
export { Game, type GameOptions, type SpawnOptions, type SpriteOptions } from "./game.js";
export type {
  Animation, Cell, Entity, Findings, Hit, Navigation, ObjectId, Outline, Picture, Placement, Point, Probe,
  Properties, Property, Rect, Step, Target, Verdict,
} from "./generated/core.js";
export * from "./generated/names.js";
export { Level, type Grid, type LevelOptions, type LoadOptions, type Tile } from "./level.js";
export { Sprite } from "./member.js";
export type { Part, Prefab, Shape, Value } from "./part.js";
export { Snapshot } from "./snapshot.js";
export { Tuning, type TuningOptions } from "./tuning.js";
export { init, type WasmSource } from "./wasm.js";
export { World, type Pose } from "./world.js";
