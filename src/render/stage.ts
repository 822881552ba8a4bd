import type { Field } from "../core/field.ts";
import type { Point } from "../core/geometry.ts";
import type { World } from "../core/world.ts";
import type { Atlas } from "./art/atlas.ts";
import type { Frame, FullLook, SpriteSource, TileDrawing } from "./look.ts";
import { type Pen, QuadPen } from "./pen.ts";
import { type Camera, layOut, type Target } from "./projection.ts";
import type { Scene } from "./scene.ts";

/** What a host adds to a game's own drawing. */
export interface Extras {
  /** How far the camera is shaken in this frame. */
  readonly offset: Point;
  readonly watching?: boolean;
  draw(pen: Pen): void;
}

/** Turns one world into scenes, by its game's look. */
export class Stage<Settings> {
  /** The field that the sprites and tiles were opened for. */
  #field: Field | undefined;
  #sprites!: SpriteSource;
  #tiles: ReturnType<TileDrawing["open"]> | undefined;
  readonly #fieldPen: QuadPen;
  readonly #hudPen: QuadPen;
  #unsteady: (() => void) | undefined;

  constructor(
    private readonly look: FullLook<Settings>,
    private readonly world: World,
    private readonly settings: Settings,
    private readonly atlas: Atlas,
  ) {
    this.#fieldPen = new QuadPen(atlas);
    this.#hudPen = new QuadPen(atlas);
  }

  #sync(): void {
    this.#unsteady?.();
    this.#unsteady = undefined;
    const { look, world, atlas } = this;
    if (this.#field !== world.field) {
      this.#sprites = look.drawSprites(world, atlas);
      this.#tiles = look.tiles?.open(world, atlas, this.settings);
      this.#field = world.field;
    }
    this.#sprites.sync();
  }

  /** Call this before a tick, so that sprites glide from where they are now. */
  keepAsPrevious(): void {
    this.#sync();
    this.#sprites.quads.keepAsPrevious();
  }

  #frame(aspect: number, progress: number, watching?: boolean): Frame<Settings> {
    this.#sync();
    const placeOf: Frame<Settings>["placeOf"] = (entity) => this.#sprites.placeOf(entity, progress);
    return { settings: this.settings, aspect, progress, watching, placeOf };
  }

  #camera(frame: Frame<Settings>): Camera {
    const { width, height } = this.world.field;
    return { x: 0, y: 0, width, height, ...this.look.camera?.(this.world, frame) };
  }

  /** The camera that the game picks for a canvas of the field's own shape. */
  naturalCamera(): Camera {
    return this.#camera(this.#frame(this.world.field.width / this.world.field.height, 1));
  }

  compose(target: Target, progress: number, extras?: Extras): Scene {
    const { look, world } = this, { width, height } = target;
    const frame = this.#frame(width / height, progress, extras?.watching);
    frame.target = target;
    const camera = this.#camera(frame), shake = extras?.offset ?? { x: 0, y: 0 };
    const shaken = { ...camera, x: camera.x + shake.x, y: camera.y + shake.y };
    const { field, hud } = layOut(shaken, target);
    this.#unsteady = frame.steady?.(field, this.#sprites.quads);
    const drawn = this.#fieldPen.record(field, (pen) => {
      look.draw?.(world, pen, frame);
      extras?.draw(pen);
    });
    const overlay = this.#hudPen.record(hud, (pen) => look.hud?.(world, pen, frame));
    const passes = look.passes?.(world, frame) ?? [], tiles = this.#tiles?.(field, passes) ?? [];
    return {
      width,
      height,
      background: look.background,
      progress,
      field: { projection: field, tables: [...tiles, this.#sprites.quads, drawn] },
      passes,
      hud: { projection: hud, tables: [overlay] },
    };
  }
}
