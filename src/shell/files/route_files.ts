// Which of an arcade's games each dropped file is for.
import { describe, messageOf } from "../../core/describe.ts";
import { gameOfReplay, isReplay } from "../../time/format/read_replay.ts";
import { PlayerData } from "../storage/player_data.ts";
import { type Cabinet, titleOf } from "../cabinet/cabinet.ts";
import { readAll } from "./browser_files.ts";
import { claims, importFiles } from "./importing.ts";
import { isLibraryFile } from "../storage/library_format.ts";
import type { TextFile } from "../cabinet/editor_types.ts";
import { pageStorage } from "../storage/page_storage.ts";

/** The game to bring on screen, if any, with the files for it to open and what there is to say. */
export interface Routing {
  readonly cabinet: Cabinet | undefined;
  readonly files: readonly TextFile[];
  readonly messages: readonly string[];
}

/** The first cabinet that claims a file. If none does, it throws with the reasons that they gave. */
async function cabinetFor(file: TextFile, cabinets: readonly Cabinet[]): Promise<Cabinet> {
  const refusals = new Set<string>(),
    refuse = (error: unknown): void => void refusals.add(messageOf(error));
  if (isReplay(file.text)) {
    try {
      const name = gameOfReplay(file.text, file.name),
        owner = cabinets.find(({ game }) => game.name === name);
      if (owner) return owner;
      refuse(`It is a replay of ${describe(name)}.`);
    } catch (error) {
      refuse(error);
    }
  } else {
    for (const cabinet of cabinets) if (await claims(cabinet, file).catch(refuse)) return cabinet;
  }
  throw new Error([`No game here opens ${file.name}.`, ...refusals].join("\n"));
}

/** Imports files for a game that is not on screen, and returns what there is to say. */
async function importUnseen(cabinet: Cabinet, files: readonly TextFile[]): Promise<string[]> {
  const { items, messages } = await importFiles(new PlayerData(cabinet, pageStorage()), files);
  return [
    ...messages,
    ...items.length > 0 ? [`See ${titleOf(cabinet)}'s library for what came.`] : [],
  ];
}

/** Imports all but the files of one game: `staying`, if it may not be left, or else the first with any. */
export async function routeFiles(
  dropped: readonly File[],
  cabinets: readonly Cabinet[],
  current: Cabinet | undefined,
  staying: Cabinet | undefined,
): Promise<Routing> {
  const messages: string[] = [], owned = new Map<Cabinet, TextFile[]>();
  // Games with importers recognise their files for sure, so they are asked before level readers.
  const candidates = [...new Set([...current ? [current] : [], ...cabinets])].sort((a, b) =>
    +!a.importer - +!b.importer
  );
  for (const file of await readAll(dropped, messages)) {
    // A library file is every game's, so it brings none on screen.
    if (isLibraryFile(file) && !current) {
      messages.push(...await importUnseen(cabinets[0], [file]));
      continue;
    }
    const owner = isLibraryFile(file)
      ? current
      : await cabinetFor(file, candidates).catch((error) =>
        current ?? void messages.push(messageOf(error))
      );
    if (owner) owned.set(owner, [...owned.get(owner) ?? [], file]);
  }
  const cabinet = staying ?? [...owned.keys()][0];
  for (const [other, files] of owned) {
    if (other !== cabinet) messages.push(...await importUnseen(other, files));
  }
  return { cabinet, files: owned.get(cabinet) ?? [], messages };
}
