// Writes Phaser's tilemap back as Tiled's JSON, so that the core's reader decides what things are.

import type Phaser from "phaser";
import { Level, roles, SurefootError, type LevelOptions } from "../index.js";

type Tilemap = Phaser.Tilemaps.Tilemap;
type TiledObject = Phaser.Types.Tilemaps.TiledObject;
type Json = Record<string, unknown>;
/** What Phaser keeps of a tile in a tileset. */
type TileData = { type?: string; objectgroup?: { objects?: TiledObject[] } };

const [HORIZONTAL, VERTICAL, DIAGONAL] = [0x8000_0000, 0x4000_0000, 0x2000_0000];
/** Tiled's flags for 0 to 3 quarter turns, of a plain tile and of a mirrored one. */
const TURNS = [0, HORIZONTAL + DIAGONAL, HORIZONTAL + VERTICAL, VERTICAL + DIAGONAL];
const MIRRORED_TURNS = [HORIZONTAL, HORIZONTAL + VERTICAL + DIAGONAL, VERTICAL, DIAGONAL];
/** The value of `Phaser.Tilemaps.Formats.TILED_JSON`. */
const TILED_JSON = 1;
/** The values of `Phaser.Tilemaps.Orientation`. */
const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"];

/** Arrays and CSV count their tiles from 0, which in Tiled is no tile. */
function shiftOf(map: Tilemap): number {
  return map.format === TILED_JSON ? 0 : 1;
}

function flagsOf(tile: Phaser.Tilemaps.Tile): number {
  const quarters = Math.round(tile.rotation / (Math.PI / 2)) + (tile.flipY ? 2 : 0);
  return (Boolean(tile.flipX) === Boolean(tile.flipY) ? TURNS : MIRRORED_TURNS)[quarters & 3] ?? 0;
}

/** Phaser keeps some properties as Tiled's list, and some by name. */
function propertiesOf(properties: unknown): unknown[] {
  if (Array.isArray(properties)) return properties;
  return Object.entries(properties ?? {}).map(([name, value]) => ({ name, value }));
}

function objectOf(object: TiledObject): Json {
  const flags = (object.flippedHorizontal ? HORIZONTAL : 0) + (object.flippedVertical ? VERTICAL : 0);
  return { ...object, gid: object.gid && object.gid + flags };
}

function tilesetOf(tileset: Phaser.Tilemaps.Tileset, shift: number): Json {
  const [data, properties] = [tileset.tileData as Record<string, TileData>, tileset.tileProperties as Json];
  const tiles = Object.keys({ ...data, ...properties }).map((id) => ({
    id: Number(id),
    type: data[id]?.type,
    objectgroup: data[id]?.objectgroup,
    properties: propertiesOf(properties[id]),
  }));
  const { name, firstgid, tileWidth, tileHeight, tileOffset, columns, total } = tileset;
  return {
    name, firstgid: firstgid + shift, tilewidth: tileWidth, tileheight: tileHeight, columns, tilecount: total, tiles,
    tileoffset: { x: tileOffset.x, y: tileOffset.y },
  };
}

/** Phaser joins a group's name to a layer's with a slash, which a mapping would split at. */
function nameOf(layer: { name: string }): string {
  return layer.name.replaceAll("/", " ");
}

function tileLayerOf(layer: Phaser.Tilemaps.LayerData, shift: number): Json {
  const shown = layer.tilemapLayer as Phaser.Tilemaps.TilemapLayer | null;
  if (shown && (shown.scaleX !== 1 || shown.scaleY !== 1)) {
    throw new SurefootError(`the layer "${layer.name}" is scaled\n  fix: zoom the camera instead`, "unsupported");
  }
  return {
    type: "tilelayer", name: nameOf(layer), width: layer.width, height: layer.height, visible: layer.visible,
    offsetx: (shown ?? layer).x, offsety: (shown ?? layer).y,
    parallaxx: shown?.scrollFactorX, parallaxy: shown?.scrollFactorY,
    properties: propertiesOf(layer.properties),
    data: layer.data.flat().map((tile) => (tile && tile.index >= 0 ? tile.index + shift + flagsOf(tile) : 0)),
  };
}

/** What `setCollision` and its kin have marked, unless the tile's own class is a role. */
function collisionsOf(map: Tilemap, shift: number): Record<string, "solid" | "one_way"> {
  const mapping: Record<string, "solid" | "one_way"> = {};
  for (const layer of map.layers) {
    const marked = new Map(layer.data.flat().filter((tile) => tile?.collides && tile.index >= 0).map((tile) => [tile.index, tile]));
    for (const [index, tile] of marked) {
      const data = map.tilesets.find((tileset) => tileset.containsTileIndex(index))?.getTileData(index) as TileData | undefined;
      if (roles.some((role) => role === data?.type)) continue;
      const holdsFromAbove = !tile.collideDown && !tile.collideLeft && !tile.collideRight;
      mapping[`layer:${nameOf(layer)}/tile:${index + shift}`] = holdsFromAbove ? "one_way" : "solid";
    }
  }
  return mapping;
}

/**
 * A level from a tilemap as it is now, whether that came from Tiled, a CSV or an array. Tiles that are
 * set to collide are solid. If none is, the map's names and properties decide, as for a file.
 */
export function levelFromTilemap(map: Tilemap, { mapping = {} }: Pick<LevelOptions, "mapping"> = {}): Level {
  if (!Array.isArray(map?.layers)) throw new SurefootError("the argument must be a Phaser tilemap");
  const shift = shiftOf(map);
  const objectLayers = map.objects.map((layer) => ({
    type: "objectgroup", name: nameOf(layer), visible: layer.visible,
    properties: propertiesOf(layer.properties), objects: layer.objects.map(objectOf),
  }));
  const tiled = {
    type: "map", orientation: ORIENTATIONS[Number(map.orientation)], width: map.width, height: map.height,
    tilewidth: map.tileWidth, tileheight: map.tileHeight, properties: propertiesOf(map.properties),
    tilesets: map.tilesets.map((tileset) => tilesetOf(tileset, shift)),
    layers: [...map.layers.map((layer) => tileLayerOf(layer, shift)), ...objectLayers],
  };
  // The earlier of two names wins, and the later of two values.
  const all = { ...mapping, ...collisionsOf(map, shift), ...mapping };
  return Level.fromFiles("tilemap", { tilemap: JSON.stringify(tiled) }, { mapping: all });
}
