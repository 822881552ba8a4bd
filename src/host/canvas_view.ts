import type { Atlas } from "../render/art/atlas.ts";
import type { Scene } from "../render/scene.ts";
import { type Extras, Stage } from "../render/stage.ts";
import type { Run } from "../time/run.ts";
import type { Game } from "./game.ts";
import { openSurface, type RendererKind, type Surface } from "./surface.ts";

/** The picture of a run on a canvas. */
export class CanvasView<Settings> {
  /** Whether the picture is out of date. */
  dirty = true;
  /** The latest frame, which pointers are located in. */
  scene: Scene | undefined;
  #progress = 1;
  #surface!: Surface;
  #stage!: Stage<Settings>;

  constructor(
    private readonly game: Game<Settings>,
    readonly canvas: HTMLCanvasElement,
    private readonly atlas: Atlas,
  ) {}

  async open(
    wanted: RendererKind | undefined,
    fail: (error: Error) => void,
    warn: (warning: Error) => void,
  ): Promise<void> {
    const redraw = (): void => void (this.dirty = true);
    this.#surface = await openSurface(
      this.canvas,
      this.atlas,
      wanted,
      { redraw, fail, warn },
      !!this.game.passes,
    );
    this.canvas.dataset.renderer = this.renderer;
  }

  get renderer(): RendererKind {
    return this.#surface.kind;
  }

  /** How far sprites are drawn between the last two ticks, from 0 to 1. */
  set progress(progress: number) {
    this.dirty ||= progress !== this.#progress;
    this.#progress = progress;
  }

  /** If the run cannot be drawn this throws, and the last one stays on show. */
  show({ world, settings }: Run<Settings>): void {
    const stage = new Stage(this.game, world, settings, this.atlas);
    stage.keepAsPrevious();
    this.#stage = stage;
  }

  /** Sprites will move on from where they are now. */
  keepAsPrevious(): void {
    this.#stage.keepAsPrevious();
  }

  /** The world has changed, and is to be drawn as it now is. */
  changed(): void {
    this.#progress = 1;
    this.dirty = true;
  }

  draw(extras: Extras): void {
    this.dirty = false;
    this.scene = this.#stage.compose(this.canvas, this.#progress, extras);
    this.#surface.render(this.scene);
  }

  destroy(): void {
    this.#surface.destroy();
    delete this.canvas.dataset.renderer;
  }
}
