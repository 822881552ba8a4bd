import { Position } from "../../components/position.ts";
import { Sprite } from "../../components/sprite.ts";
import { cellOf } from "../../src/core/geometry.ts";
import type { World } from "../../src/core/world.ts";
import type { TextCell } from "../../src/render/look.ts";

/** The field as text: for each cell, the glyph of the top sprite or tile that covers it, in whole cells. */
export function fieldAsText(
  world: World,
  glyphs: Readonly<Record<string, string>> = {},
  tiles: readonly TextCell[] = [],
): string {
  const { width, height } = world.field;
  const rows = Array.from({ length: height }, () => new Array<string>(width).fill("."));
  const sprites = [...world.each(Position, Sprite)]
    .map((entity) => ({ ...world.get(entity, Sprite), ...cellOf(world.get(entity, Position)) }));
  const shown = [...tiles, ...sprites].filter(({ alpha }) => alpha > 0);
  for (const sprite of shown.sort((a, b) => a.layer - b.layer)) {
    const { name, x, y } = sprite, glyph = Object.hasOwn(glyphs, name) ? glyphs[name] : name[0];
    const [across, down] = [sprite.width, sprite.height].map((cells) =>
      Math.max(1, Math.round(cells))
    );
    for (const row of rows.slice(Math.max(0, y), Math.max(0, y + down))) {
      row.fill(glyph, Math.max(0, x), Math.max(0, x + across));
    }
  }
  return rows.map((row) => row.join("")).join("\n");
}
