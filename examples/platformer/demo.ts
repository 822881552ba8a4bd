// A computer player: it runs right, jumps what is in its way, waits for the ferry, and drops for coins.
import * as q from "@quadrille/core";
import { Coin, GRAVITY, Hazard, Hero, HERO_SIZE, JUMP, RUN, SOLID } from "./state.ts";

/** Whether a running jump from here comes down on something that will still be there. */
function canLand(world: q.World, feet: q.Point): boolean {
  for (let from = feet, ticks = 0; from.y < feet.y + 4; ticks++) {
    const to = { x: from.x + RUN, y: from.y - JUMP + ticks * GRAVITY };
    const hit = to.y > from.y ? q.raycast(world, from, to, SOLID) : undefined;
    if (hit) {
      if (hit.tile) return hit.normalY < 0;
      const speed = world.get(hit.entity, q.Velocity).x;
      const left = world.get(hit.entity, q.Position).x + speed * ticks;
      return hit.normalY < 0 && hit.x >= left &&
        hit.x <= left + world.get(hit.entity, q.Body).width;
    }
    from = to;
  }
  return false;
}

export function demo(world: q.World): q.Move[] {
  const hero = world.only(Hero), { x, y } = world.get(hero, q.Position);
  /** A bare name would only tap, so holding takes a press now and a release later. */
  const hold = (action: string, down: boolean): q.Move[] =>
    world.input.held(action) === down ? [] : [{ action, type: down ? "press" : "release" }];
  if (!q.isGrounded(world, hero)) return hold("jump", world.get(hero, q.Velocity).y < 0);

  const toe = x + HERO_SIZE.width;
  const near = (kind: q.ComponentType, ahead: number, below: number) =>
    [...world.each(kind)].some((entity) => {
      const at = world.get(entity, q.Position);
      return at.x > x && at.x < toe + ahead && Math.abs(at.y - y - below) < 1;
    });
  if (near(Coin, 0, 3)) return ["drop"];
  const wall = q.solidAt(world, { x: toe, y, width: 1.5, height: 0.9 }) !== undefined;
  const edge = !q.raycast(world, { x: toe + 0.05, y }, { x: toe + 0.05, y: y + 1.5 }, SOLID);
  const jump = wall || near(Hazard, 1, 0) || (edge && canLand(world, { x, y: y + 1 }));
  const inCellar = wall && q.raycast(world, { x, y }, { x, y: y - 2 }, SOLID);
  return [...hold("right", !inCellar && (jump || !edge)), ...hold("jump", jump)];
}
