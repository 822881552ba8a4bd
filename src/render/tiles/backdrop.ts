import { describe } from "../../core/describe.ts";
import { toUnits } from "../../core/units.ts";
import type { Atlas } from "../art/atlas.ts";
import type { Box, LayerQuads } from "./layer_quads.ts";
import type { ImageLayerLook } from "./looks.ts";

/** Keeps the quads of the copies of an image that are in view. */
export class Backdrop {
  #covered = "";

  constructor(private readonly quads: LayerQuads, private readonly atlas: Atlas) {}

  update(look: ImageLayerLook, view: Box, restyled: boolean): void {
    const { image, width, height, repeatX, repeatY } = look, { quads } = this;
    if (!(width > 0 && height > 0 && width + height < Infinity)) {
      throw new RangeError(`The image layer ${describe(image)} needs a width and height above 0`);
    }
    const left = repeatX ? Math.floor(view.left / width) : 0;
    const top = repeatY ? Math.floor(view.top / height) : 0;
    const across = repeatX ? Math.ceil((view.right - view.left) / width) + 1 : 1;
    const down = repeatY ? Math.ceil((view.bottom - view.top) / height) + 1 : 1;
    const covered = [left, top, across, down, width, height, image].join();
    if (covered === this.#covered && !restyled) return;
    const picture = { look: { sprite: image }, frame: this.atlas.frame(image) };
    quads.resize(across * down);
    for (let id = 0; id < across * down; id++) {
      const column = left + id % across, row = top + Math.floor(id / across);
      const x = toUnits(column * width), y = toUnits(row * height);
      const right = toUnits((column + 1) * width), bottom = toUnits((row + 1) * height);
      quads.put(id, picture, 0, x, y, right - x, bottom - y);
    }
    this.#covered = covered;
  }
}
