// What the library shows of an item. It is worked out in short slices, so that the page stays alive.
import type { AnySettings } from "../../host/game.ts";
import { replay, resume, simulate } from "../../host/simulate.ts";
import type { Bitmap } from "../../render/art/sheet.ts";
import { readRecording } from "../../time/format/read_replay.ts";
import type { Run } from "../../time/run.ts";
import type { Item } from "../storage/library.ts";
import type { PlayerData } from "../storage/player_data.ts";

export interface Preview {
  /** Its score and its level, say. */
  readonly facts: readonly string[];
  /** A game to draw, or else a ready picture, if it has either. */
  readonly run?: Run<AnySettings>;
  readonly thumbnail?: Bitmap;
}

/** Reading a text and setting up a field cannot be sliced, so larger ones are left alone. */
const MAX_CHARACTERS = 500_000;
const MAX_CELLS = 100_000;
const SLICE_MS = 8;
/** A replay that would need more is shown near its start. */
const MAX_SLICES = 50;
/** What is played before that is judged: enough for a picture of play, and to know the pace. */
const FIRST_TICKS = 600;
const FIRST_SLICES = 5;

export const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

function isTooLarge(
  { cabinet: { game } }: PlayerData,
  settings: AnySettings,
  version: number,
): boolean {
  const { width, height } = typeof game.field === "function"
    ? game.field({ ...game.settings, ...settings }, version)
    : game.field;
  return width * height > MAX_CELLS;
}

async function playOn(run: Run<AnySettings>, signal: AbortSignal): Promise<Run<AnySettings>> {
  for (let slice = 0; slice < MAX_SLICES && run.tick < run.length; slice++) {
    const isPaceKnown = run.tick >= FIRST_TICKS && slice >= FIRST_SLICES;
    if (isPaceKnown && slice * run.length / run.tick > MAX_SLICES) break;
    await nextTask();
    signal.throwIfAborted();
    const until = performance.now() + SLICE_MS;
    do run.replayOne(); while (run.tick < run.length && performance.now() < until);
  }
  return run;
}

async function previewOfGame(
  data: PlayerData,
  { name, text }: Item,
  signal: AbortSignal,
): Promise<Preview> {
  const { cabinet, shelf, word } = data, { game } = cabinet;
  const { settings, version, history } = readRecording(game, text, name, false);
  const all = { ...game.settings, ...settings as object };
  const place = shelf?.findIn(shelf.set.peek(), all);
  const run = isTooLarge(data, settings, version)
    ? undefined
    : /^\s*snapshot\b/m.test(text)
    ? resume(game, text, { fileName: name })
    : await playOn(replay(game, text, { fileName: name, tick: 0 }), signal);
  const ended = run && run.tick >= run.length ? run : undefined;
  const written = history.score?.tick === history.length ? history.score.value : undefined;
  const score = ended?.score ?? written;
  const figures = game.score
    ? score === undefined ? {} : { [cabinet.scoreLabel ?? word("score")]: score }
    : ended && cabinet.levels?.counts?.(ended) || {};
  const facts = [
    ...Object.entries(figures).map(([label, value]) => word("figure", { label, value })),
    ended?.status === "won" ? word("itemWon") : "",
    shelf && !place ? "" : data.describe(all, place),
  ];
  return {
    facts: facts.filter(Boolean),
    run,
    thumbnail: run ? undefined : place?.level.thumbnail?.(),
  };
}

async function previewOfLevels({ shelf, word }: PlayerData, item: Item): Promise<Preview> {
  if (!shelf?.levels.read) return { facts: [] };
  const { levels } = await shelf.levels.read({ name: item.fileName ?? item.name, text: item.text });
  const solved =
    levels.filter((level) => shelf.bestOf(level) || shelf.wasWonWithHelp(level)).length;
  return {
    facts: [word("itemSolved", { solved, count: levels.length })],
    thumbnail: levels.find(({ error }) => !error)?.thumbnail?.(),
  };
}

/** Throws if the item is damaged, or when `signal` aborts. */
export async function previewOf(
  data: PlayerData,
  item: Item,
  signal: AbortSignal,
): Promise<Preview> {
  const { game, kinds, demoSettings } = data.cabinet;
  if (item.text.length > MAX_CHARACTERS) return { facts: [data.word("itemTooLarge")] };
  if (item.kind === "save" || item.kind === "replay") {
    return await previewOfGame(data, item, signal);
  }
  if (item.kind === "levels") return await previewOfLevels(data, item);
  const own = kinds?.find(({ kind }) => kind === item.kind)?.settings(item.text, item.name);
  if (!own || isTooLarge(data, own, game.version ?? 1)) return { facts: [] };
  return { facts: [], run: simulate(game, { settings: { ...demoSettings, ...own } }) };
}
