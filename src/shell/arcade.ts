import { h, render } from "preact";
import { messageOf } from "../core/describe.ts";
import type { AnySettings } from "../host/game.ts";
import { Belongings } from "./belongings.ts";
import { type Cabinet, titleOf } from "./cabinet.ts";
import { readAll } from "./errands.ts";
import { acceptDrops } from "./files.ts";
import { claims, importFiles } from "./importing.ts";
import { isLibraryFile } from "./library_format.ts";
import { Lobby } from "./lobby.tsx";
import type { TextFile } from "./makers.ts";
import { play, type Playing } from "./play.ts";
import { createRoot } from "./root.ts";
import { Storage } from "./storage.ts";

/** What an arcade shows. */
export interface ArcadeOptions {
  /** The page's heading and title. */
  readonly title: string;
  /** A line under the heading. */
  readonly tagline?: string;
  /** Its games, in the order of their cards. */
  readonly cabinets: readonly Cabinet[];
}

/** An open arcade. */
export interface Arcade {
  /** The game that is open, if one is. */
  readonly playing: Playing<AnySettings> | undefined;
  /** Removes the arcade and frees all that it holds. */
  destroy(): void;
}

/** The first cabinet that claims a file. If none does, it throws the first reason that one gave. */
async function cabinetFor(file: TextFile, cabinets: readonly Cabinet[]): Promise<Cabinet> {
  const refusals: unknown[] = [];
  for (const cabinet of cabinets) {
    if (await claims(cabinet, file).catch((error) => void refusals.push(error))) return cabinet;
  }
  throw refusals[0] ?? new Error(`No game here opens ${file.name}`);
}

/** Imports files for a game that is not on screen, and returns what there is to say. */
async function importUnseen(cabinet: Cabinet, files: readonly TextFile[]): Promise<string[]> {
  const troubles: string[] = [],
    storage = new Storage(() => troubles.push(`${titleOf(cabinet)}'s files could not be stored.`));
  const belongings = new Belongings(cabinet, storage);
  const { messages } = await importFiles(belongings, files);
  await storage.close();
  return [...messages, ...new Set(troubles)];
}

/** Fills an element with a card for each game, and opens each at `#/NAME` or `#/NAME?seed=N`. */
export function arcade(parent: HTMLElement, options: ArcadeOptions): Arcade {
  const life = new AbortController(), { signal } = life, { cabinets } = options;
  let playing: Playing<AnySettings> | undefined, current: Cabinet | undefined;
  let say = (_notice: string): void => {}, leave = (): void => {};

  function showLobby(notice: string): void {
    const visit = new AbortController(), root = createRoot(parent, "q-lobby", visit.signal);
    say = (notice) => render(h(Lobby, { ...options, notice, onDismiss: () => say("") }), root);
    say(notice);
    leave = () => (render(null, root), visit.abort());
  }

  function route(): void {
    leave();
    const [, name = "", query] = location.hash.match(/^#\/([^?]*)\??(.*)/) ?? [];
    const seed = new URLSearchParams(query).get("seed");
    current = cabinets.find(({ game }) => game.name === name);
    document.title = current ? `${titleOf(current)} - ${options.title}` : options.title;
    playing = current &&
      play(current, parent, {
        seed: seed ? Number(seed) : undefined,
        onExit: () => location.hash = "/",
      });
    if (playing) leave = playing.destroy;
    else showLobby(name && `There is no game called "${name}" here.`);
  }

  /** Each file goes to the game that can open it, and the first such game comes on screen. */
  async function openFiles(dropped: File[]): Promise<void> {
    const messages: string[] = [], owned = new Map<Cabinet, TextFile[]>();
    // Games with importers recognise their files for sure, so they are asked before level readers.
    const candidates = [...new Set([...current ? [current] : [], ...cabinets])].sort((a, b) =>
      +!a.importer - +!b.importer
    );
    for (const file of await readAll(dropped, messages)) {
      const owner = isLibraryFile(file)
        ? current ?? cabinets[0]
        : await cabinetFor(file, candidates).catch((error) =>
          current ?? void messages.push(messageOf(error))
        );
      if (owner) owned.set(owner, [...owned.get(owner) ?? [], file]);
    }
    const [first = current] = owned.keys();
    for (const [cabinet, files] of owned) {
      if (cabinet !== first) messages.push(...await importUnseen(cabinet, files));
    }
    if (!first) return say(messages.join("\n"));
    if (first !== current) {
      history.pushState(null, "", `#/${first.game.name}`);
      route();
    }
    await playing!.openTexts(owned.get(first) ?? [], messages);
  }

  addEventListener("hashchange", route, { signal });
  acceptDrops(parent, openFiles, signal);
  route();
  return {
    get playing(): Playing<AnySettings> | undefined {
      return playing;
    },
    destroy(): void {
      life.abort();
      leave();
    },
  };
}
