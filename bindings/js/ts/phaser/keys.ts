// From a tuning's `controls` to Phaser's keyboard.

import Phaser from "phaser";
import { Buttons, SurefootError, type Character } from "../index.js";

/** Where Phaser's name for a key is not the web's in capitals. */
const RENAMED: Record<string, string> = { Control: "CTRL", Escape: "ESC", PageUp: "PAGE_UP", PageDown: "PAGE_DOWN" };

/** The buttons that a tuning has keys for. */
const BOUND = ["left", "right", "up", "down", "jump", "dash", "grab", "sprint", "glide", "dimension"] as const;

function codeOf(name: string): number {
  const codes = Phaser.Input.Keyboard.KeyCodes as unknown as Record<string, number>;
  const code = /^\d$/.test(name) ? name.charCodeAt(0) : codes[RENAMED[name] ?? name.replace("Arrow", "").toUpperCase()];
  if (code === undefined) throw new SurefootError(`Phaser has no key called "${name}"`, "unknown_name");
  return code;
}

/** Gives the function that hands the character its keys, to call once a frame. */
export function bindKeys(keyboard: Phaser.Input.Keyboard.KeyboardPlugin, character: Character): () => void {
  const { tuning } = character;
  const buttons = tuning.get("controls.enabled") ? BOUND : [];
  let pressed = 0;
  const keys = buttons.flatMap((name) => {
    const button = Buttons[name];
    const codes = tuning.get(`controls.${name}`).filter((key) => !key.startsWith("Mouse")).map(codeOf);
    // A tap may begin and end between two frames.
    return codes.map((code) => ({ button, key: keyboard.addKey(code).on("down", () => (pressed |= button)) }));
  });
  return () => {
    character.hold(keys.reduce((held, { key, button }) => (key.isDown ? held | button : held), 0));
    character.press(pressed);
    pressed = 0;
  };
}
