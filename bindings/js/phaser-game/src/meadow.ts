import Phaser from "phaser";
import { Buttons, type Character, type Entity, type Game } from "surefoot";
import type { SurefootPlugin } from "surefoot/phaser";
import mapUrl from "./meadow.json?url";
import { animationsOf } from "./sheet";

const BOUNCE = 260;
const KNOCKBACK = { x: 140, y: -160 };

/** Collect the coins, stomp on the slimes, and reach the hut. */
export class Meadow extends Phaser.Scene {
  declare surefoot: SurefootPlugin;
  declare level: Game;
  declare hero: Character;
  private slimes = new Set<Character>();
  private coins = { taken: 0, all: 0 };

  preload(): void {
    this.load.tilemapTiledJSON("meadow", mapUrl);
    for (const name of ["tiles", "raft", "mountains", "hills", "goat", "things"]) this.load.image(name, `${name}.png`);
    for (const name of ["goat", "things"]) this.load.json(name, `${name}.json`);
    for (const name of ["goat", "slime"]) this.load.text(name, `${name}.toml`);
  }

  create(): void {
    this.level = this.surefoot.play(this.drawMap());
    this.slimes = new Set();
    this.coins = { taken: 0, all: 0 };
    animationsOf(this, "things");
    this.level.entities.forEach((entity) => this.addThing(entity));

    this.hero = this.level.spawn({ tuning: this.level.addTuning({ text: this.cache.text.get("goat") }) });
    this.surefoot.control(this.hero);
    this.surefoot.show(this.hero, this.add.sprite(0, 0, "goat"), animationsOf(this, "goat"));
    this.surefoot.follow(this.hero);
    this.addSlimes();

    this.say("Arrows and space");
    this.surefoot.on("collected", () => {
      this.coins.taken++;
      this.say("Reach the hut");
    });
    this.surefoot.on("goal", ({ character }) => character === this.hero && this.win());
    this.surefoot.onTick(() => this.slimes.forEach((slime) => this.moveSlime(slime)));
  }

  private drawMap(): Phaser.Tilemaps.Tilemap {
    const map = this.make.tilemap({ key: "meadow" });
    this.add.tileSprite(0, 0, map.widthInPixels, 240, "mountains").setOrigin(0).setScrollFactor(0.2, 1);
    this.add.tileSprite(0, 0, map.widthInPixels, 240, "hills").setOrigin(0).setScrollFactor(0.5, 1);
    map.addTilesetImage("tiles");
    for (const name of map.getTileLayerNames()) map.createLayer(name, "tiles");
    return map;
  }

  private addThing({ id, role, feet, bounds }: Entity): void {
    const sprite = (key: string): Phaser.GameObjects.Sprite => this.add.sprite(feet.x, feet.y, key).setOrigin(0.5, 1);
    if (role === "one_way") {
      this.surefoot.showObject(id, sprite("raft"));
    } else if (role === "collectible") {
      this.coins.all++;
      this.surefoot.showObject(id, sprite("things").play("coin").setOrigin(0.5).setY(bounds.y + bounds.height / 2));
    } else if (role === "checkpoint") {
      const flag = sprite("things").play("flag_down");
      this.surefoot.on("entered_zone", ({ object, character }) => {
        if (object === id && character === this.hero) flag.play("flag_up", true);
      });
    }
  }

  private addSlimes(): void {
    const tuning = this.level.addTuning({ text: this.cache.text.get("slime") });
    for (const { feet } of this.level.entities.filter((entity) => entity.class === "slime")) {
      const slime = this.level.spawn({ at: feet, tuning });
      slime.setCollects(false);
      this.surefoot.show(slime, this.add.sprite(0, 0, "things").play("slime"));
      this.slimes.add(slime);
    }
  }

  private moveSlime(slime: Character): void {
    const mustTurn = (slime.wallAhead(1) ?? slime.ledgeAhead(4)) !== undefined;
    slime.hold((slime.facing > 0) === mustTurn ? Buttons.left : Buttons.right);

    const normal = this.hero.meets(slime);
    if (!normal) return;
    if (normal.y < 0) {
      this.hero.setVelocity({ x: this.hero.velocity.x, y: -BOUNCE });
      this.level.despawn(slime);
      this.slimes.delete(slime);
      this.level.hitStop(0.05);
    } else {
      this.hero.hurt({ x: Math.sign(this.hero.x - slime.x) * KNOCKBACK.x, y: KNOCKBACK.y });
    }
  }

  private win(): void {
    this.hero.lockInput(Infinity);
    this.say("You made it! Enter plays again");
    this.input.keyboard?.once("keydown-ENTER", () => this.scene.restart());
  }

  private say(message: string): void {
    const status = document.getElementById("status");
    if (status) status.textContent = `Coins ${this.coins.taken} of ${this.coins.all} · ${message}`;
  }
}
