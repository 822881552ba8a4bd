import { messageOf } from "../../core/describe.ts";
import type { AnySettings } from "../../host/game.ts";
import { wantsLessMotion } from "../../host/motion.ts";
import { mount, type Mounted } from "../../host/mount.ts";
import type { Run } from "../../time/run.ts";
import { Belongings } from "../storage/player_data.ts";
import type { Cabinet, ChoiceValue, Level } from "../cabinet/cabinet.ts";
import { isEnabled } from "../cabinet/commands.ts";
import type { FormDraft, GridDraft } from "../editor/draft.ts";
import { download } from "../files/browser_files.ts";
import { Prompts } from "./questions.ts";
import type { Dialog, Screen } from "./screen.ts";
import { Storage } from "../storage/storage.ts";

const SPLASH_SECONDS = 1;
const DEMO_REST_SECONDS = 1.5;
const AUTOSAVE_MS = 2000;
const REWIND_SPEED = 2;

/** Which screen a cabinet shows, and the moves between screens. The views only draw it. */
export class Session {
  screen: Screen = "loading";
  dialog: Dialog | undefined;
  failure = "";
  muted = false;
  /** The last game's place in its ranking, from 0, or -1. */
  place = -1;
  /** While there is one, play is a test of it, and counts for nothing. */
  draft: GridDraft | FormDraft | undefined;
  /** The viewer's state. */
  watching = { speed: 1, playing: true };
  mounted: Mounted<AnySettings> | undefined;
  readonly prompts: Prompts;
  readonly storage: Storage;
  readonly belongings: Belongings;
  #rewinding = false;
  /** What the viewer goes back to. */
  #beforeWatching:
    | { screen: Screen; dialog?: Dialog; run: Run<AnySettings>; tick: number }
    | undefined;
  #unsaved = false;
  /** The run whose last autosave failed. The player is told once, not at each attempt. */
  #unsavable: Run<AnySettings> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #autosaves = setInterval(() => this.#autosave(), AUTOSAVE_MS);
  #destroyed = false;

  /** `seed`, if given, is that of every run. */
  constructor(
    readonly cabinet: Cabinet,
    readonly changed: () => void,
    private readonly options: { seed?: number; onEnd?(run: Run<AnySettings>): void },
  ) {
    this.prompts = new Prompts(() => this.#apply());
    this.storage = new Storage(() =>
      this.prompts.say(
        "This browser is not saving: its storage is full or blocked. What you make lasts until you leave this game.",
        {
          label: "Download it all",
          take: () => this.downloadLibrary(),
        },
      )
    );
    this.belongings = new Belongings(cabinet, this.storage);
  }

  get run(): Run<AnySettings> {
    return this.mounted!.run;
  }

  /** Whether the canvas shows the player's own game, and not the demo. */
  get inGame(): boolean {
    return !!this.mounted && !["loading", "splash", "title"].includes(this.screen);
  }

  /** Whether the player is at the controls, or has only just lost them. */
  get atPlay(): boolean {
    return ["playing", "ending", "results"].includes(this.screen) && !this.dialog &&
      !this.prompts.question;
  }

  /** The level on screen, or else the one that Play would start. */
  get level(): Level<AnySettings> | undefined {
    const { shelf } = this.belongings;
    return this.inGame ? shelf?.levelFor(this.run.settings) : shelf?.level;
  }

  async open(canvas: HTMLCanvasElement, keys: HTMLElement): Promise<void> {
    const { game, splash, demoSettings } = this.cabinet;
    try {
      const mounted = await mount(game, canvas, {
        keys,
        paused: true,
        settings: demoSettings,
        onTick: () => this.#ticked(),
        onEnd: () => this.attempt(() => this.#finish()),
        onHidden: () => this.pause(),
        onError: (error) => this.fail(error),
      });
      if (this.#destroyed) return mounted.destroy();
      this.mounted = mounted;
      this.muted = await this.storage.get<boolean>("muted") ?? false;
      await this.attempt(() => this.belongings.load());
      if (this.#destroyed) return;
      if (!splash) return this.showTitle();
      this.show("splash");
      this.#after(SPLASH_SECONDS, () => this.showTitle());
    } catch (error) {
      this.fail(error);
    }
  }

  /** Does something that the player asked for. If it fails, a notice says why, and play goes on. */
  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      if ((error as Error)?.name !== "AbortError") this.prompts.say(messageOf(error));
    }
    this.changed();
  }

  show(screen: Screen): void {
    this.#autosave();
    clearTimeout(this.#timer);
    this.prompts.tidy();
    this.screen = screen;
    this.dialog = undefined;
    this.#rewinding = false;
    this.#apply();
  }

  showDialog(dialog: Dialog | undefined): void {
    if (this.screen === "ending") this.show("results");
    this.dialog = dialog;
    this.#apply();
  }

  /** After a test-play, this returns to the editor. */
  showTitle(): void {
    this.show("title");
    this.attempt(() => this.#playDemo());
    if (this.draft) this.showDialog("editor");
  }

  /** Starts what the title screen has chosen, or the level at `index`. */
  start(index?: number): void {
    const { belongings } = this, { shelf } = belongings;
    if (shelf) shelf.remember(shelf.index = index ?? shelf.index);
    this.attempt(() =>
      this.startWith({ ...belongings.chosenSettings(), ...shelf?.level.settings })
    );
  }

  startWith(settings: AnySettings): void {
    this.#autosave();
    this.mounted!.restart({ seed: this.options.seed, settings });
    this.show("playing");
  }

  /** In a turn-based game a restart is a move, which can be undone. */
  restart(): void {
    if (!this.cabinet.game.turnBased || this.screen === "failed") {
      return this.startWith(this.run.settings);
    }
    this.travel((run) => run.reset());
  }

  /** Goes on with a run that was opened from a file. A real-time one waits for the player. */
  continueRun(run: Run<AnySettings>): void {
    this.#autosave();
    this.mounted!.adopt(run);
    const { shelf } = this.belongings, level = shelf?.levelFor(run.settings);
    if (level) shelf!.index = shelf!.set.levels.indexOf(level);
    this.place = -1;
    // A game with a pause of its own is waiting already if that pause is not on offer.
    const { game, commands } = this.cabinet, ownPause = commands?.find(({ key }) => key === "KeyP");
    const waits = game.turnBased || (ownPause && !isEnabled(ownPause, run));
    this.show(run.status !== "playing" ? "results" : waits ? "playing" : "paused");
  }

  pause(): void {
    if (this.screen === "playing" && !this.dialog && !this.prompts.question) this.show("paused");
  }

  /** Undoes, redoes or resets, after any moves that are still on their way. */
  travel(move: (run: Run<AnySettings>) => void): void {
    try {
      this.mounted!.catchUp();
      move(this.run);
    } catch (error) {
      return this.fail(error);
    }
    this.#unsaved = true;
    this.show(this.run.status === "playing" ? "playing" : "results");
  }

  /** Starts or stops a real-time game's rewind. It works just after the game's end, too. */
  holdRewind(held: boolean): void {
    if (held === this.#rewinding || (held && !this.atPlay)) return;
    if (held && this.screen !== "playing") {
      this.travel((run) => run.seek(Math.max(0, Math.min(run.length, run.tick - 1))));
    }
    this.#rewinding = held;
    this.#apply();
  }

  /** Opens the viewer on a run, at its present tick. */
  watch(run: Run<AnySettings>, playing = true): void {
    this.#autosave();
    if (this.screen !== "watching") {
      this.#beforeWatching = {
        screen: this.screen,
        dialog: this.dialog,
        run: this.run,
        tick: this.run.tick,
      };
    }
    if (run !== this.run) this.mounted!.adopt(run);
    this.watching = { speed: 1, playing };
    this.show("watching");
  }

  steerViewer(change: Partial<Session["watching"]>, tick?: number): void {
    try {
      if (tick !== undefined) this.run.seek(Math.max(0, Math.min(this.run.length, tick)));
    } catch (error) {
      return this.fail(error);
    }
    this.watching = { ...this.watching, ...change };
    this.#apply();
  }

  stopWatching(): void {
    const { screen, dialog, run, tick } = this.#beforeWatching!;
    if (["loading", "splash", "title"].includes(screen)) this.showTitle();
    else {
      this.mounted!.adopt(run.tick === tick ? run : run.seek(Math.min(tick, run.length)));
      this.show(
        screen === "ending"
          ? "results"
          : screen === "playing" && !this.cabinet.game.turnBased
          ? "paused"
          : screen,
      );
    }
    if (dialog) this.showDialog(dialog);
  }

  choose(name: string, value: ChoiceValue): void {
    this.attempt(() => this.belongings.choose(name, value));
    this.attempt(() => this.#playDemo());
  }

  toggleMuted(): void {
    this.storage.set("muted", this.muted = !this.muted);
    this.#apply();
  }

  downloadLibrary(): Promise<void> {
    return this.attempt(async () =>
      download(await (await import("../storage/library_file.ts")).exportLibrary(this.storage))
    );
  }

  fail(error: unknown): void {
    console.error(error);
    // One fault often sets off others, and the first is the one to read.
    if (this.screen !== "failed") this.failure = messageOf(error);
    this.show("failed");
  }

  destroy(): void {
    this.#autosave();
    this.#destroyed = true;
    clearTimeout(this.#timer);
    clearInterval(this.#autosaves);
    this.prompts.question?.answer();
    this.mounted?.destroy();
    this.storage.close();
  }

  /** Makes the mounted game match the screen. */
  #apply(): void {
    const { mounted, screen, inGame, watching } = this;
    if (mounted) {
      const showsDemo = screen === "title" && !!this.cabinet.game.demo && !wantsLessMotion() &&
        this.dialog !== "editor";
      mounted.demo = !inGame;
      mounted.muted = this.muted || !inGame;
      mounted.playback = screen === "watching"
        ? watching.speed
        : this.#rewinding
        ? -REWIND_SPEED
        : 0;
      mounted.paused = !(showsDemo || this.atPlay || (screen === "watching" && watching.playing));
    }
    this.changed();
  }

  #ticked(): void {
    if (this.screen === "playing") this.#unsaved = true;
    if (this.screen === "watching" && this.run.tick >= this.run.length) {
      this.watching.playing = false;
    }
    if (
      this.screen === "watching" ||
      (this.inGame && (this.cabinet.commands || this.cabinet.game.turnBased))
    ) this.changed();
  }

  #autosave(): void {
    if (!this.#unsaved) return;
    this.#unsaved = false;
    if (this.draft) return;
    const { run } = this;
    this.belongings.keepUnfinished(run.status === "playing" ? run : undefined).then(
      () => this.#unsavable = undefined,
      (error) => {
        if (this.#destroyed) return console.error(error);
        if (this.#unsavable === run) return;
        this.#unsavable = run;
        this.prompts.say(`This game is not being saved: ${messageOf(error)}`);
      },
    );
  }

  #playDemo(): void {
    this.mounted?.restart({
      settings: { ...this.cabinet.demoSettings, ...this.belongings.chosenSettings() },
    });
  }

  #after(seconds: number, act: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, seconds * 1000);
  }

  async #finish(): Promise<void> {
    if (!this.inGame) return this.#after(DEMO_REST_SECONDS, () => this.#playDemo());
    const { run, level, belongings, cabinet: { game, endDelay = 1 } } = this,
      { shelf } = belongings;
    this.place = -1;
    this.show("ending");
    this.#after(endDelay, () => this.show("results"));
    if (!this.draft) this.attempt(() => this.options.onEnd?.(run));
    if (this.draft || (shelf && !level)) return;
    const won = level && run.status === "won"
      ? shelf!.recordWin(level, shelf!.levels.counts?.(run) ?? {})
      : undefined;
    const entered = game.score ? belongings.enter(run, level) : -1;
    const [place] = await this.storage.hold(Promise.all([entered, won]));
    if (run === this.run) this.place = place;
  }
}
