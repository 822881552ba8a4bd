// The systems, in the order that they run.
import * as q from "@quadrille/core";
import { level, START } from "./level.ts";
import { Coin, Goal, GRAVITY, Happened, Hero, JUMP, Patrol, RUN, Slime } from "./state.ts";

/** A jump pressed this many ticks before landing, or after leaving a ledge, still happens. */
const BUFFER = 6, GRACE = 6;
const TOP_FALL = 0.45;

const patrols = q.query(q.write(q.Velocity), Patrol);

export function patrol(world: q.World): void {
  world.forEach(patrols, (_, velocity, { dx, dy, ticks }) => {
    const sign = Math.floor(world.tick / ticks) % 2 ? -1 : 1;
    velocity.x = sign * dx;
    velocity.y = sign * dy;
  });
}

export function control(world: q.World): void {
  const hero = world.only(Hero), { input } = world;
  const way = Number(input.held("right")) - Number(input.held("left"));
  if (input.pressed("drop")) q.dropThrough(world, hero);
  const grounded = q.isGrounded(world, hero);
  let grace = grounded ? GRACE : Math.max(0, world.get(hero, Hero).grace - 1);
  let { y } = world.get(hero, q.Velocity);

  // Letting go of the button while rising makes a short hop.
  y = Math.min(TOP_FALL, y + (y < 0 && !input.held("jump") ? 2.5 : 1) * GRAVITY);
  if (grace > 0 && input.age("jump") < BUFFER) {
    [y, grace] = [-JUMP, 0];
    world.emit(Happened, { what: "jump", ...world.get(hero, q.Position) });
  }
  world.set(hero, q.Velocity, { x: way * RUN, y });
  world.set(hero, Hero, { grace });

  if (way !== 0) world.set(hero, q.Sprite, { flipX: way < 0 });
  q.animate(world, hero, !grounded ? "leap" : way !== 0 ? "run" : "stand", { every: 5 });
}

function hurt(world: q.World, hero: q.Entity): void {
  const lives = world.get(hero, Hero).lives - 1;
  world.emit(Happened, { what: "hurt", ...world.get(hero, q.Position) });
  world.set(hero, Hero, { lives });
  if (lives === 0) return world.end("lost");
  world.add(hero, q.Position.at(START.x, START.y), q.Velocity());
}

export function touch(world: q.World): void {
  const hero = world.only(Hero);
  if (world.get(hero, q.Position).y >= level.field.height - 1) return hurt(world, hero);
  for (const { trigger } of world.events(q.TriggerEnter)) {
    const at = world.get(hero, q.Position);
    if (world.has(trigger, Coin)) {
      world.set(hero, Hero, { coins: world.get(hero, Hero).coins + 1 });
      world.emit(Happened, { what: "coin", ...world.get(trigger, q.Position) });
      world.despawn(trigger);
    } else if (world.has(trigger, Goal)) {
      world.emit(Happened, { what: "goal", ...at });
      world.end("won");
    } else if (world.has(trigger, Slime) && world.get(hero, q.Velocity).y > 0) {
      world.set(hero, q.Velocity, { y: -JUMP });
      world.emit(Happened, { what: "stomp", ...at });
      world.despawn(trigger);
    } else return hurt(world, hero);
  }
}
