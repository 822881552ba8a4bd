import type { Status } from "../../core/state.ts";

export type ScreenName =
  | "loading"
  | "splash"
  | "title"
  | "playing"
  | "paused"
  | "ending"
  | "results"
  | "watching"
  | "failed"
  // Online: the room before play, the match with its count-in, its last moment, and its results.
  | "room"
  | "match"
  | "matchEnding"
  | "matchOver";

/** Opens over a screen, and goes back to it. */
export type Dialog =
  | "ranking"
  | "levels"
  | "library"
  | "unfinished"
  | "help"
  | "volume"
  | "keys"
  | "matchMenu"
  | "editor";

/** All that decides what a cabinet shows. Only {@link transition} makes one from another. */
export interface Screen {
  readonly name: ScreenName;
  readonly dialog?: Dialog;
  /** While rewind is held: the screen to show when it is let go. */
  readonly rewinding?: "playing" | "paused";
  /** While the game waits for the player to be ready: the beats that are left. */
  readonly countIn?: number;
  /** From opening the editor until closing it. Play meanwhile is a test, and counts for nothing. */
  readonly editing?: { readonly from?: Dialog };
  /** In the viewer: the screen that it was opened from. */
  readonly back?: Screen;
  /** Why the game stopped. */
  readonly failure?: string;
}

export type ScreenEvent =
  | { readonly type: "loaded"; readonly splash: boolean }
  | { readonly type: "title" | "pause" | "end" | "showResults" | "watch" }
  /** With `countsIn`, play goes on only after a count-in. */
  | { readonly type: "resume"; readonly countsIn?: boolean }
  | { readonly type: "beat" | "endCountIn" }
  /** A game is put on the screen, or has jumped in time. With `waits`, it starts paused. */
  | { readonly type: "play"; readonly status: Status; readonly waits?: boolean }
  | { readonly type: "rewind"; readonly held: boolean; readonly countsIn?: boolean }
  | { readonly type: "open"; readonly dialog: Exclude<Dialog, "editor"> }
  | { readonly type: "close" | "edit" | "stopEditing" }
  | { readonly type: "stopWatching"; readonly waits: boolean }
  | { readonly type: "enterRoom" | "matchStarts" }
  /** With `atOnce`, there is no last moment to look at. */
  | { readonly type: "matchEnds"; readonly atOnce: boolean }
  | { readonly type: "fail"; readonly failure: string };

export const COUNT_IN_BEATS = 3;

export const FIRST_SCREEN: Screen = { name: "loading" };

/** Whether the canvas shows a game or a replay, and not the demo. */
export function isInGame({ name }: Screen): boolean {
  return name !== "loading" && name !== "splash" && name !== "title" && name !== "room";
}

/** Whether the canvas shows an online match, which goes on whatever lies over it. */
export function showsMatch({ name }: Screen): boolean {
  return name === "match" || name === "matchEnding" || name === "matchOver";
}

/** Whether the player is in an online room. To go to any other screen is to leave it. */
export function isOnline(screen: Screen): boolean {
  return screen.name === "room" || showsMatch(screen.back ?? screen);
}

/** Whether the player is at the controls, or has only just lost them. */
export function isAtPlay(screen: Screen): boolean {
  const { name, dialog } = screen;
  if (dialog) return false;
  return name === "playing" || name === "ending" || name === "results" || showsMatch(screen);
}

/** Whether the player's own game is on screen and may be rewound, undone or restarted. */
export function canTravel(screen: Screen): boolean {
  return !isOnline(screen) && (isAtPlay(screen) || (screen.name === "paused" && !screen.dialog));
}

/** The screen after an event. One that means nothing here gives the same screen back. */
export function transition(screen: Screen, event: ScreenEvent): Screen {
  const { name, dialog, editing, back, rewinding, countIn } = screen;
  const only = (name: ScreenName): Screen => ({ name, editing });
  const playing = (beats?: number | false): Screen =>
    beats ? { ...only("playing"), countIn: beats } : only("playing");
  const title: Screen = { name: "title", editing, dialog: editing && "editor" };
  switch (event.type) {
    case "loaded":
      return name === "loading" ? only(event.splash ? "splash" : "title") : screen;
    case "title":
      return title;
    case "play":
      return only(event.status !== "playing" ? "results" : event.waits ? "paused" : "playing");
    case "pause":
      return name === "playing" && !dialog ? only("paused") : screen;
    case "resume":
      return name === "paused" && !dialog ? playing(event.countsIn && COUNT_IN_BEATS) : screen;
    case "beat":
      return countIn ? playing(countIn - 1) : screen;
    case "endCountIn":
      return countIn ? playing() : screen;
    case "end":
      return name === "playing" && !dialog
        ? only("ending")
        : name === "playing" || name === "paused"
        ? { ...only("results"), dialog }
        : screen;
    case "showResults":
      if (name === "matchEnding") return only("matchOver");
      return name === "ending" ? only("results") : screen;
    case "rewind":
      if (!event.held && rewinding === "playing") return playing(event.countsIn && COUNT_IN_BEATS);
      if (!event.held) return rewinding ? only(rewinding) : screen;
      if (rewinding || !canTravel(screen)) return screen;
      return { ...only("playing"), rewinding: name === "paused" ? "paused" : "playing" };
    case "open": {
      if (name === "loading" || dialog === "editor") return screen;
      if (event.dialog === "matchMenu" && name !== "match") return screen;
      if (name === "matchEnding") return { name: "matchOver", dialog: event.dialog };
      if (countIn) return { ...only("paused"), dialog: event.dialog };
      const under = name === "ending" ? "results" : name === "splash" ? "title" : rewinding ?? name;
      return { ...screen, name: under, rewinding: undefined, dialog: event.dialog };
    }
    case "close":
      return dialog && dialog !== "editor" ? { ...screen, dialog: undefined } : screen;
    case "edit":
      if (isOnline(screen)) return screen;
      return { name: "title", dialog: "editor", editing: editing ?? { from: dialog } };
    case "stopEditing":
      return editing ? { name: "title", dialog: editing.from } : screen;
    case "watch":
      // A match cannot be held, so the viewer can open over its results alone.
      if (isOnline(screen) && (back ?? screen).name !== "matchOver") return screen;
      return {
        ...only("watching"),
        back: back ?? { ...screen, rewinding: undefined, countIn: undefined },
      };
    case "stopWatching":
      if (!back) return screen;
      if (!isInGame(back)) return { ...title, dialog: back.dialog };
      if (back.name === "ending") return { ...back, name: "results" };
      return back.name === "playing" && event.waits ? { ...back, name: "paused" } : back;
    case "enterRoom":
      return { name: "room" };
    case "matchStarts":
      return isOnline(screen) ? { name: "match" } : screen;
    case "matchEnds":
      if (name !== "match") return screen;
      if (!dialog && !event.atOnce) return { name: "matchEnding" };
      return { name: "matchOver", dialog: dialog === "matchMenu" ? undefined : dialog };
    case "fail":
      // One fault often sets off others, and the first is the one to read.
      return name === "failed" ? screen : { ...only("failed"), failure: event.failure };
  }
}
