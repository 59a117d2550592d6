import * as expect from "./expect.js";
import * as core from "./generated/core.js";
import type { Findings, Step } from "./generated/core.js";
import { checkReady, Owner } from "./wasm.js";

/** What a check finds out besides a route to the goal. */
export interface Questions {
  /** Leaves out checkpoints and collectibles. */
  goalOnly?: boolean;
  /** Looks for places from which neither a goal nor a respawn can be reached. */
  traps?: boolean;
  /** Asks whether the level can be finished with each ability switched off. */
  needs?: boolean;
  /** The fewest seconds between two changes of the buttons, up to 1. */
  reaction?: number;
  /** The most ticks that one search may simulate. By default 200 million. */
  maxTicks?: number;
}

/** A search for routes. It has its own copy of the world, so the game may go on. */
export class Check extends Owner<core.Check> {
  /** @internal */
  constructor(game: Owner<core.Game>, character: number, questions: Questions) {
    expect.options(questions, "goalOnly", "traps", "needs", "reaction", "maxTicks");
    const { goalOnly = false, traps = false, needs = false, reaction = 0, maxTicks } = questions;
    const switches = [expect.boolean(goalOnly, "goalOnly"), expect.boolean(traps, "traps"), expect.boolean(needs, "needs")] as const;
    const limit = maxTicks === undefined ? 0 : expect.whole(maxTicks, "maxTicks", 1, Number.MAX_SAFE_INTEGER);
    super(new core.Check(game.raw, character, ...switches, expect.number(reaction, "reaction"), BigInt(limit)), "check");
  }

  /** How many ticks it has simulated. */
  get ticks(): number {
    return this.raw.ticks();
  }

  /** Simulates about this many more ticks, and gives whether the check is over. */
  advance(ticks: number): boolean {
    return this.raw.advance(expect.whole(ticks, "ticks"));
  }

  /** What is known so far. It plays the route, so do not ask on every frame. */
  findings(): Findings {
    return this.raw.findings();
  }

  /** Runs it to the end. That blocks: on a page, use {@link advance} or a worker. */
  run(): Findings {
    while (!this.advance(1_000_000));
    return this.findings();
  }
}

/** Reads input in text, such as a route or `30 right; 12 right jump`. */
export function parseScript(script: string): Step[] {
  checkReady();
  return core.parse_script(expect.text(script, "script"));
}
