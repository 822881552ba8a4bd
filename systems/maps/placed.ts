// Which level is in a world. A save may be older than the maps, and other games on a page may have
// levels of the same name, so the answer never depends on the order in which maps were loaded.
import { defineSingleton, type Singleton } from "../../src/core/component.ts";
import { Hasher } from "../../src/core/hash.ts";
import type { LevelInfo } from "../../src/maps/map.ts";

const fields = {
  level: "text",
  /** Only where several levels have the name: as much of the end of its path as tells it apart. */
  path: "text",
  /** A hash of its tiles and objects, by which a level is found under a new name. */
  content: "i32",
  /** The tile layers that it made. */
  layers: { list: "text" },
  /** The kinds of object that it spawned. */
  spawned: { list: "text" },
  spawnDecor: "bool",
} as const;

/** It is not hashed, since `path` depends on what else a program has loaded. */
export const Placed: Singleton<typeof fields> = /* @__PURE__ */ defineSingleton(
  "PlacedMap",
  fields,
  { presentation: true },
);

export interface LevelId {
  readonly level: string;
  readonly path: string;
  readonly content: number;
}

/** By name, then by path. */
const loaded = /* @__PURE__ */ new Map<string, Map<string, LevelId>>();

/** A fingerprint of a level's tiles and objects, which leaves out every name. */
function hashOfContent({ layers, pixelWidth, pixelHeight }: LevelInfo): number {
  const hasher = new Hasher().add(pixelWidth).add(pixelHeight), words = new Int32Array(2);
  for (const layer of layers) {
    if (layer.kind === "objects") { for (const { x, y } of layer.objects) hasher.add(x).add(y); }
    if (layer.kind !== "tiles") continue;
    for (const { cells } of layer.planes.flat().concat(layer.values ?? [])) {
      let sum = 0;
      for (let i = 0; i < cells.length; i++) sum = Math.imul(sum, 0x01000193) + cells[i] | 0;
      hasher.add(sum);
    }
  }
  hasher.finishInto(words, 0);
  return words[0];
}

export function noteLevel(info: LevelInfo, name: string, fileName: string): LevelId {
  const path = `/${fileName}${info.world && `#${info.world}`}`;
  const id = { level: name, path, content: hashOfContent(info) };
  loaded.set(name, (loaded.get(name) ?? new Map()).set(path, id));
  return id;
}

/** What a world keeps of a level. It has no more of the path than is needed. */
export function toStored(id: LevelId): LevelId {
  const others = [...loaded.get(id.level)!.keys()].filter((path) => path !== id.path);
  let path = "";
  for (const part of id.path.split("/").slice(1).reverse()) {
    if (!others.some((other) => other.endsWith(path))) break;
    path = `/${part}${path}`;
  }
  return { ...id, path };
}

/** How well a level fits what a world keeps: by name first, then by path, then by content. */
export function fitOf({ level, path, content }: LevelId, stored: LevelId): number {
  if (!stored.level) return 0;
  const byPath = path === stored.path ? 4 : path.endsWith(stored.path) ? 2 : 0;
  return (level === stored.level ? 2 + byPath : 0) + Number(content === stored.content);
}

/** Whether the stored level is loaded just as it was. */
export function isLoaded({ level, content }: LevelId): boolean {
  return [...loaded.get(level)?.values() ?? []].some((id) => id.content === content);
}

/** The best fit among the loaded levels that have the stored name, or 0 if there are none. */
function bestFit(stored: LevelId): number {
  let best = 0;
  for (const id of loaded.get(stored.level)?.values() ?? []) {
    best = Math.max(best, fitOf(id, stored));
  }
  return best;
}

export function isStored(id: LevelId, stored: LevelId): boolean {
  const fit = fitOf(id, stored), isOnly = loaded.get(id.level)!.size === 1;
  return fit > 1 && isOnly || fit > 0 && fit >= bestFit(stored);
}
