import { Position } from "../components/position.ts";
import { Velocity } from "../components/velocity.ts";
import { query, write } from "../src/core/query.ts";
import type { World } from "../src/core/world.ts";

const moving = query(write(Position), Velocity);

/** Adds each entity's velocity to its position. */
export function movement(world: World): void {
  world.columns(moving, (ids, { xUnits: x, yUnits: y }, { xUnits: speedX, yUnits: speedY }) => {
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      x[id] += speedX[id];
      y[id] += speedY[id];
    }
  });
}
