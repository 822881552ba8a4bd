import { h, render } from "preact";
import { checkInteger, messageOf } from "../../core/describe.ts";
import type { AnySettings } from "../../host/game.ts";
import { type Cabinet, type Card, titleOf } from "../cabinet/cabinet.ts";
import { createWording, type Words } from "../cabinet/wording.ts";
import type { Storage } from "../storage/storage.ts";
import { acceptDrops } from "../views/input/drops.ts";
import { Lobby, PageFrame, type Poster } from "./lobby.tsx";
import { navigateLobby, showFocusedCard } from "./navigation.ts";
import type { Playing } from "../views/play.ts";
import { createRoot } from "../views/widgets/root.ts";
import type { PlaySound } from "./sounds.ts";

/** A card whose cabinet is fetched only when it is wanted. */
export interface LazyCabinet extends Card {
  /** Fetches the whole cabinet, usually by a dynamic `import`. */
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
  /** More games, after those, whose cards show a picture in place of a demo. */
  readonly posters?: readonly Poster[];
  /** Further pages, linked under the cards. */
  readonly pages?: readonly ArcadePage[];
  /** Replaces the words of its own pages. Each cabinet has its own `words`. */
  readonly words?: Words;
  /** The address of a relay for online play. The default is the page's own, and `""` is none. */
  readonly relay?: string;
}

/** An open arcade. */
export interface Arcade {
  /** The game that is open, if one is. */
  readonly playing: Playing<AnySettings> | undefined;
  /** Removes the arcade and frees all that it holds. */
  destroy(): void;
}

const loaded = (card: Cabinet | LazyCabinet | Poster): Cabinet | Promise<Cabinet> =>
  "load" in card ? card.load() : card;

const MOST_SEED = 2 ** 32 - 1;

/** The seed in an address. If it is none, the error quotes it as it was typed. */
function readSeed(typed: string): number {
  const seed = Number(typed), isSeed = Number.isInteger(seed) && seed >= 0 && seed <= MOST_SEED;
  return checkInteger("The seed", isSeed ? seed : typed, 0, MOST_SEED);
}

/** Fills an element with a card for each game, and opens each at `#/NAME` or `#/NAME?seed=N`. */
export function arcade(parent: HTMLElement, options: ArcadeOptions): Arcade {
  const life = new AbortController(), { signal } = life, { pages = [] } = options;
  const cards = [...options.cabinets, ...options.posters ?? []];
  let playing: Playing<AnySettings> | undefined, current: Cabinet | undefined;
  let visit = new AbortController(), routes = 0;
  const word = createWording(options.words);
  /** The page's storage, once a game or a file has needed it. */
  let storage: Storage | undefined;
  const loadStorage = async (): Promise<Storage> =>
    storage ??= (await import("../storage/page_storage.ts")).pageStorage();
  let sounds: Promise<PlaySound> | undefined;

  /** Their code is fetched for the first. They outlast the screen that they are made on. */
  function sound(name: Parameters<PlaySound>[0]): void {
    sounds ??= import("./sounds.ts").then(({ createLobbySounds }) => createLobbySounds(signal));
    sounds.then((play) => play(name)).catch(console.warn);
  }

  function onExit(): void {
    sound("back");
    location.hash = "/";
  }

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

  /** Set while the lobby is on screen. */
  let sayInLobby: ((message: string) => void) | undefined;

  function showLobby(message: string): void {
    const left = current && `#/${current.game.name}`, root = rootFor("q-lobby");
    const say = sayInLobby = (text = message): void => {
      const trouble = storage?.failing.peek() &&
        `${word("storageFailing")} ${word("arcadeNotSaving")}`;
      const notice = [trouble, message = text].filter(Boolean).join("\n");
      render(h(Lobby, { ...options, notice, onDismiss: () => say("") }), root);
    };
    const stop = storage?.failing.subscribe(() => say());
    visit.signal.addEventListener("abort", () => (stop?.(), sayInLobby = undefined));
    root.addEventListener("click", ({ target }) => {
      if ((target as Element).closest("a")) sound("choose");
    });
    navigateLobby(root, () => sound("move"), visit.signal);
    say();
    if (document.activeElement !== document.body) return;
    // A paste goes to where the focus is. One who comes back from a game is at its card.
    const link = [...root.querySelectorAll("a")].find((each) => each.getAttribute("href") === left);
    (link ?? root).focus({ preventScroll: true });
    if (link) showFocusedCard();
  }

  function say(message: string): void {
    if (playing) playing.openTexts([], [message]);
    else (sayInLobby ?? showLobby)(message);
  }

  async function show(
    name: string,
    typedSeed: string | null,
    isWanted: () => boolean,
  ): Promise<void> {
    const card = cards.find((each) => ("game" in each ? each.game : each).name === name),
      page = pages.find((each) => each.name === name);
    if (card) {
      const seed = typedSeed ? readSeed(typedSeed) : undefined;
      const [cabinet, { play }] = await Promise.all([
        loaded(card),
        import("../views/play.ts"),
        loadStorage(),
      ]);
      if (!isWanted()) return;
      const left = turnTo(titleOf(cabinet));
      playing = play(current = cabinet, parent, {
        seed,
        onExit,
        relay: options.relay,
        routed: true,
      });
      left.addEventListener("abort", playing.destroy);
    } else if (page) {
      const root = rootFor("q-cabinet", page.title);
      render(h(PageFrame, { title: page.title, words: options.words, onExit }), root);
      await page.open(root.querySelector(".q-page")!, visit.signal);
    } else showLobby(name && word("arcadeNoGame", { name }));
  }

  async function route(): Promise<void> {
    const [, name = "", query] = location.hash.match(/^#\/([^?]*)\??(.*)/) ?? [], number = ++routes;
    const isWanted = (): boolean => number === routes && !signal.aborted;
    try {
      await show(decodeURIComponent(name), new URLSearchParams(query).get("seed"), isWanted);
    } catch (error) {
      if (isWanted()) showLobby(word("arcadeFailed", { cause: messageOf(error) }));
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
  async function openFiles(brought: File[]): Promise<void> {
    const [all, storage, { routeFiles }] = await Promise.all([
      Promise.all(cards.map(loaded)),
      loadStorage(),
      import("../files/route_files.ts"),
    ]);
    const to = { cabinets: all, storage, word, current, staying: playing?.hasUnsavedWork };
    const { cabinet, files, messages } = await routeFiles(brought, to);
    if (signal.aborted) return;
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
