import type { LayerInfo } from "./map.ts";

/** How many tiles, stacked ones too, and how many objects the layers hold. */
export function countLayers(layers: readonly LayerInfo[]): { tiles: number; objects: number } {
  let tiles = 0, objects = 0;
  for (const layer of layers) {
    if (layer.kind === "objects") objects += layer.objects.length;
    for (const { cells } of layer.kind === "tiles" ? layer.planes.flat() : []) {
      for (let i = 0; i < cells.length; i++) if (cells[i]) tiles++;
    }
  }
  return { tiles, objects };
}
