import type { TextPicture } from "./face.ts";

/** Each row of pixels is sampled along this many lines. */
const SAMPLES = 16;

/** Collects closed contours, in pixels, and fills them by the non-zero rule with smooth edges. */
export class Outline {
  /** Four numbers for each straight edge. */
  readonly #edges: number[] = [];
  #start = [0, 0];
  #x = 0;
  #y = 0;

  moveTo(x: number, y: number): void {
    this.closePath();
    [this.#x, this.#y] = this.#start = [x, y];
  }

  lineTo(x: number, y: number): void {
    if (y !== this.#y) this.#edges.push(this.#x, this.#y, x, y);
    this.#x = x;
    this.#y = y;
  }

  quadraticCurveTo(cx: number, cy: number, x: number, y: number): void {
    const toward = (end: number, control: number): number => (end + 2 * control) / 3;
    this.bezierCurveTo(
      toward(this.#x, cx),
      toward(this.#y, cy),
      toward(x, cx),
      toward(y, cy),
      x,
      y,
    );
  }

  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    const x0 = this.#x, y0 = this.#y;
    const reach = Math.hypot(x1 - x0, y1 - y0) + Math.hypot(x - x2, y - y2);
    const steps = Math.min(32, Math.ceil(2 * Math.sqrt(reach)) + 1);
    for (let step = 1; step <= steps; step++) {
      const t = step / steps, u = 1 - t;
      const a = u * u * u, b = 3 * u * u * t, c = 3 * u * t * t, d = t * t * t;
      this.lineTo(a * x0 + b * x1 + c * x2 + d * x, a * y0 + b * y1 + c * y2 + d * y);
    }
  }

  closePath(): void {
    this.lineTo(this.#start[0], this.#start[1]);
  }

  /** A picture that just holds the contours, cut off at a width and a height in pixels. */
  fill(...most: [number, number]): TextPicture {
    this.closePath();
    const edges = this.#edges, low = [Infinity, Infinity], high = [-Infinity, -Infinity];
    edges.forEach((value, i) => {
      low[i % 2] = Math.min(low[i % 2], Math.floor(value));
      high[i % 2] = Math.max(high[i % 2], Math.ceil(value));
    });
    if (!Number.isFinite(high[0] - low[0] + high[1] - low[1])) {
      return { left: 0, top: 0, width: 1, height: 1, data: new Uint8Array(4) };
    }
    const [left, top] = low;
    const [width, height] = high.map((end, i) => Math.max(1, Math.min(most[i], end - low[i])));

    const crossings = Array.from({ length: height * SAMPLES }, (): [number, number][] => []);
    for (let i = 0; i < edges.length; i += 4) {
      const from = (edges[i + 1] - top) * SAMPLES - 0.5, to = (edges[i + 3] - top) * SAMPLES - 0.5;
      const slope = (edges[i + 2] - edges[i]) / (to - from);
      const end = Math.min(crossings.length, Math.max(from, to));
      for (let line = Math.max(0, Math.ceil(Math.min(from, to))); line < end; line++) {
        const x = Math.max(0, Math.min(width, edges[i] - left + (line - from) * slope));
        crossings[line].push([x, Math.sign(to - from)]);
      }
    }

    const data = new Uint8Array(width * height * 4).fill(255);
    for (let y = 0; y < height; y++) {
      // How much more of each pixel is covered than of the one before it.
      const changes = new Float64Array(width + 2);
      for (const line of crossings.slice(y * SAMPLES, (y + 1) * SAMPLES)) {
        let winding = 0;
        for (const [x, turn] of line.sort(([a], [b]) => a - b)) {
          const change = Number(winding + turn !== 0) - Number(winding !== 0), whole = x | 0;
          changes[whole] += change * (whole + 1 - x);
          changes[whole + 1] += change * (x - whole);
          winding += turn;
        }
      }
      for (let x = 0, covered = 0; x < width; x++) {
        data[(y * width + x) * 4 + 3] = Math.round((covered += changes[x]) * 255 / SAMPLES);
      }
    }
    return { left, top, width, height, data };
  }
}
