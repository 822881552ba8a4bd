// A computer player, for the title screen, the tests and the benchmark.
import * as q from "@quadrille/core";
import { alight, isOut, RELIGHT, seatOf } from "./coop.ts";
import { rooms } from "./rules.ts";
import * as s from "./state.ts";

/** From the best liked down. */
const PREFERRED = [
  "sparks",
  "reach",
  "fireflies",
  "edge",
  "flares",
  "haste",
  "wax",
  "trail",
  "boots",
];
/** In ticks. */
const THINKS_EVERY = 6, READS_EVERY = 24;
/** How far it keeps from the queen, in cells. */
const QUEEN_DISTANCE = 3.2;
/** How far it lets a friend get, in cells. */
const MOST_APART = 9;
const Ground = q.defineTerrain({ diagonals: true });
const WAYS = Array.from(
  { length: 12 },
  (_, i) => ({ x: q.cos(i * Math.PI / 6), y: q.sin(i * Math.PI / 6) }),
);

const apart = (a: q.Point, b: q.Point): number => q.length(a.x - b.x, a.y - b.y);
/** As a share of full health. */
const lowestHealth = (world: q.World): number =>
  1 -
  Math.max(...[...world.each(s.Hero)].map((hero) => world.get(hero, s.Hero).wounds)) /
    s.fullHealth(world);

function choose(world: q.World, { name, items, selected }: q.OpenMenu): q.Move[] {
  if (name === "shop") return ["menuCancel"];
  const order = lowestHealth(world) < 0.5 ? ["wax", ...PREFERRED] : PREFERRED;
  const best = order.find((id) => items.some((item) => item.id === id));
  return [items[selected].id === best ? "menuChoose" : "down"];
}

/** How badly the foes that are near a point could bite. */
function dangerAt(world: q.World, at: q.Point): number {
  return q.bodiesWithin(world, at, 1.3, s.LAYER.foe).reduce(
    (sum, foe) =>
      sum + s.FOES[world.get(foe, s.Foe).kind].bite / (0.3 + apart(at, world.get(foe, q.Position))),
    0,
  );
}

/** A friend who is out, or too far off. */
function friendInNeed(world: q.World, at: q.Point): q.Entity | undefined {
  return [...world.each(s.Hero)].find((hero) =>
    apart(at, world.get(hero, q.Position)) > (isOut(world, hero) ? RELIGHT.reach / 2 : MOST_APART)
  );
}

function fight(world: q.World, hero: q.Entity): q.Move[] {
  const at = world.get(hero, q.Position),
    queen = s.queenOf(world),
    seat = seatOf(world, hero) ?? "";
  const loot = q.nearestBody(world, at, { mask: s.LAYER.loot, within: 10 });
  const foe = q.nearestBody(world, at, { mask: s.LAYER.foe });
  const goal = friendInNeed(world, at) ?? queen ?? loot ?? foe;
  const pull = goal && Ground(world).distancesTo(goal).velocity(at);
  const scored = [{ x: 0, y: 0 }, ...WAYS].map((way) => {
    const next = { x: at.x + 0.9 * way.x, y: at.y + 0.9 * way.y };
    const wish = pull ? pull.x * way.x + pull.y * way.y : 0;
    const fear = queen
      ? 20 * Math.max(0, QUEEN_DISTANCE - apart(next, world.get(queen, q.Position)))
      : 0;
    const worth = q.solidAt(world, next) ? -Infinity : 3 * wish - dangerAt(world, next) - fear;
    return { way, worth };
  });
  const { way } = scored.reduce((best, each) => each.worth > best.worth ? each : best);
  const moves: q.Move[] = [{ action: `move${seat}`, type: "point", ...way }];
  if (q.nearestBody(world, at, { mask: s.LAYER.foe, within: 0.6 })) moves.push(`dash${seat}`);
  const isSafe = foe && apart(at, world.get(foe, q.Position)) > 2, prey = isSafe && queen || foe;
  const action = seat === 2 ? "aim2" : "aim";
  if (prey) moves.push({ action, type: "point", ...world.get(prey, q.Position) });
  return moves;
}

export function demo(world: q.World): q.Move[] {
  const menu = q.currentMenu(world);
  if (menu) return world.tick % READS_EVERY ? [] : choose(world, menu);
  if (world.tick % THINKS_EVERY) return [];
  return alight(world).flatMap((hero): q.Move[] =>
    rooms.current(world) === "garden"
      ? fight(world, hero)
      : [{ action: `move${seatOf(world, hero) ?? ""}`, type: "point", x: 0, y: -1 }]
  );
}
