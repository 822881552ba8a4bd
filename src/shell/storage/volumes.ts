import { type Signal, signal } from "@preact/signals";
import type { Storage } from "./storage.ts";

export type VolumeName = "sound" | "music";

/** The loudest level. Levels are whole numbers, and 0 is silence. */
export const FULL_VOLUME = 10;

/** Among the choices, where every version's library file allows it, under a name no game can have. */
const KEY = "choices/.volume";

/** How loud the player wants sounds and music, in every game. */
export class Volumes {
  readonly levels: Readonly<Record<VolumeName, Signal<number>>> = {
    sound: signal(FULL_VOLUME),
    music: signal(FULL_VOLUME),
  };

  constructor(private readonly storage: Storage) {}

  async load(): Promise<void> {
    const stored = await this.storage.get<Record<string, unknown>>(KEY);
    for (const [name, level] of Object.entries(this.levels)) level.value = toLevel(stored?.[name]);
  }

  async set(name: VolumeName, wanted: number): Promise<void> {
    const level = toLevel(wanted);
    if (level === this.levels[name].peek()) return;
    this.levels[name].value = level;
    await this.storage.update<object>(KEY, (old) => ({ ...old, [name]: level }));
  }

  /** From 0 to 1. It is squared, so that each level sounds about as far from the next. */
  gain(name: VolumeName): number {
    return (this.levels[name].value / FULL_VOLUME) ** 2;
  }
}

function toLevel(value: unknown): number {
  if (typeof value !== "number" || Number.isNaN(value)) return FULL_VOLUME;
  return Math.max(0, Math.min(FULL_VOLUME, Math.round(value)));
}
