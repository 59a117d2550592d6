import { SurefootError } from "./error.js";
import * as expect from "./expect.js";
import type * as core from "./generated/core.js";
import type { Owner } from "./wasm.js";

/** Something that one game has, under an id. It goes with that game, and needs no freeing. */
export abstract class Member {
  /** @internal */
  constructor(
    /** @internal */
    readonly owner: Owner<core.Game>,
    /** Its number in the game. Snapshots and saves keep it. */
    readonly id: number,
  ) {}

  /** @internal */
  get liveId(): number {
    return this.id;
  }
}

/** Another game has its own thing with the same id, so the id alone would not be refused. */
export function idIn<T extends Member>(game: Owner<core.Game>, member: T, kind: { prototype: T }, name: string): number {
  if (expect.instance(member, kind, name).owner !== game) throw new SurefootError(`that ${name} belongs to another game`);
  return member.liveId;
}

/** A set of clips, for {@link Character.setSprite}. */
export class Sprite extends Member {
  /** Makes the type differ from that of other members. */
  declare private readonly isSprite: true;
}
