import type { Definition } from "../../src/core/component.ts";
import { describe } from "../../src/core/describe.ts";
import type { TileSource } from "../../src/render/tiles/looks.ts";

/** What `defineGrid` puts on its result, so that the grid can be read as tiles. */
interface GridSource {
  readonly definition: Definition;
  readonly letters: readonly string[];
}

/** It throws for a source that is no grid. */
export function gridOf(source: TileSource): GridSource {
  const grid = source as Partial<GridSource> | undefined;
  if (grid?.definition && grid.letters) return grid as GridSource;
  throw new TypeError(`Expected a tile layer's name or a grid, not ${describe(source)}`);
}
