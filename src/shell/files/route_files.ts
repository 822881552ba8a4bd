// Which of an arcade's games each file is for.
import { describe, messageOf } from "../../core/describe.ts";
import { gameOfReplay, isReplay } from "../../time/format/read_replay.ts";
import { PlayerData } from "../storage/player_data.ts";
import { type Cabinet, titleOf } from "../cabinet/cabinet.ts";
import type { Wording } from "../cabinet/wording.ts";
import type { Storage } from "../storage/storage.ts";
import { readAll } from "./browser_files.ts";
import { claims, importFiles } from "./importing.ts";
import { isLibraryFile } from "../storage/library_format.ts";
import type { TextFile } from "../cabinet/editor_types.ts";

/** The game to bring on screen, if any, with the files for it to open and what there is to say. */
export interface Routing {
  readonly cabinet: Cabinet | undefined;
  readonly files: readonly TextFile[];
  readonly messages: readonly string[];
}

/** The arcade that files are brought to. */
export interface Destination {
  readonly cabinets: readonly Cabinet[];
  readonly storage: Storage;
  readonly word: Wording;
  /** The game on screen. */
  readonly current?: Cabinet;
  /** Whether that game may not be left. */
  readonly staying?: boolean;
}

function commandAccepts({ commands = [] }: Cabinet, file: TextFile): boolean {
  return commands.some(({ accepts }) => accepts?.(file));
}

/** The first cabinet that claims a file. If none does, it throws with the reasons that they gave. */
async function cabinetFor(
  file: TextFile,
  cabinets: readonly Cabinet[],
  word: Wording,
): Promise<Cabinet> {
  const refusals = new Set<string>(),
    refuse = (error: unknown): void => void refusals.add(messageOf(error));
  if (isReplay(file.text)) {
    try {
      const name = gameOfReplay(file.text, file.name),
        owner = cabinets.find(({ game }) => game.name === name);
      if (owner) return owner;
      refuse(word("fileOfOtherGame", { game: describe(name) }));
    } catch (error) {
      refuse(error);
    }
  } else {
    for (const cabinet of cabinets) if (await claims(cabinet, file).catch(refuse)) return cabinet;
    const taker = cabinets.find((cabinet) => commandAccepts(cabinet, file));
    if (taker) return taker;
  }
  throw new Error([word("fileNotOfArcade", { name: file.name }), ...refusals].join("\n"));
}

/** Imports files for a game that is not on screen, and returns what there is to say. */
async function importUnseen(
  cabinet: Cabinet,
  files: readonly TextFile[],
  { storage, cabinets, word }: Destination,
): Promise<string[]> {
  const { items, messages } = await importFiles(new PlayerData(cabinet, storage), files, cabinets);
  return [
    ...messages,
    ...items.length > 0 ? [word("importElsewhere", { game: titleOf(cabinet) })] : [],
  ];
}

/** Imports all but the files of one game: the one on screen if it may not be left, or else the first with any. */
export async function routeFiles(brought: readonly File[], to: Destination): Promise<Routing> {
  const { cabinets, current, word } = to;
  const messages: string[] = [], owned = new Map<Cabinet, TextFile[]>();
  // Games with importers recognise their files for sure, so they are asked before level readers.
  const candidates = [...new Set([...current ? [current] : [], ...cabinets])].sort((a, b) =>
    +!a.importer - +!b.importer
  );
  for (const file of await readAll(brought, messages, word)) {
    // A library file is every game's, so it brings none on screen.
    if (isLibraryFile(file) && !current) {
      const keeper = cabinets.find(({ library }) => library !== false) ?? cabinets[0];
      messages.push(...await importUnseen(keeper, [file], to));
      continue;
    }
    const owner = isLibraryFile(file) || (current && commandAccepts(current, file))
      ? current
      : await cabinetFor(file, candidates, word).catch((error) =>
        current ?? void messages.push(messageOf(error))
      );
    if (owner) owned.set(owner, [...owned.get(owner) ?? [], file]);
  }
  const cabinet = to.staying ? current : [...owned.keys()][0];
  for (const [other, files] of owned) {
    if (other !== cabinet) messages.push(...await importUnseen(other, files, to));
  }
  return { cabinet, files: cabinet && owned.get(cabinet) || [], messages };
}
