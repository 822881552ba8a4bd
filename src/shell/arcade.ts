import { h, render } from "preact";
import { messageOf } from "../core/describe.ts";
import type { AnySettings } from "../host/game.ts";
import { type Cabinet, titleOf } from "./cabinet.ts";
import { acceptDrops } from "./files.ts";
import { Lobby } from "./lobby.tsx";
import { play, type Playing } from "./play.ts";
import { createRoot } from "./root.ts";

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

/** The cabinet that can open a file. If none can, it throws the first one's reason. */
async function cabinetFor(file: File, cabinets: readonly Cabinet[]): Promise<Cabinet> {
  const bytes = new Uint8Array(await file.arrayBuffer()), refusals: unknown[] = [];
  for (const cabinet of cabinets) {
    try {
      if (await cabinet.levels?.read?.(bytes, file.name)) return cabinet;
    } catch (error) {
      refusals.push(error);
    }
  }
  throw refusals[0] ?? new Error(`No game here opens ${file.name}`);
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

  /** A file goes to the game that can open it, whichever one is on screen. */
  async function openFiles(files: File[]): Promise<void> {
    const owner = await cabinetFor(files[0], current ? [current, ...cabinets] : cabinets).catch(
      (error) => {
        if (!current) say(messageOf(error));
        return current;
      },
    );
    if (owner && owner !== current) {
      history.pushState(null, "", `#/${owner.game.name}`);
      route();
    }
    await playing?.openFiles(files);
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
