// A shell with no page: its database is a map, and its display plays ticks when a test says so.
import type { Move } from "@quadrille/core";
import type { Cabinet } from "@quadrille/core/shell";
import type { Tone } from "../../../src/host/sound/audio.ts";
import { Controls } from "../../../src/host/input/controls.ts";
import { EditorState } from "../../../src/shell/editor/editor_state.ts";
import { Shell } from "../../../src/shell/state/shell.ts";
import type { Display } from "../../../src/shell/state/stage.ts";
import type { Database } from "../../../src/shell/storage/database.ts";
import { Storage } from "../../../src/shell/storage/storage.ts";
import { Run } from "../../../src/time/run.ts";

/** Lets every promise that is only waiting on others settle. */
export const settled = () => new Promise((resolve) => setTimeout(resolve));

/** One browser's database. Each `connect` is a tab's way in. */
export class MemoryDatabase {
  readonly entries = new Map<string, unknown>();
  /** Asked before each call. */
  refuses = (_call: "read" | "write") => false;
  readonly #watchers = new Map<(key: string) => void, Database>();

  connect(): Database {
    const { entries } = this;
    const call = async <T>(kind: "read" | "write", work: () => T) => {
      await Promise.resolve();
      if (this.refuses(kind)) throw new DOMException("Refused", "QuotaExceededError");
      return work();
    };
    const tab: Database = {
      get: (key) => call("read", () => structuredClone(entries.get(key))),
      list: (prefix) =>
        call(
          "read",
          () => structuredClone(new Map([...entries].filter(([key]) => key.startsWith(prefix)))),
        ),
      update: (changes) =>
        call("write", () => {
          const values = [...changes].map(([key, change]) =>
            change(structuredClone(entries.get(key)))
          );
          [...changes.keys()].forEach((key, i) => {
            if (values[i] === undefined) entries.delete(key);
            else entries.set(key, structuredClone(values[i]));
            for (const [changed, owner] of this.#watchers) {
              if (owner !== tab) queueMicrotask(() => changed(key));
            }
          });
          return values;
        }),
      watch: (changed, signal) => {
        this.#watchers.set(changed, tab);
        signal.addEventListener("abort", () => this.#watchers.delete(changed));
      },
    };
    return tab;
  }

  /** What is really stored under a prefix. */
  // deno-lint-ignore no-explicit-any
  under(prefix: string): any[] {
    return [...this.entries].filter(([key]) => key.startsWith(prefix)).map(([, value]) => value);
  }
}

export const memoryStorage = () => new Storage(new MemoryDatabase().connect());

/** Opens a cabinet at its title screen, as a tab does. Dispose of it to close the tab. */
export async function openShell(cabinet: Cabinet, database = new MemoryDatabase(), seed?: number) {
  const life = new AbortController(), { game } = cabinet;
  const heard: [tone: Tone, volume: number][] = [];
  const shell = Object.assign(
    new Shell(cabinet, new Storage(database.connect()), life.signal, {
      seed,
      playTone: (tone, volume) => heard.push([tone, volume]),
    }),
    {
      editor: new EditorState(),
    },
  );
  let run = new Run(game, { settings: cabinet.demoSettings }), seeds = 0;
  function tick(...moves: Move[]) {
    if (display.paused || run.status !== "playing" && display.playback === 0) return;
    if (display.playback < 0) return void run.seek(Math.max(0, run.tick - 1));
    if (display.playback === 0) run.send(...moves).step();
    else if (run.tick < run.length) run.seek(run.tick + 1);
    shell.ticked();
    if (run.status !== "playing" && display.playback === 0) shell.ended();
  }
  const controls = new Controls(game.actions, game.turnBased ?? false);
  const display = {
    get run() {
      return run;
    },
    paused: true,
    demo: false,
    muted: false,
    playback: 0,
    restart: ({ seed = ++seeds, settings = run.settings } = {}) =>
      run = new Run(game, { seed, settings }),
    adopt: (other: typeof run) => run = other,
    tap: (...actions: string[]) => actions.forEach((action) => tick(action)),
    catchUp() {},
    draw() {},
    controls,
    life: life.signal,
    announceTick: (_: unknown, isNew: boolean) => isNew && shell.ticked(),
    rebind: controls.rebind.bind(controls),
  };
  await shell.open(display as unknown as Display);
  shell.stage.send({ type: "title" });
  return {
    shell,
    database,
    /** The shell's own sounds, in order. */
    heard,
    /** Plays one tick with these moves, if the shell lets the game run. */
    tick,
    /** Plays one tick for each move. */
    turns: (...moves: Move[]) => moves.forEach((move) => tick(move)),
    screen: () => shell.stage.screen.value.dialog ?? shell.stage.screen.value.name,
    async answer(option?: string) {
      await settled();
      shell.questions.open!.answer(option);
      await settled();
    },
    async [Symbol.asyncDispose]() {
      life.abort();
      await settled();
    },
  };
}
