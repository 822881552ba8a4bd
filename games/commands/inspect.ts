import { pathToFileURL } from "node:url";
import { readWall } from "../hitbricks/editor.ts";
import * as skline from "../skline/files.ts";
import { readConfig } from "../snake/files/config.ts";
import { kindOfSnakeFile } from "../snake/files/kind.ts";
import { readMap } from "../snake/files/map.ts";
import { readLast } from "../snake/files/names.ts";
import { readQtSave } from "../snake/files/qt_save.ts";
import { sizeOf } from "../snake/settings.ts";
import { snakeSummary } from "../snake/summary.ts";
import { counted, readBoard } from "../sokoban/board.ts";
import { isLurd, readLurd } from "../sokoban/files/lurd.ts";
import { mayHoldLevels, readLevels } from "../sokoban/files/read.ts";
import type { Game } from "../../mod.ts";
import { decodeText } from "../../src/core/decode.ts";
import { failAt, messageOf } from "../../src/core/describe.ts";
import { isMap, isPartOfMap } from "../../src/maps/files.ts";
import { formatOf, sizeOf as sizeOfImage } from "../../src/maps/image_header.ts";
import { encodePng } from "../../src/render/art/png.ts";
import { decodePng } from "../../src/render/art/png_sheet.ts";
import { readEntries } from "../../src/shell/storage/library_file.ts";
import { isLibraryFile, sizeLimitOf } from "../../src/shell/storage/library_format.ts";
import { gameOfReplay, isReplay, readRecording } from "../../src/time/format/read_replay.ts";
import {
  type Arguments,
  JSON_FLAG,
  type Report,
  type Subcommand,
} from "../../src/tools/command.ts";
import { readFile, writeFile } from "../../src/tools/disk.ts";
import { inspectMap } from "./inspect_map.ts";
import { inspectSheet, isSheetFile } from "./inspect_sheet.ts";
import { playRecordFile } from "./snake_record.ts";

const KINDS = "a Tiled or LDtk map, an Aseprite file or an atlas, an image, a replay, a library, " +
  "Sokoban levels or moves, a wall, or a file of SkLine, SnakeFoP or qtSnake";

function textOf(bytes: Uint8Array, path: string): string {
  try {
    return decodeText(bytes, path);
  } catch (cause) {
    throw new Error(`${messageOf(cause)}. inspect reads ${KINDS}`, { cause });
  }
}

/** For people: a list goes one item to a line, and an object within one on the same line. */
function show(name: string, value: unknown, indent: string): string[] {
  const isFlat = (each: unknown): boolean => typeof each !== "object" || each === null;
  const inline = (each: unknown): string => typeof each === "string" ? each : JSON.stringify(each);
  if (isFlat(value)) {
    return [`${indent}${name}: ${inline(value).replaceAll("\n", `\n${indent}  `)}`];
  }
  if (!Array.isArray(value)) {
    return [
      `${indent}${name}:`,
      ...Object.entries(value!).flatMap(([key, each]) => show(key, each, `${indent}  `)),
    ];
  }
  const line = value.map(inline).join(", ");
  return line.length <= 60
    ? [`${indent}${name}: ${line || "none"}`]
    : [`${indent}${name}:`, ...value.map((each) => `${indent}  ${inline(each)}`)];
}

function facts(kind: string, fields: object): Report {
  const lines = Object.entries(fields).flatMap(([name, value]) => show(name, value, "  "));
  return { json: { kind, ...fields }, text: [kind, ...lines].join("\n") };
}

function inspectLevels(text: string, path: string): Report {
  const { title, credit, levels: found } = readLevels(text, path);
  const levels = found.map(({ title, rows, solutions, error }) => {
    const { width, height, boxes, goals } = readBoard(rows);
    return {
      title,
      width,
      height,
      boxes: boxes.length,
      goals: goals.length,
      solutions: solutions.length,
      error,
    };
  });
  const lines = levels.map(({ title, width, height, boxes, solutions, error }, i) =>
    `${i + 1}. ${
      error ??
        `${title ?? "(untitled)"}: ${width} by ${height}, ${counted(boxes, "box", "boxes")}, ${
          counted(solutions, "solution")
        }`
    }`
  );
  return {
    json: { kind: "Sokoban levels", title, credit, levels },
    text: [`${title}: ${counted(levels.length, "Sokoban level")}`, credit, ...lines].filter(Boolean)
      .join("\n"),
    failure: levels.every(({ error }) => error) ? levels[0].error : undefined,
  };
}

function inspectMoves(text: string, path: string): Report {
  try {
    return facts("Sokoban moves", { moves: readLurd(text).length });
  } catch (error) {
    failAt(path, error);
  }
}

function inspectReplay(text: string, path: string, games: readonly Game[]): Report {
  const name = gameOfReplay(text, path), game = games.find((each) => each.name === name);
  if (!game) return facts("Quadrille replay", { game: name });
  const { version, seed, settings, history: { length, rewound, saved } } = readRecording(
    game,
    text,
    path,
    true,
  );
  return facts(saved ? "Quadrille save" : "Quadrille replay", {
    game: name,
    version,
    seed,
    settings,
    ticks: length,
    rewound,
  });
}

async function inspectSnakeFile(text: string, path: string): Promise<Report | undefined> {
  switch (kindOfSnakeFile(text)) {
    case "config":
      return facts("SnakeFoP config", readConfig(text, path));
    case "map": {
      const map = readMap(text, path);
      return facts("SnakeFoP map", { ...sizeOf(map), ...map });
    }
    case "last":
      return facts("SnakeFoP last choice", readLast(text, path));
    case "record": {
      const { run: { world, settings: { configName, mapName } }, problem } = await playRecordFile(
        text,
        path,
      );
      const summary = snakeSummary(world);
      return {
        ...facts("SnakeFoP record", {
          configName,
          mapName,
          ...summary,
          ...problem && { error: problem },
        }),
        failure: summary.steps ? undefined : problem,
      };
    }
    case "qtsave": {
      const { steps, apples, body, obstacles } = readQtSave(text, path);
      return facts("qtSnake save", {
        steps,
        apples,
        length: body.length,
        head: body.at(-1),
        obstacles: obstacles.length,
      });
    }
  }
}

function refuseFlags(args: Arguments, kind: string, ...flags: string[]): void {
  const flag = flags.find((each) => args.has(each));
  if (flag) throw new Error(`--${flag} does not apply to ${args.subject}, which is ${kind}`);
}

async function inspectContent(args: Arguments, bytes: Uint8Array): Promise<Report | undefined> {
  const { subject: path } = args, url = pathToFileURL(path), png = args.text("png");
  if (isMap(path, bytes) || isPartOfMap(path)) {
    refuseFlags(args, "a map", "frame");
    const { report, draw } = await inspectMap(url, bytes, args.integer("level", 1, 1e6));
    if (png) await writeFile(png, await encodePng(await draw()));
    return report;
  }
  if (isSheetFile(path, bytes)) {
    refuseFlags(args, "a sheet", "level");
    const { report, picture } = await inspectSheet(url, bytes, args.integer("frame", 0, 1e6));
    if (png) await writeFile(png, await encodePng(picture));
    return report;
  }
  const format = formatOf(bytes);
  if (format) {
    refuseFlags(args, "a plain image", "level", "frame", "png");
    const size = format !== "PNG" ? sizeOfImage(bytes) : await decodePng(bytes).catch((cause) => {
      failAt(`${path} cannot be drawn`, cause);
    });
    if (!size) throw new Error(`${path} is a damaged ${format} image`);
    return facts(`${format} image`, { width: size.width, height: size.height });
  }
}

export function inspectCommand(games: readonly Game[]): Subcommand {
  return {
    summary: "Says what a file holds.\nIt fails when nothing in the file can be used.",
    subject: "FILE",
    flags: {
      level: ["N", "the level of a map to draw, from 1; the default is 1"],
      frame: ["N", "the frame of a sheet to draw, from 0; the default is 0"],
      png: ["FILE", "draw a map's level or a sheet's frame to a PNG file"],
      ...JSON_FLAG,
    },
    async run(args): Promise<Report> {
      const { subject: path } = args, bytes = await readFile(path, sizeLimitOf);
      const content = await inspectContent(args, bytes);
      if (content) return content;
      const text = textOf(bytes, path), file = { name: path, text };
      refuseFlags(args, "neither a map nor a sheet", "level", "frame", "png");
      if (isReplay(text)) return inspectReplay(text, path, games);
      if (isLibraryFile(file)) {
        return facts("Quadrille library", { entries: readEntries(file).map(([key]) => key) });
      }
      if (skline.kindOfSkLineFile(text) === "ranking") {
        const entries = skline.readRanking(text, path);
        return facts("SkLine ranking", {
          entries: entries.map(({ time, score }) => ({
            time: new Date(time).toISOString(),
            score,
          })),
        });
      }
      if (skline.kindOfSkLineFile(text)) {
        return facts("SkLine config", skline.readConfig(text, path));
      }
      if (/^\s*hitbricks/.test(text)) {
        return facts("HitBricks wall", { rows: readWall(text, path) });
      }
      if (isLurd(text)) return inspectMoves(text, path);
      const snake = await inspectSnakeFile(text, path);
      if (snake) return snake;
      if (mayHoldLevels(text)) return inspectLevels(text, path);
      throw new Error(`${path} is not a file that Quadrille reads: ${KINDS}`);
    },
  };
}
