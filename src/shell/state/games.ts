import { batch, type Signal, signal } from "@preact/signals";
import type { AnySettings } from "../../host/game.ts";
import { resume } from "../../host/simulate.ts";
import type { Run } from "../../time/run.ts";
import { commandFor, isEnabled } from "../cabinet/commands.ts";
import type { LevelPlace } from "../storage/level_shelf.ts";
import { type Help, newOrigin, type Origin, withHelp } from "../cabinet/origin.ts";
import type { PlayerData } from "../storage/player_data.ts";
import type { Unfinished } from "../storage/unfinished.ts";
import type { Autosave } from "./autosave.ts";
import type { GameInPlay } from "./game_in_play.ts";
import type { Notices } from "./notices.ts";
import type { Questions } from "./questions.ts";
import type { Results } from "./results.ts";
import { canTravel } from "./screen.ts";
import type { Stage } from "./stage.ts";

export interface GameParts {
  readonly data: PlayerData;
  readonly stage: Stage;
  readonly notices: Notices;
  readonly questions: Questions;
  readonly autosave: Autosave;
  readonly results: Results;
  /** If given, the seed of every run. */
  readonly seed?: number;
  onEnd?(run: Run<AnySettings>): void;
  attempt(work: () => unknown): Promise<void>;
}

/** The player's own game: how it starts, moves in time, gives way to another and ends. */
export class Games {
  /** The last one that was played here. It stays while the player is in the menus or the viewer. */
  readonly current: Signal<GameInPlay | undefined> = signal();
  /** Whether the player has put anything into it. */
  #worthKeeping = false;
  /** The tick at which the latest rewind began. */
  #rewindStart = 0;

  constructor(private readonly parts: GameParts) {}

  get #testing(): boolean {
    return !!this.parts.stage.screen.peek().editing;
  }

  /** How far back the rewind that is held has gone. A view that reads this follows it. */
  get secondsRewound(): number {
    const { tick, world } = this.parts.stage.run;
    return Math.max(0, this.#rewindStart - tick) / world.rate;
  }

  /** A run with its level, in whichever set that is, and its description. */
  async identify(run: Run<AnySettings>, origin: Origin, likelySet?: string): Promise<GameInPlay> {
    const { data } = this.parts, place = await data.shelf?.find(run.settings, likelySet);
    return { run, origin, place, detail: data.describe(run.settings, place) };
  }

  /** Starts what the title screen has chosen, or a level. */
  start(place: LevelPlace | undefined = this.parts.data.shelf?.chosen): void {
    this.startWith({ ...this.parts.data.choices.settings(), ...place?.level.settings }, place);
  }

  /** As {@link start}, but if the level has an unfinished game it first asks whether to go on with that. */
  async pick(place: LevelPlace): Promise<void> {
    const { data: { unfinished, word }, questions, autosave } = this.parts;
    autosave.flush();
    const kept = unfinished.ofLevel(place.id);
    const answer = kept && await questions.ask({
      title: word("unfinishedGame"),
      text: word("unfinishedText", { level: place.level.title }),
      options: [word("continue"), word("startAgain")],
    });
    if (!kept || answer === word("startAgain")) this.start(place);
    else if (answer) await this.continueUnfinished(kept);
  }

  /** Goes to the next or the previous level that can be played, and to its unfinished game if it has one. */
  async changeLevel(step: -1 | 1): Promise<void> {
    const { data: { shelf, unfinished, word }, stage, notices, autosave } = this.parts;
    if (!stage.guard(() => stage.display.peek()!.catchUp())) return;
    const { set, index } = this.current.peek()!.place!;
    let next = index + step;
    while (set.levels[next]?.error) next += step;
    if (!set.levels[next]) return notices.say(word(step > 0 ? "noNextLevel" : "noPreviousLevel"));
    autosave.flush();
    // One stray key must not drop a game that could not be written.
    if (autosave.trouble.peek()) return notices.say(autosave.trouble.peek());
    const place = shelf!.placeOf(next, set);
    const kept = unfinished.ofLevel(place.id);
    if (kept) await this.continueUnfinished(kept);
    else this.start(place);
  }

  startWith(settings: AnySettings, known?: LevelPlace): void {
    const { data, stage, seed, autosave } = this.parts, { shelf } = data;
    autosave.flush();
    const display = stage.display.peek()!;
    display.restart({ seed, settings: { ...settings, ...data.progress.values } });
    const { run } = display, set = this.current.peek()?.place?.set;
    const place = this.#testing ? undefined : known ??
      (set && shelf?.findIn(set, run.settings)) ?? shelf?.findIn(shelf.set.peek(), run.settings);
    const game = { run, origin: newOrigin(), place, detail: data.describe(run.settings, place) };
    this.#begin(game, { replaces: this.current.peek()?.place?.id === place?.id });
    this.#worthKeeping = false;
  }

  /** In a turn-based game a restart is a move, which is undone like one, unless the game was won. */
  restart(): void {
    const { data, stage } = this.parts, { run, place } = this.current.peek()!;
    if (data.cabinet.game.turnBased && run.status !== "won" && canTravel(stage.screen.peek())) {
      this.travel(() => run.reset());
    } else this.startWith(run.settings, place);
  }

  async continueUnfinished(kept: Unfinished): Promise<void> {
    const { cabinet, word } = this.parts.data;
    const run = resume(cabinet.game, kept.text, { fileName: word("unfinishedGame") });
    const game = await this.identify(run, kept.origin ?? newOrigin(), kept.set);
    this.#begin(game, { from: kept, waits: this.#waits(run) });
  }

  /** Goes on with a run from elsewhere. A real-time one waits for the player, unless `atOnce`. */
  continueWith(game: GameInPlay, { atOnce = false } = {}): void {
    const replaces = game.origin.game === this.current.peek()?.origin.game;
    this.#begin(game, { replaces, waits: !atOnce && this.#waits(game.run) });
    if (replaces) this.parts.autosave.touch(game);
  }

  /** Brings back, paused, a game that the player left for the editor. */
  returnTo(game: GameInPlay): void {
    const { all } = this.parts.data.unfinished;
    const from = all.peek().find(({ origin }) => origin?.game === game.origin.game);
    this.#begin(game, { from, waits: true });
  }

  /** Leaves the game among the unfinished ones, for something that is not the player's own. */
  putAside(): void {
    this.parts.autosave.follow(this.current.value = undefined);
  }

  /** Deletes an unfinished game, with an undo. */
  async discard(kept: Unfinished): Promise<void> {
    const { data: { unfinished, word }, notices, autosave } = this.parts;
    if (kept.origin?.game === this.current.peek()?.origin.game && !this.parts.stage.inGame) {
      autosave.follow(undefined);
    }
    notices.offerUndo({
      text: word("gameDeleted"),
      about: "screen",
      undo: () => unfinished.restore(kept),
    });
    await unfinished.remove(kept);
  }

  /** Forgets what the cabinet keeps between runs, with an undo. */
  async resetProgress(): Promise<void> {
    const { data: { progress, word }, notices } = this.parts;
    notices.offerUndo({
      text: word("progressReset"),
      about: "screen",
      undo: await progress.reset(),
    });
  }

  /** Notes that the player had help, for the ranking and the level's best. */
  markHelped(help: Help): void {
    const game = this.current.peek()!;
    this.parts.autosave.touch(
      this.current.value = { ...game, origin: withHelp(game.origin, help) },
    );
  }

  pause(): void {
    if (!this.parts.questions.open) this.parts.stage.send({ type: "pause" });
  }

  resume(): void {
    this.parts.stage.send({ type: "resume", countsIn: this.#waits(this.current.peek()!.run) });
  }

  /**
   * Undoes, redoes or resets, after any of the player's moves that are still on their way. Amid a
   * long walk that was made for the player, it goes `from` the tick on screen, and redo has the rest.
   */
  travel(
    move: (run: Run<AnySettings>) => void,
    from: number | undefined = this.parts.stage.tickAmidTaps,
  ): void {
    const { stage, notices, autosave } = this.parts;
    if (!canTravel(stage.screen.peek())) return;
    const game = this.current.peek()!, { run } = game;
    if (!stage.guard(() => stage.display.peek()!.catchUp())) return;
    const wasOver = run.status !== "playing";
    let reached = true;
    const go = (): void => move(from === undefined ? run : run.seek(from));
    if (!stage.guard(() => reached = run.withinHistory(go))) return;
    notices.end("position");
    autosave.touch(game);
    stage.send({ type: "play", status: run.status });
    if (!reached) notices.say(this.parts.data.word("historyChanged"));
    if (!wasOver && run.status !== "playing") this.#record();
  }

  /** Starts or stops a real-time game's rewind. It works while paused, and just after the end. */
  holdRewind(held: boolean): void {
    const { data, stage, notices, questions, autosave } = this.parts;
    if (held) {
      if (data.cabinet.rewind === false || questions.open || !canTravel(stage.screen.peek())) {
        return;
      }
      const game = this.current.peek()!, { run } = game;
      if (!stage.screen.peek().rewinding) this.#rewindStart = run.tick;
      if (run.status !== "playing") {
        stage.guard(() => run.seek(Math.max(0, Math.min(run.length, run.tick - 1))));
      }
      if (run.status !== "playing") return;
      notices.end("position");
    }
    if (!held && !stage.screen.peek().rewinding) return;
    const game = this.current.peek()!, { tick, earliest } = game.run;
    stage.send({ type: "rewind", held, countsIn: this.#waits(game.run) });
    autosave.touch(game);
    if (earliest > 0 && tick === earliest) notices.say(data.word("historyChanged"));
  }

  /** The player's game has played a tick. */
  ticked(): void {
    const { data, stage, autosave, notices } = this.parts, game = this.current.peek()!;
    // A page's own code may step the run during a count-in.
    stage.send({ type: "endCountIn" });
    this.#worthKeeping ||= game.run.world.input.events.length > 0;
    autosave.touch(game);
    if (data.cabinet.game.turnBased) notices.end("position");
  }

  /** The player's game has been won or lost. */
  ended(): void {
    this.#record();
    this.parts.stage.send({ type: "end" });
  }

  #record(): void {
    const { data, results, autosave, attempt, onEnd } = this.parts, game = this.current.peek()!;
    if (this.#testing) return;
    attempt(() => results.record(game));
    attempt(() => data.progress.count(game.run, game.origin.game));
    // After the result, so that the game is never in neither place.
    autosave.flush();
    attempt(() => onEnd?.(game.run));
  }

  /** A game with a pause of its own is waiting already if that pause is not on offer. */
  #waits(run: Run<AnySettings>): boolean {
    const { cabinet } = this.parts.data, ownPause = commandFor(cabinet, "pause");
    return !cabinet.game.turnBased && (!ownPause || isEnabled(ownPause, run));
  }

  /** With `replaces`, the last game gives way, with an undo. Otherwise it stays among the unfinished. */
  #begin(
    game: GameInPlay,
    options: { replaces?: boolean; from?: Unfinished; waits?: boolean },
  ): void {
    const { data, stage, notices, autosave } = this.parts, display = stage.display.peek()!;
    // A game that could not be written has no undo, so its last good autosave stays.
    const replaces = options.replaces && !this.#testing && !autosave.trouble.peek();
    const replaced = replaces ? autosave.withdraw() : undefined, worthKeeping = this.#worthKeeping;
    batch(() => {
      autosave.follow(this.#testing ? undefined : game, options.from);
      if (display.run !== game.run) display.adopt(game.run);
      this.current.value = game;
      this.#worthKeeping = true;
      if (game.place) data.shelf!.goTo(game.place);
      notices.end(options.replaces || options.from ? "screen" : "game");
      stage.send({ type: "play", status: game.run.status, waits: options.waits });
      stage.moved();
    });
    if (!replaced || !worthKeeping) return;
    notices.offerUndo({
      text: data.word("gameReplaced"),
      about: "game",
      undo: () => this.#bringBack(replaced),
    });
  }

  async #bringBack(replaced: Unfinished): Promise<void> {
    if (!this.#worthKeeping) this.parts.autosave.withdraw();
    await this.continueUnfinished(await this.parts.data.unfinished.restore(replaced));
  }
}
