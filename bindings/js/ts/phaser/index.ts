// The plugin for Phaser 4.

import Phaser from "phaser";
import { eventKinds, Game, Level, SurefootError } from "../index.js";
import type { Character, EventKind, GameEvent, GameOptions, ObjectId, Placement, Sprite, World } from "../index.js";
import { bindKeys } from "./keys.js";
import { levelFromTilemap } from "./tilemap.js";

export { levelFromTilemap };

type Shown = Phaser.GameObjects.GameObject & Phaser.GameObjects.Components.Transform & Phaser.GameObjects.Components.Visible;

/** A game, with the listeners that end when it does. */
interface Running {
  game: Game;
  events: Phaser.Events.EventEmitter;
}

/** A scene plugin. It runs a game just before the scene's `update`, and frees it when the scene stops. */
export class SurefootPlugin extends Phaser.Plugins.ScenePlugin {
  #current: Running | undefined;
  readonly #inputs = new Map<Character, () => void>();
  readonly #sprites = new Map<string, Sprite>();
  /** What keeps each game object or camera in step. */
  readonly #views = new Map<object, (alpha: number) => void>();

  override boot(): void {
    const { UPDATE, SHUTDOWN, DESTROY } = Phaser.Scenes.Events;
    this.#systems.events.on(UPDATE, this.#update, this).on(SHUTDOWN, this.end, this).once(DESTROY, this.end, this);
  }

  get #systems(): Phaser.Scenes.Systems {
    return this.systems as Phaser.Scenes.Systems;
  }

  get #running(): Running {
    if (!this.#current) throw new SurefootError("this scene has no game\n  fix: call play() first");
    return this.#current;
  }

  /** Starts a game on a tilemap or a level, in place of any that is running. */
  play(map: Phaser.Tilemaps.Tilemap | Level, options?: GameOptions): Game {
    const level = map instanceof Level ? map : levelFromTilemap(map);
    try {
      const game = new Game(level, options);
      this.end();
      this.#current = { game, events: new Phaser.Events.EventEmitter() };
      return game;
    } finally {
      if (level !== map) level.free();
    }
  }

  /** Frees the game, and forgets its listeners, keys and sprites. */
  end(): void {
    this.#current?.game.free();
    this.#current = undefined;
    this.#inputs.clear();
    this.#sprites.clear();
    this.#views.clear();
  }

  /** Calls `listener` with each event of a kind, until the running game ends. */
  on(kind: EventKind, listener: (event: GameEvent) => void): void {
    if (!eventKinds.includes(kind)) {
      throw new SurefootError(`there is no event called "${kind}"\n  fix: use one of: ${eventKinds.join(", ")}`, "unknown_name");
    }
    this.#running.events.on(kind, listener);
  }

  /** Calls `listener` after each tick, for rules that must not depend on the frame rate. */
  onTick(listener: () => void): void {
    this.#running.events.on("tick", listener);
  }

  /** Steers a character with the keys in its tuning's `controls`, as they are now. */
  control(character: Character): void {
    const keyboard = this.#systems.scene.input.keyboard;
    if (!keyboard) throw new SurefootError("the keyboard is turned off in Phaser's config");
    this.#inputs.set(character, bindKeys(keyboard, character));
  }

  /**
   * Stands a sprite on a character's feet. The character's movement chooses among `clips` by their
   * keys, such as `idle`, `run` and `jump`, and plays them.
   */
  show(character: Character, sprite: Phaser.GameObjects.Sprite, clips: readonly Phaser.Animations.Animation[] = []): void {
    const byName = new Map(clips.map((clip) => [clip.key, clip]));
    if (clips.length > 0) character.setSprite(this.#spriteOf(clips));
    sprite.setOrigin(0.5, 1);
    this.#keep(sprite, (alpha) => {
      if (!sprite.setVisible(character.exists).visible) return;
      const [{ x, y }, up, playing] = [character.pixelPosition(alpha), character.up, character.animation];
      sprite.setPosition(x, y).setRotation(Math.atan2(up.x, -up.y)).setFlipX(playing?.isMirrored ?? character.facing < 0);
      const clip = playing && byName.get(playing.clip);
      if (clip) sprite.setFrame(frameAt(clip, playing.seconds));
    });
  }

  /** Moves and turns a game object with an object of the level, and hides it while that is gone. */
  showObject(id: ObjectId, shown: Shown): void {
    const { world } = this.#running.game;
    const { bounds, offset: start } = world.placement(id);
    const middle = { x: bounds.x + bounds.width / 2 - start.x, y: bounds.y + bounds.height / 2 - start.y };
    const [arm, angle] = [new Phaser.Math.Vector2(shown.x, shown.y).subtract(middle), shown.angle];
    this.#keep(shown, (alpha) => {
      const placement = placementOf(world, id, alpha);
      shown.setVisible(placement?.isPresent ?? false);
      if (!placement) return;
      const { offset, degrees } = placement;
      const { x, y } = arm.clone().rotate(Phaser.Math.DegToRad(degrees)).add(middle).add(offset);
      shown.setPosition(x, y).setAngle(angle + degrees);
    });
  }

  /** Makes a camera follow a character, with look-ahead, inside the level's rooms. */
  follow(character: Character, camera: Phaser.Cameras.Scene2D.Camera = this.#systems.cameras.main): void {
    let [width, height] = [0, 0];
    this.#keep(camera, (alpha) => {
      if (!character.exists) return;
      if (width !== camera.displayWidth || height !== camera.displayHeight) {
        [width, height] = [camera.displayWidth, camera.displayHeight];
        character.setCamera(width, height);
      }
      const view = character.view(alpha);
      if (view) camera.centerOn(Math.round(view.x) + width / 2, Math.round(view.y) + height / 2);
    });
  }

  /** A game keeps each sprite for good, so characters with the same clips share one. */
  #spriteOf(clips: readonly Phaser.Animations.Animation[]): Sprite {
    const lengths = Object.fromEntries(clips.map((clip) => [clip.key, clip.duration / 1000]));
    const name = JSON.stringify(lengths);
    const sprite = this.#sprites.get(name) ?? this.#running.game.addClips(lengths);
    this.#sprites.set(name, sprite);
    return sprite;
  }

  #keep(target: Phaser.Events.EventEmitter, draw: (alpha: number) => void): void {
    draw(1);
    this.#views.set(target, draw);
    target.once(target instanceof Phaser.GameObjects.GameObject ? "destroy" : "cameradestroy", () => this.#views.delete(target));
  }

  #update(_time: number, milliseconds: number): void {
    if (!this.#current || this.#current.game.isFreed) return;
    const { game, events: listeners } = this.#current;
    this.#inputs.forEach((readKeys, character) => character.exists && readKeys());
    game.update(milliseconds / 1000, (events) => {
      // A listener may end the game.
      for (const event of events) if (!game.isFreed) listeners.emit(event.kind, event);
      if (!game.isFreed) listeners.emit("tick");
    });
    if (game.isFreed) return;
    const { alpha } = game;
    this.#views.forEach((draw) => draw(alpha));
  }
}

/** Nothing for an object that was added during play and has been removed. */
function placementOf(world: World, id: ObjectId, alpha: number): Placement | undefined {
  try {
    return world.placement(id, alpha);
  } catch (error) {
    if (error instanceof SurefootError && error.kind === "unknown_name") return undefined;
    throw error;
  }
}

/** Frames from Aseprite have lengths of their own. Others share the clip's evenly. */
function frameAt(clip: Phaser.Animations.Animation, seconds: number): Phaser.Textures.Frame {
  let left = seconds * 1000;
  const found = clip.frames.find((frame) => (left -= frame.duration || clip.msPerFrame) < 0);
  return (found ?? clip.getLastFrame()).frame;
}
