import type Phaser from "phaser";

interface Sheet {
  frames: { frame: { x: number; y: number; w: number; h: number }; duration: number }[];
  meta: { frameTags: { name: string; from: number; to: number }[] };
}

/** An animation for each tag of Aseprite's JSON. The JSON and the image have been loaded under one key. */
export function animationsOf(scene: Phaser.Scene, key: string): Phaser.Animations.Animation[] {
  const sheet: Sheet = scene.cache.json.get(key);
  const frames = sheet.frames.map(({ frame: { x, y, w, h }, duration }, index) => {
    scene.textures.get(key).add(index, 0, x, y, w, h);
    return { key, frame: index, duration };
  });
  return sheet.meta.frameTags.map(({ name, from, to }) => {
    const own = frames.slice(from, to + 1);
    const duration = own.reduce((sum, frame) => sum + frame.duration, 0);
    // Animations outlast a scene.
    const animation = scene.anims.get(name) ?? scene.anims.create({ key: name, frames: own, duration, repeat: -1 });
    if (!animation) throw new Error(`${key} has a bad tag: ${name}`);
    return animation;
  });
}
