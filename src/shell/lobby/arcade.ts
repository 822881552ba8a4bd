import { h, render } from "preact";
import { messageOf } from "../../core/describe.ts";
import type { AnySettings } from "../../host/game.ts";
import { type Cabinet, type Card, titleOf } from "../cabinet/cabinet.ts";
import { acceptDrops } from "../views/input/drops.ts";
import { Lobby, PageFrame } from "./lobby.tsx";
import type { Playing } from "../views/play.ts";
import { createRoot } from "../views/widgets/root.ts";

/** A card whose cabinet is fetched only when it is wanted. */
export interface LazyCabinet extends Card {
  /** Such as `async () => (await import("../cabinet/cabinet.ts")).cabinet`. */
  load(): Promise<Cabinet>;
}

/** A page of the arcade that is no game. */
export interface ArcadePage {
  /** It opens at `#/NAME`. */
  readonly name: string;
  /** Its heading, and its link's text. */
  readonly title: string;
  /** Fills the element. The signal aborts when the visitor leaves. */
  open(element: HTMLElement, signal: AbortSignal): void | Promise<void>;
}

/** What an arcade shows. */
export interface ArcadeOptions {
  /** The page's heading and title. */
  readonly title: string;
  /** A line under the heading. */
  readonly tagline?: string;
  /** Its games, in the order of their cards. */
  readonly cabinets: readonly (Cabinet | LazyCabinet)[];
  /** Further pages, linked under the cards. */
  readonly pages?: readonly ArcadePage[];
}

/** An open arcade. */
export interface Arcade {
  /** The game that is open, if one is. */
  readonly playing: Playing<AnySettings> | undefined;
  /** Removes the arcade and frees all that it holds. */
  destroy(): void;
}

const loaded = (card: Cabinet | LazyCabinet): Cabinet | Promise<Cabinet> =>
  "load" in card ? card.load() : card;

/** Fills an element with a card for each game, and opens each at `#/NAME` or `#/NAME?seed=N`. */
export function arcade(parent: HTMLElement, options: ArcadeOptions): Arcade {
  const life = new AbortController(), { signal } = life, { cabinets, pages = [] } = options;
  let playing: Playing<AnySettings> | undefined, current: Cabinet | undefined;
  let visit = new AbortController(), routes = 0, say = (_notice: string): void => {};
  const onExit = (): void => void (location.hash = "/");

  /** Clears the screen. The signal aborts when it is next cleared. */
  function turnTo(title?: string): AbortSignal {
    visit.abort();
    playing = current = undefined;
    document.title = title ? `${title} - ${options.title}` : options.title;
    return (visit = new AbortController()).signal;
  }

  function rootFor(kind: string, title?: string): HTMLElement {
    const left = turnTo(title), root = createRoot(parent, kind, left);
    left.addEventListener("abort", () => render(null, root));
    return root;
  }

  function showLobby(notice: string): void {
    const root = rootFor("q-lobby");
    say = (notice) => render(h(Lobby, { ...options, notice, onDismiss: () => say("") }), root);
    say(notice);
  }

  async function show(name: string, seed: string | null, isWanted: () => boolean): Promise<void> {
    const card = cabinets.find(({ game }) => game.name === name),
      page = pages.find((each) => each.name === name);
    if (card) {
      const [cabinet, { play }] = await Promise.all([loaded(card), import("../views/play.ts")]);
      if (!isWanted()) return;
      const left = turnTo(titleOf(cabinet));
      playing = play(current = cabinet, parent, { seed: seed ? Number(seed) : undefined, onExit });
      left.addEventListener("abort", playing.destroy);
    } else if (page) {
      const root = rootFor("q-cabinet", page.title);
      render(h(PageFrame, { title: page.title, onExit }), root);
      await page.open(root.querySelector(".q-page")!, visit.signal);
    } else showLobby(name && `There is no game called "${name}" here.`);
  }

  async function route(): Promise<void> {
    const [, name = "", query] = location.hash.match(/^#\/([^?]*)\??(.*)/) ?? [], number = ++routes;
    const isWanted = (): boolean => number === routes && !signal.aborted;
    try {
      await show(name, new URLSearchParams(query).get("seed"), isWanted);
    } catch (error) {
      if (isWanted()) showLobby(`That could not be opened: ${messageOf(error)}`);
    }
  }

  /** The address has changed already, so it is put back while the player is asked. */
  async function followHash({ oldURL, newURL }: HashChangeEvent): Promise<void> {
    if (playing?.hasUnsavedWork) {
      history.pushState(null, "", oldURL);
      if (!await playing.mayLeave()) return;
      history.replaceState(null, "", newURL);
    }
    await route();
  }

  /** Each file goes to the game that can open it, and the first such game comes on screen. */
  async function openFiles(dropped: File[]): Promise<void> {
    const [all, { routeFiles }] = await Promise.all([
      Promise.all(cabinets.map(loaded)),
      import("../files/route_files.ts"),
    ]);
    const staying = playing?.hasUnsavedWork ? current : undefined;
    const { cabinet, files, messages } = await routeFiles(dropped, all, current, staying);
    if (cabinet && cabinet !== current) {
      history.pushState(null, "", `#/${cabinet.game.name}`);
      await route();
    }
    if (playing) await playing.openTexts(files, messages);
    else say(messages.join("\n"));
  }

  addEventListener("hashchange", followHash, { signal });
  acceptDrops(parent, (files) => openFiles(files).catch((error) => say(messageOf(error))), signal);
  route();
  return {
    get playing(): Playing<AnySettings> | undefined {
      return playing;
    },
    destroy(): void {
      life.abort();
      visit.abort();
    },
  };
}
