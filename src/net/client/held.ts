import type { InputEvent } from "../../core/input.ts";
import type { Actions } from "../../host/input/actions.ts";

/** A press and a release work the same control of an action; its axis and its point are two more. */
export function controlOf({ action, type }: InputEvent): string {
  return `${type === "release" ? "press" : type} ${action}`;
}

/** What one seat is holding: buttons that are down, and axes and sticks that are off centre. */
export class Held {
  readonly #events = new Map<string, InputEvent>();

  constructor(private readonly actions: Actions) {}

  /** The events that would take hold of it all again. */
  get events(): InputEvent[] {
    return [...this.#events.values()];
  }

  note(events: readonly InputEvent[]): void {
    for (const event of events) {
      if (this.#holds(event)) this.#events.set(controlOf(event), event);
      else this.#events.delete(controlOf(event));
    }
  }

  /** Lets go of everything, and returns the events that do so. */
  release(): InputEvent[] {
    const releases = this.events.map(({ action, type }): InputEvent =>
      type === "axis"
        ? { action, type, value: 0 }
        : type === "point"
        ? { action, type, x: 0, y: 0 }
        : { action, type: "release" }
    );
    this.#events.clear();
    return releases;
  }

  #holds(event: InputEvent): boolean {
    if (event.type === "axis") return event.value !== 0;
    if (event.type !== "point") return event.type === "press";
    // A pointer's place stays where it was, and so does a latched stick's.
    const { stick, latch } = this.actions[event.action];
    return !!stick && !latch && (event.x !== 0 || event.y !== 0);
  }
}
