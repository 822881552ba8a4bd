import { Body } from "../components/body.ts";
import { Position } from "../components/position.ts";
import { Velocity } from "../components/velocity.ts";
import { not, query, write } from "../src/core/query.ts";
import { derived } from "../src/core/state.ts";
import { cellOfUnits, UNITS_PER_CELL } from "../src/core/units.ts";
import { publish, type World } from "../src/core/world.ts";
import { createSweepLog, Leg, needsLegs } from "./legs.ts";

const bodiless = query(write(Position), Velocity, not(Body));
const bodies = query(write(Position), Velocity, Body);

/** Adds each entity's velocity to its position. A body with a `response` is left to `sweep`. */
export function movement(world: World): void {
  world.columns(bodiless, (ids, { xUnits: x, yUnits: y }, { xUnits: speedX, yUnits: speedY }) => {
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      x[id] += speedX[id];
      y[id] += speedY[id];
    }
  });
  moveBodies(world);
}

function moveBodies(world: World): void {
  const log = derived(world, createSweepLog), logsLegs = needsLegs(world);
  if (log.waiting && !log.swept) {
    throw new Error("A Body has a response, so sweep must be among the systems");
  }
  world.columns(bodies, (ids, { xUnits: x, yUnits: y }, velocity, body) => {
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i], dx = velocity.xUnits[id], dy = velocity.yUnits[id];
      if (body.response[id]) {
        log.waiting = true;
        continue;
      }
      // Only a step longer than the body leaves a gap between its two places.
      if (logsLegs && (Math.abs(dx) > body.widthUnits[id] || Math.abs(dy) > body.heightUnits[id])) {
        const [fromX, fromY, toX, toY] = [x[id], y[id], x[id] + dx, y[id] + dy]
          .map((units) => body.cell[id] ? cellOfUnits(units) * UNITS_PER_CELL : units);
        publish(world, Leg.definition, {
          entity: world.entityOf(id),
          x: fromX,
          y: fromY,
          dx: toX - fromX,
          dy: toY - fromY,
        });
      }
      x[id] += dx;
      y[id] += dy;
    }
  });
}
