// Opens the text of a replay or a save, which replay_file.ts writes.
import { MAX_FILE_BYTES } from "../../core/decode.ts";
import { checkInteger, describe, messageOf } from "../../core/describe.ts";
import { ENGINE_REVISION } from "../../core/revision.ts";
import { migrateFile } from "../migration.ts";
import { readInputs } from "./read_inputs.ts";
import { readSnapshot } from "./read_snapshot.ts";
import { checksum, FORMAT, MAGIC, type Recording } from "./replay_file.ts";
import { knownSettings, type Rules } from "../rules.ts";
import { type History, MAX_TICKS } from "../timeline.ts";

/** It needs 16; the rest are for blank ones. */
const MAX_LINES = 1000;

/** Whether text is, or starts like, a replay or a save. */
export function isReplay(text: string): boolean {
  return text.trimStart().startsWith(MAGIC);
}

/** The file's values by key, once it is known to be whole. `read` adds the line to any error. */
function openLines(
  text: string,
  fileName: string,
): <T>(key: string, parse: (value: string) => T) => T {
  const fail = (cause: string): never => {
    throw new Error(`${fileName} ${cause}`);
  };
  if (typeof text !== "string" || !isReplay(text)) {
    fail(`is not a Quadrille replay: it does not start with "${MAGIC}"`);
  }
  if (text.length > MAX_FILE_BYTES) {
    fail(`is too large: a replay is at most ${MAX_FILE_BYTES / 2 ** 20} MB`);
  }
  // Editors and version control change line ends and spaces; that is no edit.
  const written = text.split(/\r\n?|\n/, MAX_LINES + 1);
  if (written.length > MAX_LINES) fail(`has too many lines: a replay has at most ${MAX_LINES}`);
  const numbered = written.map((line, i) => ({ line: line.trim(), number: i + 1 }))
    .filter(({ line }) => line);
  const lines = numbered.map(({ line }) => line), format = Number(lines[0].slice(MAGIC.length));
  if (format > FORMAT) {
    fail(`is in replay format ${format}, from a newer Quadrille: this one reads up to ${FORMAT}`);
  }
  const end = lines.findIndex((line) => /^end [\da-f]{16}$/.test(line));
  if (end < 0) {
    fail(`is cut short: it stops at line ${numbered.at(-1)!.number}, before its "end" line`);
  }
  if (
    end !== lines.length - 1 || lines[end] !== `end ${checksum(lines.slice(0, end))}` ||
    !(format >= 1)
  ) {
    fail("has been edited or damaged: its checksum does not match");
  }
  return (key, parse) => {
    const found = numbered.find(({ line }) => line === key || line.startsWith(`${key} `));
    try {
      return parse(found?.line.slice(key.length + 1) ?? "");
    } catch (error) {
      throw new Error(
        `${fileName}, ${found ? `line ${found.number}` : "missing line"} (${key}): ${
          messageOf(error)
        }`,
      );
    }
  };
}

/** The name of the game that a replay is of. */
export function gameOfReplay(text: string, fileName: string): string {
  return openLines(text, fileName)("game", String);
}

function readHashes(text: string): Map<number, string> {
  return new Map(
    text.split(" ").filter(Boolean).map((check) => {
      const [, tick, hash] = check.match(/^(\d+):([\da-f]{8,16}(?::[\da-z-]*)?)$/) ?? [];
      if (!hash) throw new Error(`${describe(check)} is not a tick and a hash`);
      return [Number(tick), hash];
    }),
  );
}

function readScore(text: string): History["score"] {
  if (!text) return;
  const [, tick, value] = text.match(/^(\d+):(\S+)$/) ?? [];
  if (!value) throw new Error(`${describe(text)} is not a tick and a score`);
  return { tick: Number(tick), value };
}

function readSettings(text: string): Record<string, unknown> {
  const settings = JSON.parse(text);
  if (typeof settings === "object" && settings && !Array.isArray(settings)) return settings;
  throw new TypeError(`Settings must be an object, not ${describe(settings)}`);
}

export function readRecording<S>(
  rules: Rules<S>,
  text: string,
  fileName: string,
  withSnapshot: boolean,
): Recording {
  const read = openLines(text, fileName), game = read("game", String), latest = rules.version ?? 1;
  const whole = (key: string, min: number, max: number): number =>
    read(key, (value) => checkInteger("It", /^\d+$/.test(value) ? Number(value) : value, min, max));
  if (game !== rules.name) {
    throw new Error(`${fileName} is of another game: ${describe(game)}, not "${rules.name}"`);
  }
  const version = whole("rules", 1, Number.MAX_SAFE_INTEGER), length = whole("ticks", 0, MAX_TICKS);
  if (version > latest) {
    throw new Error(
      `${fileName} needs a newer ${game}: it uses version ${version} of the rules, and this has ${latest}`,
    );
  }
  const revision = read("engine", String) ? whole("engine", 1, Number.MAX_SAFE_INTEGER) : 1;
  if (revision > ENGINE_REVISION) {
    throw new Error(
      `${fileName} needs a newer Quadrille: it uses revision ${revision} of the engine, and this has ${ENGINE_REVISION}`,
    );
  }
  const names = read("actions", (value) => Array.from(JSON.parse(value), String));
  const unrecorded = read("unrecorded", String) ? whole("unrecorded", 1, 2 ** 52) : 0;
  const saved = read(
    "snapshot",
    (value) => value && withSnapshot ? readSnapshot(value, length + unrecorded) : undefined,
  );
  if (unrecorded > 0 && saved?.tick !== length + unrecorded) {
    throw new Error(
      `${fileName} cannot be replayed: its last ${unrecorded} ticks were past the limit of a recording, so it opens only as a save`,
    );
  }
  const file = migrateFile(rules, fileName, {
    version,
    settings: read("settings", readSettings),
    names,
    saved,
  });
  const history = {
    length,
    rewound: read("rewound", (value) => value === "true"),
    log: read(
      "inputs",
      (value) => readInputs(value, file.names, Object.keys(rules.actions ?? {}), length),
    ),
    parts: read("parts", (value) => value.split(" ").filter(Boolean)),
    hashes: read("hashes", readHashes),
    score: read("score", readScore),
    saved: file.saved,
  };
  return {
    game,
    version,
    revision,
    seed: whole("seed", 0, 2 ** 32 - 1),
    settings: knownSettings(rules, file.settings),
    history,
    unrecorded,
    migrated: file.migrated,
  };
}
