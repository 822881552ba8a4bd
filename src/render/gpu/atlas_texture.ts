import type { Rect } from "../../core/geometry.ts";
import { type Atlas, BANDS } from "../art/atlas.ts";
import type { Bitmap } from "../art/sheet.ts";

/**
 * The GPU's copy of an atlas. An atlas may be taller than any texture, so its rows are cut into
 * equal bands, one to a layer. The shader loads texels one by one, so a picture may span two bands.
 */
export class AtlasTexture {
  /** Another one after the atlas has grown. */
  texture: GPUTexture | undefined;
  #bitmap: Bitmap | undefined;
  #sent = 0;

  constructor(private readonly device: GPUDevice, private readonly atlas: Atlas) {}

  /** Sends what has been added since the last call. */
  upload(): void {
    const { bitmap, added } = this.atlas, { width, height, data } = bitmap, band = height / BANDS;
    let fresh: Rect[] = added.slice(this.#sent);
    this.#sent = added.length;
    if (bitmap !== this.#bitmap) {
      this.#bitmap = bitmap;
      this.texture?.destroy();
      const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
      const size = [width, band, BANDS];
      this.texture = this.device.createTexture({ format: "rgba8unorm", usage, size });
      fresh = [{ x: 0, y: 0, width, height }];
    }
    for (const frame of fresh) {
      for (let { y } = frame, end = y + frame.height, rows; y < end; y += rows) {
        rows = Math.min(end - y, band - y % band);
        this.device.queue.writeTexture(
          { texture: this.texture!, origin: [frame.x, y % band, Math.floor(y / band)] },
          data.subarray((y * width + frame.x) * 4, (y + rows) * width * 4),
          { bytesPerRow: width * 4 },
          [frame.width, rows],
        );
      }
    }
  }
}
