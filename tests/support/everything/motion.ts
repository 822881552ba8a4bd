// Tweens, attachments, cameras and effects, for the random game that uses every feature at once.
import * as q from "@quadrille/core";

const Gauge = q.defineSingleton("Gauge", { level: "i16" });

function decorate(world: q.World) {
  const { random } = world;
  const [one, other] = random.shuffle([
    ...world.each(q.Position, q.not(q.Segment), q.not(q.Trail)),
  ]);
  if (!other) return;
  const timing = {
    ticks: random.range(1, 6),
    delay: random.range(0, 2),
    repeat: random.range(0, 1),
    yoyo: random.float() < 0.5,
    ease: random.pick(["linear", "outElastic", "inOutExpo", "outBounce"] as const),
  };
  const offset = { x: random.float() * 2, angle: random.float() * 7, turnsSprite: true };
  random.pick<() => unknown>([
    () => q.tween(world, one, q.Position, { x: random.range(0, 9), y: 3.5 }, timing),
    () => q.tween(world, Gauge, { level: random.range(-99, 99) }, timing),
    () =>
      world.has(one, q.Sprite) &&
      q.tween(world, one, q.Sprite, { alpha: 0 }, { ...timing, despawn: true }),
    () => q.attach(world, world.spawn(q.Body(), q.Sprite("coin")), other, offset),
    () => world.has(one, q.Attachment) && q.tween(world, one, q.Attachment, { angle: 9 }, timing),
    () =>
      world.add(
        one,
        q.SmoothCamera({ deadWidth: 1 }),
        q.SpriteEffect({ flash: 1 }),
        q.SpriteDepth({ z: 1 }),
      ),
  ])();
}

/** The rest of the game may take a parent's place away, which `attachments` would refuse. */
function follow(world: q.World) {
  for (const child of world.each(q.Attachment)) {
    const { parent } = world.get(child, q.Attachment);
    if (world.alive(parent) && !world.has(parent, q.Position)) world.remove(child, q.Attachment);
  }
  q.attachments(world);
}

/** They may come in any order. */
export const motionSystems: q.System[] = [decorate, q.tweens, follow, q.smoothCameras];
