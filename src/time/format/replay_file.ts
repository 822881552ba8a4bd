// The text of a replay or a save. docs/formats.md describes it.

import { MAX_FILE_BYTES } from "../../core/decode.ts";
import { Hasher } from "../../core/hash.ts";
import { writeInputs } from "./input_text.ts";
import { toJson } from "./json.ts";
import { writeSnapshot } from "./snapshot_text.ts";
import type { History } from "../timeline.ts";

export const MAGIC = "quadrille-replay";
export const FORMAT = 2;
/** Room for the `end` line, and for line ends made longer by an editor. */
const END_BYTES = 64;

/** All that a replay file holds. */
export interface Recording {
  readonly game: string;
  readonly version: number;
  readonly revision: number;
  readonly seed: number;
  readonly settings: unknown;
  readonly history: History;
  /** The ticks played after the history ends, once a recording's limit was reached. */
  readonly unrecorded: number;
  /** Whether the game's `migrate` changed its saved data. */
  readonly migrated?: boolean;
}

export function checksum(lines: readonly string[]): string {
  return new Hasher().add(lines).finish();
}

export function writeRecording(
  { game, version, revision, seed, settings, history, unrecorded }: Recording,
): string {
  const { log, length, rewound, hashes, parts, saved, score } = history;
  const checks = [...hashes].filter(([tick]) => tick <= length).sort(([a], [b]) => a - b);
  const lines = [
    `${MAGIC} ${FORMAT}`,
    `game ${game}`,
    `rules ${version}`,
    `engine ${revision}`,
    `seed ${seed}`,
    `settings ${toJson(settings, "settings")}`,
    `ticks ${length}`,
    ...unrecorded > 0 ? [`unrecorded ${unrecorded}`] : [],
    `rewound ${rewound}`,
    `actions ${toJson(log.actions, "actions")}`,
    `inputs ${writeInputs(log, length)}`,
    `parts ${parts.join(" ")}`,
    `hashes ${checks.map(([tick, hash]) => `${tick}:${hash}`).join(" ")}`,
    ...score && score.tick <= length ? [`score ${score.tick}:${score.value}`] : [],
    ...saved ? [`snapshot ${writeSnapshot(saved)}`] : [],
  ].map((line) => line.trimEnd());
  const body = lines.join("\n");
  checkSize(body);
  return `${body}\nend ${checksum(lines)}\n`;
}

/** A file is measured in bytes of UTF-8, of which a character takes at most three. */
function checkSize(body: string): void {
  const room = MAX_FILE_BYTES - END_BYTES;
  if (body.length * 3 <= room) return;
  const bytes = body.length > room ? body.length : new TextEncoder().encode(body).length;
  if (bytes <= room) return;
  throw new RangeError(
    `It would take ${Math.ceil(bytes / 2 ** 20)} MB, and a file is at most ${
      MAX_FILE_BYTES / 2 ** 20
    } MB`,
  );
}
