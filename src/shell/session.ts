import { messageOf } from "../core/describe.ts";
import type { AnySettings } from "../host/game.ts";
import { mount, type Mounted } from "../host/mount.ts";
import type { Run } from "../time/run.ts";
import type { Cabinet } from "./cabinet.ts";
import { LevelShelf } from "./level_shelf.ts";
import { ranked, type RankingEntry } from "./ranking.ts";
import { Storage } from "./storage.ts";

export type Screen =
  | "loading"
  | "splash"
  | "title"
  | "playing"
  | "paused"
  | "ending"
  | "results"
  | "failed";
/** Opens over a screen, and goes back to it. */
export type Dialog = "ranking" | "levels" | "help";

const SPLASH_SECONDS = 1;
const DEMO_REST_SECONDS = 1.5;

/** Which screen a cabinet shows, and the moves between screens. The views only draw it. */
export class Session {
  screen: Screen = "loading";
  dialog: Dialog | undefined;
  notice = "";
  failure = "";
  muted = false;
  choices: Record<string, string | number> = {};
  ranking: RankingEntry[] = [];
  /** The last game's place in the ranking, from 0, or -1. */
  place = -1;
  mounted: Mounted<AnySettings> | undefined;
  readonly shelf: LevelShelf | undefined;
  readonly storage: Storage;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #destroyed = false;

  /** `seed`, if given, is that of every run. */
  constructor(
    readonly cabinet: Cabinet,
    readonly changed: () => void,
    private readonly seed?: number,
  ) {
    this.storage = new Storage(() =>
      this.say("This browser is not saving: scores and progress last until you leave the page.")
    );
    this.shelf = cabinet.levels && new LevelShelf(cabinet.levels, cabinet.game.name, this.storage);
  }

  get run(): Run<AnySettings> {
    return this.mounted!.run;
  }

  /** Whether the canvas shows the player's own game, and not the demo. */
  get inGame(): boolean {
    return !["loading", "splash", "title"].includes(this.screen);
  }

  /** What is being played, in words. */
  get detail(): string {
    const { shelf, cabinet } = this;
    const chosen = (cabinet.choices ?? []).map(({ label, setting }) =>
      `${label} ${this.choices[setting]}`
    );
    return [...shelf ? [shelf.level.title] : [], ...chosen].join(", ");
  }

  async open(canvas: HTMLCanvasElement, keys: HTMLElement): Promise<void> {
    const { game, splash, demoSettings } = this.cabinet;
    try {
      const mounted = await mount(game, canvas, {
        keys,
        paused: true,
        settings: demoSettings,
        onEnd: () => this.#finish(),
        onHidden: () => this.pause(),
        onError: (error) => this.#fail(error),
      });
      if (this.#destroyed) return mounted.destroy();
      this.mounted = mounted;
      await this.#loadStored();
      if (this.#destroyed) return;
      if (!splash) return this.showTitle();
      this.show("splash");
      this.#after(SPLASH_SECONDS, () => this.showTitle());
    } catch (error) {
      this.#fail(error);
    }
  }

  async #loadStored(): Promise<void> {
    const { storage, cabinet: { game, choices = [] } } = this;
    this.muted = await storage.get<boolean>("muted") ?? false;
    const stored = await storage.get<Session["choices"]>(`choices/${game.name}`) ?? {};
    for (const { setting, values } of choices) {
      this.choices[setting] = values.includes(stored[setting])
        ? stored[setting]
        : game.settings[setting];
    }
    await this.shelf?.load().catch((error) => this.say(messageOf(error)));
  }

  show(screen: Screen): void {
    clearTimeout(this.#timer);
    this.screen = screen;
    this.dialog = undefined;
    this.#apply();
  }

  showDialog(dialog: Dialog | undefined): void {
    if (dialog) this.pause();
    this.dialog = dialog;
    this.#apply();
  }

  async showRanking(): Promise<void> {
    if (this.screen !== "results") {
      this.ranking = await this.storage.get<RankingEntry[]>(this.#rankingKey) ?? [];
      this.place = -1;
    }
    this.showDialog("ranking");
  }

  say(notice: string): void {
    this.notice = notice;
    this.changed();
  }

  showTitle(): void {
    this.show("title");
    this.#playDemo();
  }

  /** Starts the chosen level, or the one at `index`. */
  start(index?: number): void {
    const { shelf } = this;
    if (shelf) shelf.remember(shelf.index = index ?? shelf.index);
    try {
      this.mounted!.restart({
        seed: this.seed,
        settings: { ...this.choices, ...shelf?.level.settings },
      });
      this.show("playing");
    } catch (error) {
      this.#fail(error);
    }
  }

  pause(): void {
    if (this.screen === "playing") this.show("paused");
  }

  choose(setting: string, value: string | number): void {
    this.choices[setting] = value;
    this.storage.set(`choices/${this.cabinet.game.name}`, { ...this.choices });
    this.#playDemo();
    this.changed();
  }

  toggleMuted(): void {
    this.storage.set("muted", this.muted = !this.muted);
    this.#apply();
  }

  /** Opens level files. Each one that fails says why, and the rest still open. */
  async openFiles(files: readonly File[]): Promise<void> {
    const problems: string[] = [];
    for (const file of files) {
      try {
        if (!this.shelf?.levels.read) {
          throw new Error(`${file.name} is not a file that this game opens`);
        }
        await this.shelf.add(new Uint8Array(await file.arrayBuffer()), file.name);
        this.showTitle();
        this.showDialog("levels");
      } catch (error) {
        problems.push(messageOf(error));
      }
    }
    this.say(problems.join("\n"));
  }

  destroy(): void {
    this.#destroyed = true;
    clearTimeout(this.#timer);
    this.mounted?.destroy();
    this.storage.close();
  }

  /** Makes the mounted game match the screen. */
  #apply(): void {
    const { mounted, screen, inGame } = this;
    if (mounted) {
      const showsDemo = screen === "title" && !!this.cabinet.game.demo && !wantsLessMotion();
      mounted.demo = !inGame;
      mounted.muted = this.muted || !inGame;
      mounted.paused = !(showsDemo || ["playing", "ending", "results"].includes(screen));
    }
    this.changed();
  }

  /** Scores on different levels do not compare, so each level has its own ranking. */
  get #rankingKey(): string {
    return `ranking/${this.cabinet.game.name}${this.shelf ? `/${this.shelf.levelId}` : ""}`;
  }

  #playDemo(): void {
    this.mounted?.restart({ settings: { ...this.cabinet.demoSettings, ...this.choices } });
  }

  #after(seconds: number, act: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, seconds * 1000);
  }

  async #finish(): Promise<void> {
    if (!this.inGame) return this.#after(DEMO_REST_SECONDS, () => this.#playDemo());
    const { run, shelf, cabinet: { game, endDelay = 1 } } = this;
    const entry = { time: Date.now(), score: run.score, detail: this.detail };
    const key = this.#rankingKey;
    this.place = -1;
    this.show("ending");
    this.#after(endDelay, () => this.show("results"));
    if (run.status === "won") await shelf?.recordWin(shelf.levels.counts?.(run) ?? {});
    if (game.score) {
      this.ranking = (await this.storage.update<RankingEntry[]>(key, (old = []) =>
        ranked(old, entry)))!;
      this.place = this.ranking.indexOf(entry);
    }
    this.changed();
  }

  #fail(error: unknown): void {
    console.error(error);
    this.failure = messageOf(error);
    this.show("failed");
  }
}

export function wantsLessMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
