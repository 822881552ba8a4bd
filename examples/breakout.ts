// Breakout: `sweep` does the bouncing, and the rules only read its contacts.
import * as q from "@quadrille/core";

const WIDTH = 24, HEIGHT = 18, SPEED = 0.22;
const ROWS = [0xff5a6e, 0xff9f45, 0xffd45e, 0x55c96f, 0x4db5ff];
const PADDLE = { width: 4, height: 0.5 }, BALL = { width: 0.5, height: 0.5 };
const BRICK = { width: 1.8, height: 0.8 }, TOP = { x: 0, y: -1, width: WIDTH, height: 1 };
const WALLS = [TOP, ...[-1, WIDTH].map((x) => ({ x, y: -1, width: 1, height: HEIGHT + 1 }))];

export const Paddle = q.defineComponent("Paddle");
export const Ball = q.defineComponent("Ball");
export const Brick = q.defineComponent("Brick");
export const Tally = q.defineSingleton("Tally", { points: "u32", misses: "u8" });

/** How far the ball is from the paddle's middle, in cells. */
function offCentre(world: q.World): number {
  const [ball, paddle] = [Ball, Paddle].map((tag) => world.get(world.only(tag), q.Position).x);
  return ball + BALL.width / 2 - paddle - PADDLE.width / 2;
}

function steer(world: q.World): void {
  const down = (action: string) => Number(world.input.held(action) || world.input.pressed(action));
  world.set(world.only(Paddle), q.Velocity, { x: (down("right") - down("left")) * 0.3 });
}

function serve(world: q.World): void {
  if (world.count(Ball) > 0) return;
  const start = q.Position.at(world.get(world.only(Paddle), q.Position).x + 1.75, HEIGHT - 3);
  const velocity = q.Velocity.of(world.random.pick([-0.08, 0.08]), -0.14);
  const body = q.Body({ ...BALL, response: "bounce" });
  world.spawn(Ball(), start, velocity, body, q.Sprite("disc", BALL));
}

function hit(world: q.World): void {
  for (const { entity, other, normalY } of world.events(q.Contact)) {
    if (!world.has(entity, Ball)) continue;
    const { points, misses } = world.get(Tally);
    if (world.has(other, Brick)) {
      world.despawn(other);
      world.set(Tally, { points: points + 10 });
      if (world.count(Brick) === 0) world.end("won");
    } else if (world.has(other, Paddle)) {
      const angle = offCentre(world) / 2.2; // The paddle's ends aim the ball.
      world.add(entity, q.Velocity.of(SPEED * q.sin(angle), -SPEED * q.cos(angle)));
    } else if (other === q.NO_ENTITY && normalY < 0) {
      world.despawn(entity);
      world.set(Tally, { misses: misses + 1 });
      if (misses === 2) world.end("lost");
    }
  }
}

export default q.defineGame({
  name: "breakout",
  field: { width: WIDTH, height: HEIGHT },
  actions: { left: q.arrows.left, right: q.arrows.right },
  setup(world) {
    const body = q.Body({ ...PADDLE, response: "slide", mask: 0 });
    const look = q.Sprite("square", PADDLE);
    world.spawn(Paddle(), q.Position.at(10, HEIGHT - 1.5), q.Velocity(), body, look);
    for (const [row, tint] of ROWS.entries()) {
      for (let x = 1.1; x < WIDTH - 2; x += 2) {
        const look = q.Sprite("square", { ...BRICK, tint });
        world.spawn(Brick(), q.Position.at(x, 3 + row), q.Body(BRICK), look);
      }
    }
    serve(world);
  },
  systems: [steer, q.sweep, hit, serve],
  score: (world) => world.get(Tally).points,
  // The field's edges are the walls. The camera takes in a cell more, to draw them in.
  camera: () => ({ x: -1, y: -1, width: WIDTH + 2, height: HEIGHT + 1 }),
  draw: (_, pen) => WALLS.forEach((wall) => pen.rect(wall, 0x59618a)),
  hud(world, pen) {
    const { points, misses } = world.get(Tally);
    pen.text(`SCORE ${points}   BALLS ${3 - misses}`, 1 + WIDTH / 2, 1.7, { align: "center" });
  },
  feedback(world, effects) {
    for (const contact of world.events(q.Contact)) {
      if (world.has(contact.entity, Paddle)) continue;
      effects.play({ notes: [880 - 30 * contact.y], seconds: 0.04, wave: "triangle" });
      if (contact.other && !world.alive(contact.other)) effects.burst(contact, { count: 8 });
    }
  },
  demo(world) {
    const gap = offCentre(world) + q.sin(world.tick / 70); // A drifting aim finds every brick.
    return Math.abs(gap) < 0.3 ? [] : [gap < 0 ? "left" : "right"];
  },
});
