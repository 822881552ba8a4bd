import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { Trigger } from "../../components/trigger.ts";
import { IdSet } from "../../src/core/arrays.ts";
import { defineCache } from "../../src/core/cache.ts";
import type { Changes } from "../../src/core/changes.ts";
import { defineEvent, type EventType } from "../../src/core/component.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import { publish } from "../../src/core/events.ts";
import { noteRun } from "../../src/core/missing_systems.ts";
import { derived, STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import { eachImpact } from "../../src/space/impact.ts";
import { searchPath, stillBox } from "../../src/space/mover.ts";
import { type Shapes, shapes } from "../../src/space/shapes/hook.ts";
import { bodyHash, scratchIds, searchAround, triggerHash } from "./box_index.ts";
import { pathSegmentsSoFar } from "./path_segments.ts";

const fields = { trigger: "entity", entity: "entity" } as const;

/** A body began to overlap a trigger. */
export const TriggerEnter: EventType<typeof fields> = defineEvent("TriggerEnter", fields);

/** A body stopped overlapping a trigger. If it was despawned, `entity` is stale. */
export const TriggerLeave: EventType<typeof fields> = defineEvent("TriggerLeave", fields);

/** By a body's id: the ids of the triggers that have it inside. */
const holders = defineCache([Trigger], {
  create: () => new Map<number, Set<number>>(),
  add(byBody, trigger, { inside }): void {
    for (const body of inside.map(idOf)) {
      byBody.set(body, (byBody.get(body) ?? new Set<number>()).add(idOf(trigger)));
    }
  },
  remove(byBody, trigger, { inside }): void {
    // An emptied set stays: a large map slows down if one key is deleted and added many times.
    for (const body of inside) byBody.get(idOf(body))!.delete(idOf(trigger));
  },
});

interface Watch {
  readonly changes: Changes;
  readonly suspects: IdSet;
  readonly bodyShapes?: () => Shapes | undefined;
  readonly zoneShapes?: () => Shapes | undefined;
}

function createWatch(world: World): Watch {
  const changes = world[STATE].registry.watch(Position, Body, Trigger);
  return {
    changes,
    suspects: new IdSet(),
    bodyShapes: shapes.watch?.(world, Body, changes),
    zoneShapes: shapes.watch?.(world, Trigger, changes),
  };
}

/** By trigger: the bodies whose paths went through it in this tick. */
function crossings(world: World, ofBodies?: Shapes, ofZones?: Shapes): Map<number, Set<Entity>> {
  const { registry } = world[STATE], crossed = new Map<number, Set<Entity>>();
  const zones = triggerHash(world), bodies = bodyHash(world);
  const { layer } = registry.columns(Body), { mask } = registry.columns(Trigger);
  for (const { entity, x, y, dx, dy } of pathSegmentsSoFar(world)) {
    const body = idOf(entity);
    if (!world.alive(entity) || !bodies.has(body)) continue;
    const path = {
      x: x + (ofBodies?.offsetX(body) ?? 0),
      y: y + (ofBodies?.offsetY(body) ?? 0),
      dx,
      dy,
      width: bodies.width[body],
      height: bodies.height[body],
    };
    const near = searchPath(zones, path, scratchIds(world));
    for (const id of near.size > 0 ? near.ids : []) {
      if (id === body || !(layer[body] & mask[id])) continue;
      const note = (): unknown => crossed.set(id, (crossed.get(id) ?? new Set()).add(entity));
      const zone = stillBox(zones, id);
      const round = !!ofBodies?.isRound(body), roundZone = !!ofZones?.isRound(id);
      if (!round && !roundZone) eachImpact(path, zone, zones, world.revision, note);
      else if ((ofBodies ?? ofZones)!.crosses(path, round, zone, roundZone)) note();
    }
  }
  return crossed;
}

/** The triggers that anything could have entered or left, in ascending order. */
function triggersToCheck(
  world: World,
  { changes, suspects }: Watch,
  crossed: Iterable<number>,
): Uint32Array {
  const all = world[STATE].registry.select([Position, Trigger]).ids;
  if (changes.count >= all.length) {
    changes.clear();
    return all;
  }
  const zones = triggerHash(world), bodies = bodyHash(world);
  const held = holders(world), suspect = (id: number): void => suspects.add(id);
  suspects.clear();
  for (const id of crossed) suspects.add(id);
  changes.drain((id) => {
    held.get(id)?.forEach(suspect);
    if (zones.has(id)) suspects.add(id);
    if (bodies.has(id)) searchAround(zones, bodies, id, suspects);
  });
  return suspects.ids.filter((id) => zones.has(id)).sort();
}

/**
 * Reports {@link TriggerEnter} and {@link TriggerLeave}: trigger by trigger in query order, and
 * body by body likewise. A body that passes right through does both. A trigger that is despawned reports nothing.
 */
export function triggers(world: World): void {
  QUADRILLE_DEV: noteRun(world, "triggers");
  const { registry } = world[STATE];
  const watch = derived(world, createWatch);
  const zones = triggerHash(world), bodies = bodyHash(world);
  const { layer } = registry.columns(Body), { mask, inside } = registry.columns(Trigger);
  const ofBodies = watch.bodyShapes?.(),
    ofZones = watch.zoneShapes?.(),
    shaped = ofBodies ?? ofZones;
  const crossed = crossings(world, ofBodies, ofZones),
    ids = triggersToCheck(world, watch, crossed.keys());

  const notices = (id: number, body: number): boolean =>
    body !== id && (layer[body] & mask[id]) !== 0 &&
    (!shaped ||
      shaped.overlap(
        stillBox(bodies, body),
        !!ofBodies?.isRound(body),
        stillBox(zones, id),
        !!ofZones?.isRound(id),
      ));

  /** Whether a trigger's list is right as it is. Most are, so this makes no list or set. */
  function holdsJust(id: number, listed: readonly Entity[], near: IdSet): boolean {
    let count = 0, last = 0;
    near.forEach((body) => count += +notices(id, body));
    if (count !== listed.length) return false;
    for (let i = 0; i < count; i++) {
      const body = idOf(listed[i]);
      if (body <= last || !near.has(body) || !notices(id, body)) return false;
      if (registry.entityOf(last = body) !== listed[i]) return false;
    }
    return true;
  }

  for (const id of ids) {
    const near = searchAround(bodies, zones, id, scratchIds(world));
    const before = inside[id];
    if (!crossed.has(id) && holdsJust(id, before, near)) continue;
    const trigger = registry.entityOf(id);
    const now = Array.from(near.ids.toSorted())
      .filter((body) => notices(id, body))
      .map((body) => registry.entityOf(body));
    const visitors = new Set([...before, ...now, ...crossed.get(id) ?? []]);
    const [entered, left] = [new Set(before), new Set(now)]
      .map((inside) => [...visitors].filter((entity) => !inside.has(entity)));
    for (const [type, entities] of [[TriggerEnter, entered], [TriggerLeave, left]] as const) {
      for (const entity of entities.sort((a, b) => idOf(a) - idOf(b))) {
        publish(world, type.definition, { trigger, entity });
      }
    }
    if (left.length + entered.length > 0) world.set(trigger, Trigger, { inside: now });
  }
}
