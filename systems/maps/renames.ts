// A save holds the names that levels and layers had when it was made.
import { describe } from "../../src/core/describe.ts";
import type { SavedGame } from "../../src/time/migration.ts";
import { chunkText, readChunk } from "../tiles/chunk_text.ts";
import { Chunk } from "../tiles/layer.ts";
import { readRule } from "../tiles/solid_rules.ts";
import { unnumbered } from "./names.ts";

/** For each old name, the new one. */
export interface MapRenames {
  readonly levels?: Readonly<Record<string, string>>;
  readonly layers?: Readonly<Record<string, string>>;
}

/** The sum of the chunks' hashes, which depend on their layers' names. */
function sumOf(texts: readonly string[]): { low: number; high: number } {
  let low = 0, high = 0;
  for (const { layer, column, row, tiles } of texts.filter(Boolean).map(readChunk)) {
    const chunk = new Chunk(layer, column, row);
    tiles.forEach((tile, i) => chunk.set(i, tile));
    [low, high] = [low + chunk.low | 0, high + chunk.high | 0];
  }
  return { low, high };
}

/** For a game's `migrate`: gives a save's level and tile layers their new names, where it has the old. */
export function renameInSave({ singletons }: SavedGame, renames: MapRenames): void {
  const { PlacedMap: placed, TileLayers: summary, TileChunks: chunks, TileSolids } = singletons;
  const [levels, layers] = [renames.levels, renames.layers].map((names = {}) =>
    new Map(Object.entries(names))
  );
  if (levels.has(placed?.level as string)) {
    Object.assign(placed, { level: levels.get(placed.level as string), path: "" });
  }

  const renamed = (name: string): string => {
    const stem = unnumbered(name);
    return layers.get(name) ?? (layers.get(stem) ?? stem) + name.slice(stem.length);
  };
  const before = (summary?.names ?? []) as string[], names = before.map(renamed);
  if (names.every((name, i) => name === before[i])) return;
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice !== undefined) throw new Error(`two of its layers would be called ${describe(twice)}`);
  const old = (chunks?.texts ?? []) as string[],
    texts = old.map((text) => {
      const chunk = text && readChunk(text);
      return chunk && chunkText({ ...chunk, layer: renamed(chunk.layer) });
    });
  // The sums move by the difference, so that a damaged save is still found out.
  const [from, to] = [old, texts].map(sumOf);
  for (const half of ["low", "high"] as const) {
    summary[half] = Number(summary[half]) + to[half] - from[half] | 0;
  }
  summary.names = names;
  if (chunks) chunks.texts = texts;
  if (placed) placed.layers = (placed.layers as string[]).map(renamed);
  if (!TileSolids) return;
  TileSolids.rules = (TileSolids.rules as string[]).map(readRule)
    .map((rule) => rule.letters ? rule : { ...rule, name: renamed(rule.name) })
    .sort((a, b) => +(a.name > b.name) - +(a.name < b.name))
    .map((rule) => JSON.stringify(rule));
}
