import { Attachment } from "../../components/attachment.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import { derived, STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import type { QuadTable } from "../../src/render/quad_table.ts";
import { drawnBy } from "./sprite_options.ts";

/** A child's offset from its parent, in units: in the tick `tick`, and in the one before. */
interface Link {
  parent: Entity;
  tick: number;
  x: number;
  y: number;
  previousX: number;
  previousY: number;
}

/**
 * Makes attached sprites glide with their parents. By itself a child would jump where its parent is
 * fast, and be ahead of it in its first tick. Only drawing reads this.
 */
class AttachedGlides {
  /** Parents come before their children. */
  #links = new Map<Entity, Link>();
  #earlier = new Map<Entity, Link>();
  #tick = -1;
  /** Whether the links have changed since they were last drawn. */
  #fresh = false;

  constructor(private readonly world: World) {}

  note(child: Entity, parent: Entity, x: number, y: number): void {
    const { tick, system } = this.world[STATE];
    if (tick !== this.#tick) {
      [this.#earlier, this.#links, this.#tick] = [this.#links, new Map(), tick];
    }
    const old = this.#earlier.get(child), goesOn = old?.parent === parent && old.tick === tick - 1;
    this.#links.delete(child);
    this.#links.set(child, {
      parent,
      tick,
      x,
      y,
      previousX: goesOn ? old.x : x,
      previousY: goesOn ? old.y : y,
    });
    this.#fresh ||= system >= 0;
  }

  apply(quads: QuadTable, shown: Float64Array): void {
    if (!this.#fresh) return;
    this.#fresh = false;
    for (const [child, link] of this.#links) {
      const id = idOf(child), parent = idOf(link.parent);
      if (shown[id] !== child || shown[parent] !== link.parent) continue;
      const x = quads.x[id] - (quads.x[parent] - quads.previousX[parent]) -
        (link.x - link.previousX);
      const y = quads.y[id] - (quads.y[parent] - quads.previousY[parent]) -
        (link.y - link.previousY);
      if (x === quads.previousX[id] && y === quads.previousY[id]) continue;
      // These two have the renderer take both places anew.
      quads.snap(id);
      quads.moved(id);
      quads.previousX[id] = x;
      quads.previousY[id] = y;
    }
  }
}

const createGlides = (world: World): AttachedGlides => new AttachedGlides(world);

/** Tells drawing where a child now is from its parent, in units. */
export function noteOffset(
  world: World,
  child: Entity,
  parent: Entity,
  x: number,
  y: number,
): void {
  derived(world, createGlides).note(child, parent, x, y);
}

drawnBy((world, quads) => (shown) => derived(world, createGlides).apply(quads, shown), Attachment);
