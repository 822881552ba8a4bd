// A computer player: it runs right, jumps what is in its way, and waits for the ferry.
import * as q from "@quadrille/core";
import { GRAVITY, Hazard, Hero, HERO_SIZE, JUMP, RUN, SOLID } from "./state.ts";

/** Whether a running jump from here comes down on something that will still be there. */
function canLand(world: q.World, feet: q.Point): boolean {
  for (let from = feet, ticks = 0; from.y < feet.y + 4; ticks++) {
    const to = { x: from.x + RUN, y: from.y - JUMP + ticks * GRAVITY };
    const hit = to.y > from.y ? q.raycast(world, from, to, SOLID) : undefined;
    if (hit) {
      const speed = world.has(hit.entity, q.Velocity) ? world.get(hit.entity, q.Velocity).x : 0;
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
  const solid = (rect: q.Rect) => q.bodiesIn(world, rect, SOLID).length > 0;
  const wall = solid({ x: toe, y, width: 1.5, height: 0.9 });
  const edge = !solid({ x: toe, y: y + 1, width: 0.1, height: 0.5 });
  const danger = [...world.each(Hazard)].some((hazard) => {
    const at = world.get(hazard, q.Position);
    return at.x > x && at.x < toe + 1.2 && Math.abs(at.y - y) < 1;
  });
  const jump = wall || danger || (edge && canLand(world, { x, y: y + 1 }));
  return [...hold("right", jump || !edge), ...hold("jump", jump)];
}
