import type { Sprite } from "../../components/sprite.ts";
import type { Rect } from "../../src/core/geometry.ts";
import type { RawColumns } from "../../src/core/registry.ts";
import type { Store } from "../../src/core/store.ts";
import type { Atlas } from "../../src/render/art/atlas.ts";
import { FLAG, opacityOf, type QuadTable, turnOf } from "../../src/render/quad_table.ts";
import type { Style } from "../../src/render/style.ts";

type SpriteColumns = RawColumns<typeof Sprite.definition.schema>;

/**
 * Brings quads up to date with the sprites' columns, skipping ids that are not `shown`. Nothing
 * says which field was written, so all are read, and the table notes which words differ.
 */
export function copyStyles(
  ids: Uint32Array,
  shown: Float64Array,
  sprites: Store,
  atlas: Atlas,
  quads: QuadTable,
): void {
  const columns = sprites.columns as unknown as SpriteColumns;
  const { name, frame, tint, alpha, rotation, flipX, flipY, cell, layer, originX, originY } =
    columns;
  const { widthUnits, heightUnits, offsetXUnits, offsetYUnits } = columns;
  let lastName: string | undefined, frames: readonly Rect[] = [];
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i], angle = rotation[id];
    if (shown[id] === 0) continue;
    if (name[id] !== lastName) frames = atlas.framesOf(lastName = name[id]);
    quads.setFrame(id, frames[frames.length > 1 ? frame[id] % frames.length : 0]);
    quads.setColor(id, tint[id] & 0xffffff, opacityOf(alpha[id]));
    quads.setFlags(
      id,
      (angle === 0 ? 0 : turnOf(angle)) | (flipX[id] && FLAG.flipX) | (flipY[id] && FLAG.flipY) |
        (cell[id] && FLAG.cell),
    );
    quads.setLayer(id, layer[id]);
    if (angle === 0 || (originX[id] === 0.5 && originY[id] === 0.5)) {
      quads.setShape(id, widthUnits[id], heightUnits[id], offsetXUnits[id], offsetYUnits[id]);
    } else quads.setTurnedShape(id, sprites.values(id) as unknown as Style);
  }
}
