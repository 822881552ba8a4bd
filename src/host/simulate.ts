import { checkInteger, messageOf } from "../core/describe.ts";
import { Atlas } from "../render/art/atlas.ts";
import { encodePng } from "../render/art/png.ts";
import { renderToBitmap } from "../render/gpu/readback.ts";
import type { Bitmap } from "../render/art/sheet.ts";
import { Stage } from "../render/stage.ts";
import { fitSave } from "../time/fit_save.ts";
import { readRecording } from "../time/format/read_replay.ts";
import type { Recording } from "../time/format/replay_file.ts";
import { Run, type RunOptions } from "../time/run.ts";
import { DivergenceError } from "../time/timeline.ts";
import type { Game } from "./game.ts";

/** The size of a picture: a canvas of `width` by `height`, or else the screen at `scale`. */
export interface PictureOptions {
  /** Pixels to a cell. The default is 16, or less if that would pass 2048 pixels. */
  readonly scale?: number;
  /** In pixels. */
  readonly width?: number;
  /** In pixels. */
  readonly height?: number;
}

const DEFAULT_SCALE = 16;
const DEFAULT_MAX_SIDE = 2048;

/** A run with no page, which can show itself as pixels. */
export class Simulation<Settings> extends Run<Settings> {
  readonly #game: Game<Settings>;
  #drawing: Promise<[Stage<Settings>, Atlas]> | undefined;

  /** @internal */
  constructor(game: Game<Settings>, options?: RunOptions<Settings>, recording?: Recording) {
    super(game, options, recording);
    this.#game = game;
  }

  /** The current tick, drawn by the same WebGPU code as in a page. Await it before stepping on. */
  async pixels(options: PictureOptions = {}): Promise<Bitmap> {
    const [stage, atlas] = await (this.#drawing ??= Atlas.load(this.#game.sprites).then((
      atlas,
    ) => [new Stage(this.#game, this.world, this.settings, atlas), atlas]));
    const camera = stage.naturalCamera();
    const {
      scale = Math.min(DEFAULT_SCALE, DEFAULT_MAX_SIDE / Math.max(camera.width, camera.height)),
    } = options;
    const { width = Math.round(camera.width * scale), height = Math.round(camera.height * scale) } =
      options;
    checkInteger("A picture's width", width, 1, 0x8000);
    checkInteger("A picture's height", height, 1, 0x8000);
    const exactScale = options.width === undefined && options.height === undefined
      ? scale
      : undefined;
    return renderToBitmap(stage.compose({ width, height, exactScale }, 1), atlas);
  }

  /** As {@link pixels}, but the bytes of a PNG file. */
  async png(options?: PictureOptions): Promise<Uint8Array> {
    return encodePng(await this.pixels(options));
  }
}

/** Starts a game with no page, no clock and no GPU. The seed is 0 unless given. */
export function simulate<Settings>(
  game: Game<Settings>,
  options?: RunOptions<NoInfer<Settings>>,
): Simulation<Settings> {
  return new Simulation(game, { checkOrder: true, ...options });
}

/** How a replay or a save is opened. */
export interface ReplayOptions {
  /** Where to stop. The default is its end. */
  readonly tick?: number;
  /** What errors call the text. */
  readonly fileName?: string;
}

function open<S>(
  game: Game<S>,
  text: string,
  withSnapshot: boolean,
  options: ReplayOptions,
): Simulation<S> {
  const { fileName = "The replay", tick } = options;
  const recording = readRecording(game, text, fileName, withSnapshot);
  let run: Simulation<S>;
  try {
    run = new Simulation(game, {}, recording);
    run.timeline.checkStart();
  } catch (cause) {
    if (cause instanceof DivergenceError) throw cause;
    throw new Error(`${fileName} cannot be started with its settings: ${messageOf(cause)}`, {
      cause,
    });
  }
  const { history, unrecorded } = recording;
  if (history.saved) {
    const { saved, changes } = fitSave(game, run, recording, fileName);
    run.openSave(saved, changes);
  }
  return unrecorded > 0 && (tick ?? run.tick) === run.tick ? run : run.seek(tick ?? run.length);
}

/**
 * Plays a replay or a save from its first tick, and throws if it does not give the hashes that were
 * recorded. So this one call is a regression test, or a check of a submitted score.
 */
export function replay<Settings>(
  game: Game<Settings>,
  text: string,
  options: ReplayOptions = {},
): Simulation<Settings> {
  return open(game, text, false, options);
}

/** Opens a save at once, from its snapshot, which is taken on trust. A replay is played instead. */
export function resume<Settings>(
  game: Game<Settings>,
  text: string,
  options: ReplayOptions = {},
): Simulation<Settings> {
  return open(game, text, true, options);
}
