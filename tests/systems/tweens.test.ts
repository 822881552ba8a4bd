import assert from "node:assert/strict";
import {
  defineComponent,
  defineGame,
  defineSingleton,
  ease,
  type Easing,
  Position,
  resume,
  simulate,
  Sprite,
  tween,
  TweenEnd,
  tweens,
  World,
} from "../../mod.ts";

const Bar = defineComponent("Bar", { fill: "u8", label: "text", edgeColor: "u32" });
const Fade = defineSingleton("Fade", { dark: "f64" });

function start() {
  const world = new World({ field: { width: 8, height: 8 } });
  const entity = world.spawn(Position(), Bar(), Sprite("hero"));
  /** What `read` gives after each of some ticks, with "!" after one in which a tween ended. */
  const trace = (ticks: number, read: () => unknown = () => world.get(entity, Position).x) =>
    Array.from({ length: ticks }, () => {
      world.step([tweens]);
      return `${read()}${"!".repeat(world.events(TweenEnd).length)}`;
    }).join(" ");
  return { world, entity, trace };
}

Deno.test("easings follow their usual curves, from exactly 0 to exactly 1, with no jump", () => {
  const usual = {
    Quad: (t: number) => t ** 2,
    Cubic: (t: number) => t ** 3,
    Quart: (t: number) => t ** 4,
    Sine: (t: number) => 1 - Math.cos(t * Math.PI / 2),
    Expo: (t: number) => 2 ** (10 * t - 10),
    Circ: (t: number) => 1 - Math.sqrt(1 - t * t),
    Back: (t: number) => 2.70158 * t ** 3 - 1.70158 * t ** 2,
  };
  for (const [name, curve] of Object.entries(usual)) {
    for (let t = 0.05; t < 1; t += 0.05) {
      assert.ok(Math.abs(ease(`in${name}` as Easing, t) - curve(t)) < 0.001, name);
      assert.ok(Math.abs(ease(`out${name}` as Easing, t) - (1 - curve(1 - t))) < 0.001, name);
    }
  }
  for (const name of [...Object.keys(usual), "Elastic", "Bounce"]) {
    for (const easing of ["in", "out", "inOut"].map((way) => way + name as Easing)) {
      assert.deepEqual([-1, 0, 1, 2].map((t) => ease(easing, t)), [0, 0, 1, 1]);
      for (let i = 0; i < 1000; i++) {
        assert.ok(Math.abs(ease(easing, (i + 1) / 1000) - ease(easing, i / 1000)) < 0.05, easing);
      }
    }
  }
  assert.ok(Math.abs(ease("outBounce", 4 / 11) - 1) < 1e-9 && ease("outBounce", 6 / 11) < 0.76);
  assert.ok(ease("outElastic", 0.15) > 1.3);
  assert.throws(() => ease("easeOut" as Easing, 0), /Unknown easing "easeOut"/);
});

Deno.test("a tween waits, plays, repeats and returns, and reports its end once", () => {
  const cases = [
    [{ ticks: 4 }, "1 2 3 4! 4 4 4 4 4"],
    [{ ticks: 2, delay: 2, from: { x: 2 } }, "0 0 3 4! 4 4 4 4 4"],
    [{ ticks: 2, repeat: 2 }, "2 4 2 4 2 4! 4 4 4"],
    [{ ticks: 2, yoyo: true, repeat: 1, ease: "inQuad" }, "1 4 1 0 1 4 1 0! 0"],
    [{ ticks: 1, yoyo: true, repeat: Infinity }, "4 0 4 0 4 0 4 0 4"],
  ] as const;
  for (const [options, expected] of cases) {
    const { world, entity, trace } = start();
    tween(world, entity, Position, { x: 4 }, options);
    assert.equal(trace(9), expected);
  }
});

Deno.test("a tween that begins takes only its own fields from others, and delays make a sequence", () => {
  const { world, entity, trace } = start();
  tween(world, entity, Position, { x: 8, y: 4 }, { ticks: 4 });
  tween(world, entity, Position, { x: 0 }, { ticks: 4, delay: 2 });
  assert.equal(
    trace(6, () => Object.values(world.get(entity, Position))),
    "2,1 4,2 3,3 2,4! 1,4 0,4!",
  );
  // Whichever rows the two are given, the later one wins.
  for (const spare of [world.spawn(), world.spawn()]) world.despawn(spare);
  for (let round = 0; round < 2; round++) {
    tween(world, entity, Position, { x: 7 }, { ticks: 1 });
    tween(world, entity, Position, { x: round }, { ticks: 1 });
    assert.equal(trace(2), `${round}! ${round}`);
  }
});

Deno.test("whole fields round and stop at their limits, colours blend by channel, and singletons tween", () => {
  const { world, entity, trace } = start();
  tween(world, entity, Bar, { fill: 250 }, { ticks: 4, ease: "outBack" });
  assert.equal(trace(4, () => world.get(entity, Bar).fill), "204 255 255 250!");
  tween(world, entity, Bar, { edgeColor: 0x0000ff }, { ticks: 2, from: { edgeColor: 0xff0000 } });
  assert.equal(trace(2, () => world.get(entity, Bar).edgeColor.toString(16)), "800080 ff!");
  tween(world, Fade, { dark: 1 }, { ticks: 2 });
  assert.equal(trace(2, () => world.get(Fade).dark), "0.5 1!");
});

Deno.test("a tween stops silently with its handle, its entity or its component, and can despawn", () => {
  const { world, entity, trace } = start();
  world.despawn(tween(world, entity, Position, { x: 4 }, { ticks: 1 }));
  const ofBar = tween(world, entity, Bar, { fill: 4 }, { ticks: 1 });
  world.remove(entity, Bar);
  assert.equal(trace(1), "0");
  assert.ok(!world.alive(ofBar));
  const long = tween(world, entity, Position, { y: 4 }, { ticks: 9 });
  const last = tween(world, entity, Sprite, { alpha: 0 }, {
    ticks: 1,
    despawn: true,
    name: "gone",
  });
  world.step([tweens]);
  assert.deepEqual(world.events(TweenEnd), [{ entity, tween: last, name: "gone" }]);
  assert.equal(trace(1, () => [world.alive(entity), world.alive(long)]), "false,false");
});

Deno.test("a tween that cannot work is refused when it is made", () => {
  const { world, entity } = start(), before = world.hash();
  const refuse = (to: object, options: object, message: RegExp) =>
    assert.throws(() => tween(world, entity, Bar, to, { ticks: 1, ...options }), message);
  refuse({ label: 1 }, {}, /Bar\.label is no number/);
  refuse({ full: 1 }, {}, /Unknown Bar field "full"/);
  refuse({ fill: 256 }, {}, /Bar\.fill must be/);
  refuse({}, {}, /needs a field/);
  refuse({ fill: 1 }, { from: { edgeColor: 1 } }, /not where it ends/);
  refuse({ fill: 1 }, { ticks: 0 }, /ticks must be/);
  refuse({ fill: 1 }, { ease: "out" }, /Unknown easing/);
  assert.equal(world.hash(), before);
});

Deno.test("a tween goes on after a save, and one of looks leaves the hash alone", () => {
  const gameWith = (alpha: number) =>
    defineGame({
      name: "fading",
      field: { width: 8, height: 8 },
      setup(world) {
        const entity = world.spawn(Bar(), Sprite("hero", { alpha }));
        tween(world, entity, Sprite, { alpha: alpha / 2 }, { ticks: 9 });
        tween(world, entity, Bar, { fill: 90 }, { ticks: 9 });
        tween(world, Fade, { dark: 1 }, { ticks: 2, delay: 6 });
      },
      systems: [tweens],
    });
  const run = simulate(gameWith(1)).step(4), again = resume(gameWith(1), run.save()).step(5);
  assert.equal(simulate(gameWith(0.5)).step(4).world.hash(), run.world.hash());
  assert.equal(again.world.hash(), run.step(5).world.hash());
  assert.equal(again.world.get(again.world.only(Bar), Bar).fill, 90);
  assert.equal(again.world.get(Fade).dark, 1);
  assert.equal(again.world.get(again.world.only(Bar), Sprite).alpha, 0.5);
});
