// This file and the netcode are fetched only when a room is entered.
import { batch, computed, effect, type Signal, signal, untracked } from "@preact/signals";
import type { AnySettings } from "../../host/game.ts";
import type { Actions } from "../../host/input/actions.ts";
import type { Mounted } from "../../host/mount.ts";
import { joinMatch, type Match } from "../../net/client/match.ts";
import type { Run } from "../../time/run.ts";
import { newOrigin } from "../cabinet/origin.ts";
import { showsMatch } from "../state/screen.ts";
import type { Shell } from "../state/shell.ts";
import { keepMatch } from "./match_replay.ts";
import type { Room, RoomStatus } from "./room.ts";
import { cabinetOfSeat } from "./seat_cabinet.ts";
import type { Tab } from "./tab.ts";
import { troubleOf } from "./trouble.ts";

export type Join = typeof joinMatch<AnySettings>;

export interface VisitOptions {
  readonly address: string;
  readonly link: string;
  readonly name: string;
  /** The host's. Those who follow the link take the room's. */
  readonly settings: AnySettings | undefined;
  readonly tab: Tab;
  readonly join: Join | undefined;
}

const CONNECTING: RoomStatus = {
  state: "connecting",
  connected: false,
  catchingUp: false,
  seat: undefined,
  players: [],
  spectators: 0,
  trouble: undefined,
};

/** One stay in one room. It keeps the screen, the canvas and the controls in step with the match. */
export class Visit implements Room {
  readonly link: string;
  readonly status: Signal<RoomStatus> = signal(CONNECTING);
  readonly detail: Signal<string> = signal("");
  readonly kept: Signal<string> = signal("");
  #match!: Match;
  /** The latest that had a run. Its replay outlasts a try to come in again that fails. */
  #played: Match | undefined;
  #name: string;
  /** The room's settings, once the relay has let the player in. */
  #settings: AnySettings | undefined;
  /** Whether the player has asked to play, which a new socket must say again. */
  #ready = false;
  #ended: Run<AnySettings> | undefined;
  #unsubscribe: (() => void) | undefined;
  readonly #run: Signal<Run<AnySettings> | undefined> = signal();
  readonly #stops: (() => void)[];
  readonly #secretKey: string;

  constructor(private readonly shell: Shell, private readonly options: VisitOptions) {
    const { stage, data, word } = shell;
    this.link = options.link;
    this.#name = options.name;
    this.#secretKey = `quadrille.seat/${options.address}`;
    this.#connect(options.tab.recall(this.#secretKey));
    const shown = computed(() => showsMatch(stage.screen.value) ? this.#run.value : undefined);
    const seat = computed(() => this.status.value.seat);
    const inMenu = computed(() => !!shown.value && !shell.atPlay);
    const { cabinet: bound } = data.keys;
    this.#stops = [
      effect(() => shown.value && this.#attach(bound.value.game.actions)),
      effect(() => inMenu.value ? this.#ignoreControls() : undefined),
      effect(() => void (shell.seatCabinet.value = cabinetOfSeat(bound.value, seat.value, word))),
      effect(() => {
        const run = this.#run.value, detail = this.detail.value;
        shell.matchGame.value = run && { run, origin: newOrigin(), place: undefined, detail };
      }),
    ];
  }

  get startsIn(): number {
    return this.#match.startsIn;
  }

  get hasReplay(): boolean {
    return !!this.#played?.confirmedTick;
  }

  setReady(ready: boolean): void {
    this.#match.askToRestart(this.#ready = ready);
  }

  rename(name: string): void {
    const { run, secret, state } = this.#match;
    if (name === this.#name) return;
    this.#name = name;
    // The relay hears a name only in a hello.
    if (!run && secret && state !== "closed") this.#connect(secret);
  }

  rejoin(): void {
    this.#ready = false;
    batch(() => {
      this.shell.stage.send({ type: "enterRoom" });
      this.#run.value = undefined;
      this.status.value = CONNECTING;
    });
    this.#connect(this.options.tab.recall(this.#secretKey));
  }

  replay(): string {
    return this.#played!.record();
  }

  async keepReplay(): Promise<void> {
    const { run } = this.#played!, said = await keepMatch(this.shell, this.#played!);
    if (run === this.#played!.run) this.kept.value = said;
  }

  /** Ends the stay. Unless the player `leaves`, the seat is kept for them. */
  end({ leaves }: { leaves: boolean }): void {
    this.#unsubscribe?.();
    if (leaves) {
      this.#match.leave();
      this.options.tab.remember(this.#secretKey);
    } else this.#match.disconnect();
    for (const stop of this.#stops) stop();
    this.shell.seatCabinet.value = this.shell.matchGame.value = undefined;
  }

  #connect(secret: string | undefined): void {
    const { address, join = joinMatch } = this.options;
    // A room that has been is not made again, since its players are not in the new one.
    const settings = this.#settings ? undefined : this.options.settings;
    this.#unsubscribe?.();
    this.#match?.disconnect();
    const options = { name: this.#name, secret, settings, create: !!settings };
    const match = this.#match = join(this.shell.cabinet.game, address, options);
    if (this.#ready) match.setReady();
    this.#unsubscribe = match.subscribe(() => {
      const isStale = secret && !match.secret && match.error?.code === "seat-lost";
      if (!isStale) return batch(() => this.#follow());
      this.options.tab.remember(this.#secretKey);
      this.#connect(undefined);
    });
  }

  #follow(): void {
    const { stage, word, cabinet } = this.shell, match = this.#match;
    const { state, connected, catchingUp, seat, players, spectators, run, error, secret } = match;
    if (state === "connecting") return;
    if (secret) this.options.tab.remember(this.#secretKey, secret);
    if (!this.#settings && match.settings) this.#describe(this.#settings = match.settings);
    const trouble = error && troubleOf(error, !!this.#settings, word);
    this.status.value = { state, connected, catchingUp, seat, players, spectators, trouble };
    if (!run) return;
    this.#played = match;
    if (run !== this.#run.peek()) {
      this.#run.value = run;
      this.#ready = false;
      this.kept.value = "";
      stage.send({ type: "matchStarts" });
    }
    if (state === "starting" || state === "playing" || run === this.#ended) return;
    this.#ended = run;
    stage.send({ type: "matchEnds", atOnce: state !== "over" });
    if (state === "over" && cabinet.library !== false) this.shell.attempt(() => this.keepReplay());
  }

  #describe(settings: AnySettings): void {
    const { data } = this.shell;
    this.shell.attempt(async () => {
      this.detail.value = data.describe(settings, await data.shelf?.find(settings));
    });
  }

  /** A seat's controls are made from the player's own bindings, so a change of keys attaches again. */
  #attach(actions: Actions): () => void {
    return untracked(() => {
      const { stage } = this.shell, display = stage.display.value!;
      display.controls.actions = actions;
      const detach = this.#match.attach(display as Mounted<AnySettings>);
      stage.moved();
      return detach;
    });
  }

  /** The game goes on under a menu, whose keys must not steer it. */
  #ignoreControls(): () => void {
    const { controls } = this.shell.stage.display.peek()!, { listening } = controls;
    controls.releaseAll();
    controls.listening = () => false;
    if (this.#match.state === "playing") this.#match.stepAway();
    return () => void (controls.listening = listening);
  }
}
