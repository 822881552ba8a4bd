import { batch, computed, effect } from "@preact/signals";
import type { InputEvent } from "../../core/input.ts";
import type { Driver } from "../../host/driver.ts";
import type { Actions } from "../../host/input/actions.ts";
import type { Games } from "./games.ts";
import { COUNT_IN_BEATS } from "./screen.ts";
import type { Display, Stage } from "./stage.ts";

const BEAT_MS = 400;

/** A press, or a stick's tilt. A mouse that only moves is getting ready. */
function startsPlay(event: InputEvent, actions: Actions): boolean {
  if (event.type === "axis") return event.value !== 0;
  if (event.type !== "point") return event.type === "press";
  const { stick, pointer } = actions[event.action];
  return !!stick && pointer !== "hover" && (event.x !== 0 || event.y !== 0);
}

/** Plays no tick for one beat. What the player does meanwhile is kept for the next tick. */
function beatDriver(stage: Stage, { controls }: Display): Driver {
  let elapsed = 0;
  return {
    advance({ run, milliseconds, takeInput }): void {
      const events = takeInput();
      if (events.some((event) => startsPlay(event, controls.actions))) {
        run.send(...events);
        return stage.send({ type: "endCountIn" });
      }
      // Points go back to the controls, which keep only the latest.
      for (const event of events) event.type === "point" ? controls.aim(event) : run.send(event);
      if ((elapsed += milliseconds) >= BEAT_MS) stage.send({ type: "beat" });
    },
  };
}

/** Holds the game still while the screen counts in. Returns a function that stops following it. */
export function followCountIn(stage: Stage): () => void {
  const beat = computed(() => stage.screen.value.countIn);
  return effect(() => {
    const display = stage.display.value!;
    // A key that was already down is no sign that the player is ready.
    if (beat.value === COUNT_IN_BEATS) display.run.send(...display.controls.take());
    display.driver = beat.value ? beatDriver(stage, display) : undefined;
  });
}

/**
 * Counts in after a command has told the game to leave its own pause. The game first gets a tick to
 * take that, so that it shows the field as in play, and can be paused again during the count.
 */
export function countInAfterResume(stage: Stage, games: Games): void {
  if (stage.screen.peek().name !== "playing") return;
  const { run, controls } = stage.display.peek()!, events = controls.take();
  if (events.length > 0) stage.guard(() => run.send(...events).step());
  batch(() => {
    games.pause();
    games.resume();
  });
}
