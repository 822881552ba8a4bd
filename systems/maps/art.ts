import { MAX_SIDE } from "../../src/render/art/atlas.ts";
import type { SpriteSheet } from "../../src/render/art/sheet.ts";
import type { TileLook } from "../../src/render/tiles/looks.ts";
import type { Cutout, MapFile, TileInfo, TileLayerInfo } from "../../src/maps/map.ts";
import { cutSprites, identityOf } from "../../src/maps/pictures.ts";
import { spriteNames } from "./names.ts";
import type { MapTile } from "./types.ts";

function signature({ image, x, y, width, height, opacity = 1 }: Cutout): string {
  return [identityOf(image), x, y, width, height, opacity].join();
}

/** A map file's sprites, which all its levels share. */
export class MapArt {
  readonly tiles: Map<number, MapTile> = new Map();
  readonly sheet: SpriteSheet;
  readonly #sprites = new Map<string, Cutout>();
  readonly #tilesets = new Map<string, Record<number, TileLook>>();

  constructor(readonly file: MapFile, fileName: string) {
    this.sheet = () => cutSprites(this.#sprites, fileName);
    for (const [number, tile] of file.tiles) {
      const { tileset, id, classes, properties } = tile;
      this.tiles.set(number, { tileset, id, classes, properties, sprite: this.#addTile(tile) });
    }
  }

  #addTile({ tileset, id, picture, frames }: TileInfo): string {
    const { x, y, width, height, opacity } = picture;
    const label = opacity === undefined ? id : [x, y, width, height, Math.round(opacity * 255)];
    const shown = frames.map((frame) => frame.picture);
    const name = spriteNames.claim(
      `${tileset}:${label}`,
      [picture, ...shown].map(signature).join(),
    );
    if (shown.length === 0) this.#sprites.set(name, picture);
    shown.forEach((frame, i) => this.#sprites.set(`${name}.${i}`, frame));
    return name;
  }

  /** An image layer's picture as sprites, in pieces if it is too large for one and does not repeat. */
  addImage(
    whole: Cutout,
    repeatX: boolean,
    repeatY: boolean,
  ): (Cutout & { readonly sprite: string })[] {
    const stem = whole.image.name.replace(/^.*\//, ""), pieces = [];
    const across = repeatX ? whole.width : MAX_SIDE, down = repeatY ? whole.height : MAX_SIDE;
    for (let top = 0; top < whole.height; top += down) {
      for (let left = 0; left < whole.width; left += across) {
        const width = Math.min(across, whole.width - left);
        const height = Math.min(down, whole.height - top);
        const piece = { ...whole, x: whole.x + left, y: whole.y + top, width, height };
        const sprite = spriteNames.claim(`${stem}:${piece.x},${piece.y}`, signature(piece));
        if (!this.#sprites.has(sprite)) this.#sprites.set(sprite, piece);
        pieces.push({ ...piece, x: left, y: top, sprite });
      }
    }
    return pieces;
  }

  /** Every tile's look, for a layer whose tiles are so high, with `cellSize` pixels to a cell. */
  tileset(
    { tileHeight }: Pick<TileLayerInfo, "tileHeight">,
    cellSize: number,
  ): Record<number, TileLook> {
    const key = `${tileHeight} ${cellSize}`, looks = this.#tilesets.get(key) ?? {};
    if (this.#tilesets.has(key)) return looks;
    for (const [number, { area, frames }] of this.file.tiles) {
      const { sprite } = this.tiles.get(number)!;
      looks[number] = {
        sprite: frames.length === 0
          ? sprite
          : frames.map((frame, i) => ({ sprite: `${sprite}.${i}`, duration: frame.milliseconds })),
        width: area.width / cellSize,
        height: area.height / cellSize,
        offsetX: area.x / cellSize,
        offsetY: (area.y + area.height - tileHeight) / cellSize,
      };
    }
    this.#tilesets.set(key, looks);
    return looks;
  }
}
