import { Check, type Questions } from "./check.js";
import * as expect from "./expect.js";
import type { Animation, Hit, Navigation, ObjectId, Picture, Point, Probe, Rect } from "./generated/core.js";
import type { Ability, State } from "./generated/names.js";
import { idIn, Member, Sprite } from "./member.js";
import { prefabText, type Prefab } from "./part.js";
import { Tuning } from "./tuning.js";

/** A built-in ability, or one that the level names. */
export type AnyAbility = Ability | (string & NonNullable<unknown>);

/** What is held besides buttons. */
export interface Analog {
  /** Each axis from -1 to 1. It adds to the direction buttons. */
  stick?: Point;
  /** From the character to the pointer, at any length. */
  aim?: Point;
}

/** A number of the camera. A negative `snap_time` or `headroom` turns it off. */
export type FramingKey =
  | `${"offset" | "look_ahead" | "max_look_ahead"}_${"x" | "y"}`
  | `dead_zone_${"left" | "top" | "right" | "bottom"}`
  | `${"look_ahead" | "lag" | "room" | "snap"}_time`
  | "headroom";

const ZERO: Point = { x: 0, y: 0 };

/**
 * A character of one game, as the latest tick left it. What it gives are copies. An `alpha` is how
 * far to draw from the previous tick to the latest: pass the game's after an `update`.
 */
export class Character extends Member {
  /** The middle of its feet, across. */
  get x(): number { return this.owner.raw.x(this.id); }
  /** The same, downward. */
  get y(): number { return this.owner.raw.y(this.id); }
  /** The middle of its feet. */
  get position(): Point { return { x: this.x, y: this.y }; }
  /** Through the level, in px/s. */
  get velocity(): Point { return this.owner.raw.velocity(this.id); }
  /** Its velocity without what a platform or a conveyor adds. */
  get ownVelocity(): Point { return this.owner.raw.own_velocity(this.id); }
  /** The unit vector from its feet to its head. */
  get up(): Point { return this.owner.raw.up(this.id); }
  /** 1 if it faces right, -1 if left. */
  get facing(): 1 | -1 { return this.owner.raw.facing(this.id) as 1 | -1; }
  /** The width and height of its box, which shrinks when it crouches. */
  get size(): Point { return this.owner.raw.size(this.id); }
  /** The smallest upright rectangle around its box. */
  get bounds(): Rect { return this.owner.raw.bounds(this.id); }
  /** False once it is despawned, until a snapshot brings it back. */
  get exists(): boolean { return this.owner.raw.has_character(this.id); }
  /** Whether it stands on something. */
  get isGrounded(): boolean { return this.owner.raw.is_grounded(this.id); }
  /** The unit vector out of the ground that it stands on. */
  get groundNormal(): Point | undefined { return this.owner.raw.ground_normal(this.id); }
  /** Whether it is walking into a wall or a crate. */
  get isPushing(): boolean { return this.owner.raw.is_pushing(this.id); }
  /** Whether the middle of its body is in water. */
  get isInWater(): boolean { return this.owner.raw.is_in_water(this.id); }
  /** Whether it was hurt so lately that it cannot be again. */
  get isInvulnerable(): boolean { return this.owner.raw.is_invulnerable(this.id); }
  /** Whether it is still on its way after {@link walkTo}. */
  get isWalkingTo(): boolean { return this.owner.raw.is_walking_to(this.id); }
  /** The solids that it touched in the latest tick, the ground included. */
  get contacts(): Hit[] { return this.owner.raw.contacts(this.id); }
  /** What it is doing. */
  get state(): State { return this.owner.raw.state(this.id) as State; }
  /** How many ticks that state has run. */
  get stateTicks(): number { return this.owner.raw.state_ticks(this.id); }
  /** The buttons that it held in its latest tick. */
  get held(): number { return this.owner.raw.held(this.id); }
  /** Its physics layer. */
  get layer(): number { return this.owner.raw.layer(this.id); }
  /** How it moves. */
  get tuning(): Tuning { return Tuning.of(this.owner, this.owner.raw.tuning(this.id)); }
  /** The movement set that applied in its latest tick. */
  get movementSet(): string | undefined { return this.owner.raw.movement_set(this.id); }
  /** Where it would respawn. */
  get respawnPoint(): Point { return this.owner.raw.respawn_point(this.id); }
  /** How {@link goTo} or {@link follow} is going. */
  get navigation(): Navigation { return this.owner.raw.navigation(this.id); }
  /** What it is playing, once it has a sprite and has had a tick. */
  get animation(): Animation | undefined { return this.owner.raw.animation(this.id); }
  /** What it felt for solids with in its latest tick, after {@link setProbing}. */
  get probes(): Probe[] { return this.owner.raw.probes(this.id); }

  /** Where to draw its feet. */
  positionAt(alpha: number): Point {
    return this.owner.raw.position_at(this.id, expect.finite(alpha, "alpha"));
  }

  /** The same in whole pixels, rounded together with what it rides so that it does not shimmer. */
  pixelPosition(alpha = 1): Point {
    return this.owner.raw.pixel_position(this.id, expect.finite(alpha, "alpha"));
  }

  /** The frame to draw, if its sprite came from a file. */
  picture(alpha = 1): Picture | undefined {
    return this.owner.raw.picture(this.id, expect.finite(alpha, "alpha"));
  }

  /** What its camera shows, after {@link setCamera}. */
  view(alpha = 1): Rect | undefined {
    return this.owner.raw.view(this.id, expect.finite(alpha, "alpha"));
  }

  /** Whether a move is on for it now. */
  hasAbility(name: AnyAbility): boolean {
    return this.owner.raw.has_ability(this.id, expect.text(name, "name"));
  }

  /** The distance to a wall that it faces, within `reach`. */
  wallAhead(reach: number): number | undefined {
    return this.owner.raw.wall_ahead(this.id, expect.finite(reach, "reach"));
  }

  /** The distance to a drop that it faces, within `reach`. */
  ledgeAhead(reach: number): number | undefined {
    return this.owner.raw.ledge_ahead(this.id, expect.finite(reach, "reach"));
  }

  /** The unit vector out of another character, if they touched in the latest tick. One that points up is a stomp. */
  meets(other: Character): Point | undefined {
    return this.owner.raw.meets(this.id, idIn(this.owner, other, Character, "character"));
  }

  /** Prepares to check whether it can finish the level as that is now, from where it is. */
  check(questions: Questions = {}): Check {
    return new Check(this.owner, this.id, questions);
  }

  /** Holds this from now on, such as `Buttons.right | Buttons.jump`. */
  hold(buttons: number, analog?: Analog): void {
    if (analog === undefined) return this.owner.raw.hold(this.id, expect.buttons(buttons), 0, 0, 0, 0);
    const { stick = ZERO, aim = ZERO } = expect.options(analog, "stick", "aim");
    this.owner.raw.hold(this.id, expect.buttons(buttons), ...expect.point(stick, "stick"), ...expect.point(aim, "aim"));
  }

  /** Notes presses that may be over already, for the next tick of {@link Game.update}. */
  press(buttons: number): void {
    this.owner.raw.press(this.id, expect.buttons(buttons));
  }

  /** Puts its feet somewhere else, and keeps its velocity. */
  teleport(feet: Point): void {
    this.owner.raw.teleport(this.id, ...expect.point(feet, "feet"));
  }

  /** Sets its own velocity, in px/s. That ends a dash or a hold on a wall. */
  setVelocity(velocity: Point): void {
    this.owner.raw.set_velocity(this.id, ...expect.point(velocity, "velocity"));
  }

  /** Adds to its velocity, as a blast would. */
  addImpulse(impulse: Point): void {
    this.owner.raw.add_impulse(this.id, ...expect.point(impulse, "impulse"));
  }

  /** Sets a steady acceleration, in px/s², until it is set to zero. */
  setForce(force: Point): void {
    this.owner.raw.set_force(this.id, ...expect.point(force, "force"));
  }

  /** Knocks it back at this velocity. Gives false, and does nothing, while it is invulnerable. */
  hurt(knockback: Point): boolean {
    return this.owner.raw.hurt(this.id, ...expect.point(knockback, "knockback"));
  }

  /** Points its gravity this way, or with nothing the tuning's way. */
  setGravityDirection(down: Point = ZERO): void {
    this.owner.raw.set_gravity_direction(this.id, ...expect.point(down, "down"));
  }

  /** Turns it left if `side` is negative, and otherwise right. */
  setFacing(side: number): void {
    this.owner.raw.set_facing(this.id, Math.sign(expect.number(side, "side")));
  }

  /** Moves it to a physics layer from 0 to 15. */
  setLayer(layer: number): void {
    this.owner.raw.set_layer(this.id, expect.layer(layer));
  }

  /** Makes it enter a state on its next tick. */
  enterState(state: State): void {
    this.owner.raw.enter_state(this.id, expect.text(state, "state"));
  }

  /** Ignores its input for this long. `Infinity` is until it is called with 0. */
  lockInput(seconds: number): void {
    this.owner.raw.lock_input(this.id, expect.number(seconds, "seconds"));
  }

  /** Ignores its input, and walks until it is level with a point or a wall stops it. */
  walkTo(point: Point): void {
    this.owner.raw.walk_to(this.id, ...expect.point(point, "point"));
  }

  /** Gives or takes a move, whatever its tuning says. */
  setAbility(name: AnyAbility, on: boolean): void {
    this.owner.raw.set_ability(this.id, expect.text(name, "name"), expect.boolean(on, "on"));
  }

  /** Multiplies one of these for a while, by default until the next call. */
  modify(what: "speed" | "gravity" | "jump_height", factor: number, seconds = Infinity): void {
    this.owner.raw.modify(this.id, expect.text(what, "what"), expect.number(factor, "factor"), expect.number(seconds, "seconds"));
  }

  /** Makes it use a movement set whatever the conditions say, or with nothing go by them again. */
  chooseMovementSet(name?: string): void {
    this.owner.raw.choose_movement_set(this.id, expect.optional(expect.text, name, "name"));
  }

  /** Gives it another tuning from its next tick. */
  setTuning(tuning: Tuning): void {
    this.owner.raw.set_tuning(this.id, idIn(this.owner, tuning, Tuning, "tuning"));
  }

  /** Whether it goes back to its checkpoint by itself after a hazard, a fall or a crush. At first it does. */
  setRespawns(respawns: boolean): void {
    this.owner.raw.set_respawns(this.id, expect.boolean(respawns, "respawns"));
  }

  /** Whether it takes the collectibles that it touches. At first it does. */
  setCollects(collects: boolean): void {
    this.owner.raw.set_collects(this.id, expect.boolean(collects, "collects"));
  }

  /** Whether ticks pass it by. */
  setPaused(paused: boolean): void {
    this.owner.raw.pause(this.id, expect.boolean(paused, "paused"));
  }

  /** Sets where it respawns until it touches a checkpoint. */
  setRespawnPoint(feet: Point): void {
    this.owner.raw.set_respawn_point(this.id, ...expect.point(feet, "feet"));
  }

  /** Puts it back at its latest checkpoint now. */
  respawn(): void {
    this.owner.raw.respawn(this.id);
  }

  /** Makes it a `solid` or a `one_way` that carries and blocks others, or with nothing takes that away. */
  setSolid(solid?: Prefab & { id?: ObjectId }): void {
    if (solid === undefined) return this.owner.raw.remove_solid(this.id);
    const { id = 0 } = expect.options(solid, "role", "properties", "id");
    this.owner.raw.set_solid(this.id, prefabText(solid), expect.id(id));
  }

  /** Finds its own way to a point, and ignores its input until {@link stopNavigating}. */
  goTo(feet: Point): void {
    this.owner.raw.go_to(this.id, ...expect.point(feet, "feet"));
  }

  /** The same after another character, until it is within `distance` pixels of it. */
  follow(leader: Character, distance = 0): void {
    this.owner.raw.follow(this.id, idIn(this.owner, leader, Character, "character"), expect.number(distance, "distance"));
  }

  /** Hands it back to its input at once. */
  stopNavigating(): void {
    this.owner.raw.stop_navigating(this.id);
  }

  /** Builds its navigation graph now, as on a loading screen, and not in its first tick on the way. */
  prepareNavigation(): void {
    this.owner.raw.prepare_navigation(this.id);
  }

  /** Chooses its clips from this sprite, or from none. */
  setSprite(sprite?: Sprite): void {
    this.owner.raw.set_sprite(this.id, sprite === undefined ? undefined : idIn(this.owner, sprite, Sprite, "sprite"));
  }

  /** Sets a flag that its sprite's rows ask about. */
  setAnimationFlag(name: string, on: boolean): void {
    this.owner.raw.set_animation_flag(this.id, expect.text(name, "name"), expect.boolean(on, "on"));
  }

  /** Gives it a camera that shows this many pixels, or resizes the one that it has. */
  setCamera(width: number, height: number): void {
    this.owner.raw.set_camera(this.id, expect.number(width, "width"), expect.number(height, "height"));
  }

  /** Changes one number of its camera. */
  setFraming(key: FramingKey, value: number): void {
    this.owner.raw.set_framing(this.id, expect.text(key, "key"), expect.number(value, "value"));
  }

  /** Whether to keep its {@link probes}, for drawing. */
  setProbing(probing: boolean): void {
    this.owner.raw.set_probing(this.id, expect.boolean(probing, "probing"));
  }
}
