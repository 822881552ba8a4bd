// The text of a replay or a save. docs/formats.md describes it.

import { Hasher } from "../core/hash.ts";
import { writeInputs } from "./input_text.ts";

import { writeSnapshot } from "./snapshot_text.ts";
import type { History } from "./timeline.ts";

export const MAGIC = "quadrille-replay";
export const FORMAT = 2;
/** All that a replay file holds. */
export interface Recording {
  readonly game: string;
  readonly version: number;
  readonly revision: number;
  readonly seed: number;
  readonly settings: unknown;
  readonly history: History;
}

export function checksum(lines: readonly string[]): string {
  return new Hasher().add(lines).finish();
}

export function writeRecording(
  { game, version, revision, seed, settings, history }: Recording,
): string {
  const { log, length, rewound, hashes, parts, saved } = history;
  const checks = [...hashes].filter(([tick]) => tick <= length).sort(([a], [b]) => a - b);
  const lines = [
    `${MAGIC} ${FORMAT}`,
    `game ${game}`,
    `rules ${version}`,
    `engine ${revision}`,
    `seed ${seed}`,
    `settings ${JSON.stringify(settings)}`,
    `ticks ${length}`,
    `rewound ${rewound}`,
    `actions ${JSON.stringify(log.actions)}`,
    `inputs ${writeInputs(log, length)}`,
    `parts ${parts.join(" ")}`,
    `hashes ${checks.map(([tick, hash]) => `${tick}:${hash}`).join(" ")}`,
    ...saved ? [`snapshot ${writeSnapshot(saved)}`] : [],
  ].map((line) => line.trimEnd());
  return `${lines.join("\n")}\nend ${checksum(lines)}\n`;
}
