import assert from "node:assert/strict";
import { defineGame, type RunObserver, simulate, type World } from "../../mod.ts";

const base = { name: "t", field: { width: 1, height: 1 }, actions: { fail: {} } };
const failOnPress = (world: World) => assert.ok(!world.input.pressed("fail"));

Deno.test("observers hear ticks and jumps in order, until each is stopped", () => {
  const run = simulate(defineGame({ ...base, systems: [failOnPress] })), heard: string[] = [];
  const observer = (name: string): RunObserver => ({
    beforeTick: () => heard.push(`${name}<${run.tick}`),
    afterTick: () => heard.push(`${name}>${run.tick}`),
    afterSeek: () => heard.push(`${name}@${run.tick}`),
  });
  const stop = run.observe(observer("a"));
  run.observe(observer("b"));
  run.step();
  stop();
  stop();
  run.seek(0).seek(1);
  assert.throws(() => run.turns("fail"));
  run.reset();
  assert.equal(heard.join(" "), "a<0 b<0 a>1 b>1 b@0 b@1 b<1 b@1 b@2");
});

Deno.test("an observer that is added or stopped during a call does not hear that call", () => {
  const run = simulate(defineGame({ ...base, systems: [] })), heard: string[] = [];
  const stopFirst = run.observe({
    afterTick() {
      stopFirst();
      stopSecond();
      run.observe({ afterTick: () => heard.push(`new ${run.tick}`) });
    },
  });
  const stopSecond = run.observe({ afterTick: () => heard.push("stopped") });
  run.step(2);
  assert.deepEqual(heard, ["new 2"]);
});

Deno.test("timings are by system, for played ticks only", () => {
  const slow = () => {
    for (const start = performance.now(); performance.now() - start < 2;);
  };
  const run = simulate(defineGame({ ...base, systems: [failOnPress, slow] }));
  const timings: (readonly number[])[] = [];
  run.observe({ timings: (each) => timings.push(each) });
  run.step(2).seek(0).seek(2);
  assert.throws(() => run.turns("fail"), /System failOnPress failed/);
  assert.deepEqual(timings.map((each) => [each.length, each[1] >= 2]), [[2, true], [2, true]]);
});
