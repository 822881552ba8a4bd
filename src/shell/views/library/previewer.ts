import { messageOf } from "../../../core/describe.ts";
import type { AnySettings } from "../../../host/game.ts";
import { Atlas } from "../../../render/art/atlas.ts";
import { CanvasRenderer } from "../../../render/canvas/canvas_renderer.ts";
import { Stage } from "../../../render/stage.ts";
import type { Run } from "../../../time/run.ts";
import { nextTask, previewOf } from "../../files/item_previews.ts";
import type { Item } from "../../storage/library.ts";
import type { PlayerData } from "../../storage/player_data.ts";
import { paintBitmap } from "../widgets/pixels.tsx";

export interface ShownPreview {
  readonly facts: readonly string[];
  readonly picture?: HTMLCanvasElement;
  /** Why the item cannot be read. */
  readonly problem?: string;
}

/** Larger than it is shown, since a renderer that shrinks a sprite drops its pixels. */
const PICTURE = { width: 384, height: 288 };
const MAX_KEPT = 32;

/** Makes previews one at a time, with Canvas 2D, and keeps the last few. */
export class Previewer {
  readonly #kept = new Map<string, { text: string; preview: ShownPreview }>();
  #queue: Promise<ShownPreview | undefined> = Promise.resolve(undefined);
  #atlas: Promise<Atlas> | undefined;

  constructor(private readonly data: PlayerData) {}

  /** Resolves to nothing if `signal` aborts first. */
  request(item: Item, signal: AbortSignal): Promise<ShownPreview | undefined> {
    const kept = this.#kept.get(item.id);
    if (kept?.text === item.text) return Promise.resolve(kept.preview);
    return this.#queue = this.#queue.then(async () => {
      if (signal.aborted) return undefined;
      await nextTask();
      const preview = await this.#make(item, signal)
        .catch((error) => ({ facts: [], problem: messageOf(error) }));
      if (signal.aborted) return undefined;
      this.#kept.set(item.id, { text: item.text, preview });
      if (this.#kept.size > MAX_KEPT) this.#kept.delete(this.#kept.keys().next().value!);
      return preview;
    });
  }

  async #make(item: Item, signal: AbortSignal): Promise<ShownPreview> {
    const { facts, run, thumbnail } = await previewOf(this.data, item, signal);
    if (run) return { facts, picture: await this.#draw(run) };
    const picture = thumbnail && paintBitmap(document.createElement("canvas"), thumbnail);
    picture?.classList.add("q-picture");
    return { facts, picture };
  }

  async #draw({ world, settings }: Run<AnySettings>): Promise<HTMLCanvasElement> {
    const { game } = this.data.cabinet, atlas = await (this.#atlas ??= Atlas.load(game.sprites));
    await nextTask();
    const canvas = document.createElement("canvas");
    const renderer = new CanvasRenderer(canvas.getContext("2d")!, atlas);
    renderer.render(new Stage(game, world, settings, atlas).compose(PICTURE, 1));
    renderer.destroy();
    return canvas;
  }
}
