import { Timer } from "../../components/timer.ts";
import { defineEvent, type EventType } from "../../src/core/component.ts";
import { publish } from "../../src/core/events.ts";
import { noteRun } from "../../src/core/missing_systems.ts";
import { query, write } from "../../src/core/query.ts";
import type { World } from "../../src/core/world.ts";

const fields = { entity: "entity" } as const;

/** An entity's timer ran out. */
export const Alarm: EventType<typeof fields> = defineEvent("Alarm", fields);

const running = query(write(Timer));

/** Takes one tick off each timer. `Timer.after(n)` reports its {@link Alarm} on the nth run. */
export function timers(world: World): void {
  QUADRILLE_DEV: noteRun(world, "timers");
  world.columns(running, (ids, { left, period }) => {
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (left[id] === 0 || --left[id] > 0) continue;
      left[id] = period[id];
      publish(world, Alarm.definition, { entity: world.entityOf(id) });
    }
  });
}
