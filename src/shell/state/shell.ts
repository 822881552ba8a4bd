import { effect, type Signal, signal, untracked } from "@preact/signals";
import { messageOf } from "../../core/describe.ts";
import type { AnySettings } from "../../host/game.ts";
import type { Tone } from "../../host/sound/audio.ts";
import type { Run } from "../../time/run.ts";
import type { Cabinet } from "../cabinet/cabinet.ts";
import type { Wording } from "../cabinet/wording.ts";
import { PlayerData } from "../storage/player_data.ts";
import type { Storage } from "../storage/storage.ts";
import { Autosave } from "./autosave.ts";
import { followCountIn } from "./count_in.ts";
import type { GameInPlay } from "./game_in_play.ts";
import { Games } from "./games.ts";
import { Notices } from "./notices.ts";
import { Questions } from "./questions.ts";
import { Results } from "./results.ts";
import { isAtPlay, isOnline, showsMatch } from "./screen.ts";
import { followSounds, type SoundName, SOUNDS } from "./sounds.ts";
import { type Display, Stage } from "./stage.ts";
import { Viewer } from "./viewer.ts";

const SPLASH_SECONDS = 1;
const DEMO_REST_SECONDS = 1.5;
const AUTOSAVE_SECONDS = 2;
const REWIND_SPEED = 2;

export interface ShellOptions {
  /** If given, the seed of every run. */
  readonly seed?: number;
  onEnd?(run: Run<AnySettings>): void;
  /** Whether the player wants no demo behind the title. */
  wantsLessMotion?(): boolean;
  /** Plays one of the shell's own sounds, at a volume above 0 and up to 1. It must not throw. */
  playTone?(tone: Tone, volume: number): void;
}

/** One cabinet's state: its parts, and what keeps the canvas and the clock in step with them. It needs no page. */
export class Shell {
  readonly data: PlayerData;
  readonly word: Wording;
  readonly notices: Notices = new Notices();
  readonly stage: Stage = new Stage(this.notices);
  readonly questions: Questions;
  readonly autosave: Autosave;
  readonly results: Results;
  readonly games: Games;
  readonly viewer: Viewer;
  readonly muted: Signal<boolean> = signal(false);
  /** Whether a gamepad was used last, so that a hint can name its button. */
  readonly onGamepad: Signal<boolean> = signal(false);
  /** In an online room: the cabinet with the controls of the player's seat, and the match. */
  readonly seatCabinet: Signal<Cabinet | undefined> = signal();
  readonly matchGame: Signal<GameInPlay | undefined> = signal();
  /** What the demo was last started with, as JSON. */
  #demoSettings: string | undefined;
  #demoRest: ReturnType<typeof setTimeout> | undefined;

  /** It lasts until `life` aborts. */
  constructor(
    readonly cabinet: Cabinet,
    readonly storage: Storage,
    readonly life: AbortSignal,
    private readonly options: ShellOptions = {},
  ) {
    const data = this.data = new PlayerData(cabinet, storage), { stage, notices } = this;
    this.word = data.word;
    const questions = this.questions = new Questions(data.word);
    const autosave = this.autosave = new Autosave(data);
    const results = this.results = new Results(data, life);
    const attempt = (work: () => unknown): Promise<void> => this.attempt(work);
    this.games = new Games({
      ...options,
      data,
      stage,
      notices,
      questions,
      autosave,
      results,
      attempt,
    });
    this.viewer = new Viewer(stage, this.games, autosave, cabinet);
  }

  /** Whether the player is at the controls, or has only just lost them. */
  get atPlay(): boolean {
    return isAtPlay(this.stage.screen.value) && !this.questions.open;
  }

  /** Whether the player is in an online room, where nothing may act on one side only. */
  get inRoom(): boolean {
    return isOnline(this.stage.screen.value);
  }

  /** The cabinet with the keys that the player has chosen. A view that reads this follows them. */
  get bound(): Cabinet {
    return this.seatCabinet.value ?? this.data.keys.cabinet.value;
  }

  /** Takes charge of a mounted game, reads what is stored, and shows the first screen. */
  async open(display: Display): Promise<void> {
    const { stage, storage, data, life } = this;
    stage.display.value = display;
    storage.watch((key) => this.attempt(() => this.#followOtherTab(key)), life);
    this.muted.value = await storage.get<boolean>("muted") ?? false;
    await this.attempt(() => data.load());
    if (life.aborted) return;
    const timer = setInterval(() => this.keepUp(), AUTOSAVE_SECONDS * 1000);
    const stops: (() => void)[] = [
      this.#steerDisplay,
      this.#followRewind,
      this.#bindKeys,
      this.#timeScreens,
      this.#showDemo,
      this.#followLibrary,
    ].map((each) => effect(each));
    stops.push(
      followCountIn(stage),
      followSounds(stage, this.games, (name) => this.playSound(name)),
    );
    life.addEventListener("abort", () => {
      clearInterval(timer);
      clearTimeout(this.#demoRest);
      for (const stop of stops) stop();
      this.questions.cancelAll();
      this.autosave.flush();
    });
    stage.send({ type: "loaded", splash: !!this.cabinet.splash });
  }

  /** Does something that the player asked for. If it fails, a notice says why, and play goes on. */
  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      if ((error as Error)?.name !== "AbortError") this.notices.say(messageOf(error));
    }
  }

  /** Writes the game in play, and tries again whatever storage has refused. */
  keepUp(): Promise<void> {
    this.autosave.flush();
    return this.storage.retry();
  }

  toggleMuted(): void {
    this.storage.set("muted", this.muted.value = !this.muted.peek());
  }

  playSound(name: SoundName): void {
    const volume = this.muted.peek() ? 0 : this.data.volumes.gain("sound");
    if (volume > 0) this.options.playTone?.(SOUNDS[name], volume);
  }

  /** The mounted game calls this after each tick. */
  ticked(): void {
    const { name } = this.stage.screen.peek();
    if (name === "watching") this.viewer.ticked();
    else if (this.stage.inGame && !this.inRoom) this.games.ticked();
    this.stage.moved();
  }

  /** The mounted game calls this when it is won or lost. */
  ended(): void {
    const screen = this.stage.screen.peek();
    if (screen.name === "watching" || showsMatch(screen)) return;
    if (this.stage.inGame) return this.games.ended();
    const restart = (): void => void (this.stage.inGame || this.#restartDemo());
    this.#demoRest = setTimeout(restart, DEMO_REST_SECONDS * 1000);
  }

  async #followOtherTab(key: string): Promise<void> {
    await this.data.follow(key);
    if (this.stage.inGame && !this.life.aborted) this.autosave.checkKept();
  }

  readonly #steerDisplay = (): void => {
    const { stage, viewer } = this, { inGame } = stage, display = stage.display.value!;
    const { name, dialog, rewinding } = stage.screen.value, watching = name === "watching";
    const showsDemo = (name === "title" || name === "room") && dialog !== "editor" &&
      !!this.cabinet.game.demo &&
      !this.options.wantsLessMotion?.();
    display.demo = !inGame;
    // The demo is silent, but for a player who is setting the volumes and needs to hear them.
    display.muted = this.muted.value || !(inGame || dialog === "volume");
    display.soundVolume = this.data.volumes.gain("sound");
    display.musicVolume = this.data.volumes.gain("music");
    if (display.feedback) display.feedback.preview = dialog === "volume";
    display.playback = watching ? viewer.speed.value : rewinding ? -REWIND_SPEED : 0;
    const runs = showsDemo || this.atPlay || showsMatch(stage.screen.value);
    display.paused = !(runs || (watching && viewer.playing.value));
    display.feedback?.update();
  };

  /** A rewind seeks and plays no tick, so the views would not hear of it. */
  readonly #followRewind = (): (() => void) | undefined => {
    const { stage } = this;
    if (!stage.screen.value.rewinding) return undefined;
    return stage.display.value!.run.observe({ afterSeek: () => stage.moved() });
  };

  readonly #bindKeys = (): void => {
    const { keys } = this.data, display = this.stage.display.value!;
    // A seat has controls of its own, which are made from these.
    if (this.seatCabinet.value) return;
    for (const action of keys.actions) {
      const wanted = keys.of(action);
      if (`${wanted}` === `${display.controls.actions[action].keys ?? ""}`) continue;
      display.rebind(action, { keys: wanted });
    }
  };

  /** Each change of screen writes the game in play, and some screens give way by themselves. */
  readonly #timeScreens = (): (() => void) | undefined => {
    const { name } = this.stage.screen.value;
    untracked(() => this.autosave.flush());
    if (name !== "splash" && name !== "ending" && name !== "matchEnding") return undefined;
    const seconds = name === "splash" ? SPLASH_SECONDS : this.cabinet.endDelay ?? 1;
    const timer = setTimeout(
      () => this.stage.send({ type: name === "splash" ? "title" : "showResults" }),
      seconds * 1000,
    );
    return () => clearTimeout(timer);
  };

  /** Behind the title, the demo plays what is chosen. */
  readonly #showDemo = (): void => {
    if (this.stage.inGame) return void (this.#demoSettings = undefined);
    this.attempt(() => {
      const settings = JSON.stringify(this.data.choices.settings());
      if (settings !== this.#demoSettings) untracked(() => this.#restartDemo());
      this.#demoSettings = settings;
    });
  };

  readonly #followLibrary = (): void => {
    this.data.library.items.value;
    untracked(() => this.attempt(() => this.data.shelf?.refresh()));
  };

  #restartDemo(): void {
    clearTimeout(this.#demoRest);
    const settings = { ...this.cabinet.demoSettings, ...this.data.choices.settings() };
    this.stage.display.peek()!.restart({ settings });
  }
}
