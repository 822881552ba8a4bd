import type { InputEvent } from "../../core/input.ts";
import type { Driver, DriverFrame } from "../../host/driver.ts";
import type { Mounted } from "../../host/mount.ts";
import type { Run } from "../../time/run.ts";
import type { RollbackOptions } from "./rollback.ts";
import { controlsOfSeat, ownActionsOf } from "./seat_controls.ts";

/** What a mount needs of a match. */
interface Shown<S> {
  readonly run: Run<S> | undefined;
  readonly seat: number | undefined;
  readonly speed: number;
  onTick: RollbackOptions["onTick"] | undefined;
  play(frame: DriverFrame<S>): void;
  stepAway(): void;
  subscribe(listener: () => void): () => void;
}

/** Makes a mount show a match and take its player's input. Returns a function that undoes it. */
export function attach<S>(match: Shown<S>, mounted: Mounted<S>): () => void {
  const { controls } = mounted, { actions } = controls, life = new AbortController();
  const setActions = (chosen: typeof actions): void => {
    controls.releaseAll();
    controls.actions = chosen;
  };
  let seat: number | undefined | null = null, own = new Map<string, string>();
  const toOwn = (event: InputEvent): InputEvent => ({
    ...event,
    action: own.get(event.action) ?? event.action,
  });
  const follow = (): void => {
    if (seat !== match.seat) {
      seat = match.seat;
      own = ownActionsOf(actions, seat);
      setActions(controlsOfSeat(actions, seat));
    }
    mounted.spectating = !match.seat;
    // Also after `mounted.restart()`, which must not act on one side only.
    if (match.run && mounted.run !== match.run) mounted.adopt(match.run);
  };
  const driver: Driver<S> = {
    get speed(): number {
      return match.speed;
    },
    advance(frame): void {
      if (match.run && frame.run !== match.run) return follow();
      match.play({ ...frame, takeInput: () => frame.takeInput().map(toOwn) });
    },
  };
  const stepAway = (): void => {
    if (!document.hidden) return;
    controls.releaseAll();
    controls.take();
    match.stepAway();
  };
  const detach = (): void => {
    if (life.signal.aborted) return;
    life.abort();
    unsubscribe();
    mounted.spectating = false;
    match.onTick = undefined;
    if (mounted.driver === driver) mounted.driver = undefined;
    setActions(actions);
  };
  const unsubscribe = match.subscribe(follow), { signal } = life;
  match.onTick = (filter, fresh) =>
    mounted.announceTick(mounted.feedback && filter(mounted.feedback.effects), fresh);
  globalThis.document?.addEventListener("visibilitychange", stepAway, { signal });
  mounted.life.addEventListener("abort", detach, { signal });
  mounted.driver = driver;
  follow();
  return detach;
}
