import assert from "node:assert/strict";
import {
  canTravel,
  FIRST_SCREEN,
  isOnline,
  type Screen,
  type ScreenEvent,
  transition,
} from "../../src/shell/state/screen.ts";

const EVENTS: ScreenEvent[] = [
  ...([
    "title",
    "pause",
    "resume",
    "beat",
    "endCountIn",
    "end",
    "showResults",
    "watch",
    "close",
    "edit",
    "stopEditing",
    "enterRoom",
    "matchStarts",
  ] as const).map((type) => ({ type })),
  ...[true, false].flatMap((flag): ScreenEvent[] => [
    { type: "loaded", splash: flag },
    { type: "play", status: "playing", waits: flag },
    { type: "rewind", held: flag },
    { type: "rewind", held: flag, countsIn: true },
    { type: "resume", countsIn: flag },
    { type: "stopWatching", waits: flag },
    { type: "matchEnds", atOnce: flag },
  ]),
  { type: "play", status: "won" },
  { type: "open", dialog: "library" },
  { type: "open", dialog: "help" },
  { type: "open", dialog: "matchMenu" },
  { type: "fail", failure: "Oops" },
];

const after = (...events: ScreenEvent[]) => events.reduce(transition, FIRST_SCREEN);
const PLAY: ScreenEvent = { type: "play", status: "playing" };

Deno.test("every screen that events can reach is a sound one, with a way back to the title", () => {
  const seen = new Map<string, Screen>([["", FIRST_SCREEN]]);
  for (const screen of seen.values()) {
    const { name, dialog, rewinding, countIn, editing, back, failure } = screen,
      shown = JSON.stringify(screen);
    assert.equal(!!back, name === "watching", shown);
    assert.equal(!!failure, name === "failed", shown);
    assert.ok(!back?.back, shown);
    assert.ok(!rewinding || (name === "playing" && !dialog), shown);
    assert.ok(!countIn || (name === "playing" && !dialog && !rewinding), shown);
    assert.ok(!back?.countIn, shown);
    assert.ok(dialog !== "editor" || (editing && name === "title"), shown);
    assert.ok(!editing || name !== "title" || dialog === "editor", shown);
    assert.ok(dialog !== "matchMenu" || name === "match", shown);
    assert.ok(!isOnline(screen) || !(editing || rewinding || canTravel(screen)), shown);
    assert.ok(!back || !isOnline(back) || (back.name === "matchOver" && isOnline(screen)), shown);
    const home = ([{ type: "stopEditing" }, { type: "title" }] as const).reduce(transition, screen);
    assert.deepEqual([home.name, home.dialog], ["title", undefined], shown);
    for (const next of EVENTS.map((event) => transition(screen, event))) {
      seen.set(JSON.stringify(next), next);
    }
  }
  assert.equal(new Set([...seen.values()].map(({ name }) => name)).size, 13);
});

Deno.test("rewind works from the pause menu and after the end, and returns to where it began", () => {
  const [hold, letGo] = [true, false].map((held): ScreenEvent => ({ type: "rewind", held }));
  assert.equal(after(PLAY, { type: "pause" }, hold).rewinding, "paused");
  assert.equal(after(PLAY, { type: "pause" }, hold, letGo).name, "paused");
  assert.equal(after(PLAY, { type: "end" }, hold, letGo).name, "playing");
  assert.equal(after({ type: "title" }, hold).name, "title");
});

Deno.test("the viewer goes back to the screen and the dialog that it came from", () => {
  const watchAndClose: ScreenEvent[] = [{ type: "watch" }, { type: "watch" }, {
    type: "stopWatching",
    waits: true,
  }];
  const back = after({ type: "title" }, { type: "open", dialog: "library" }, ...watchAndClose);
  assert.deepEqual([back.name, back.dialog], ["title", "library"]);
  assert.equal(after(PLAY, ...watchAndClose).name, "paused");
  assert.equal(after(PLAY, { type: "end" }, ...watchAndClose).name, "results");
});
