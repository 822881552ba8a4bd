import assert from "node:assert/strict";
import { defineEvent, defineGame, defineSingleton, simulate, type World } from "@quadrille/core";

const MB = 2 ** 20;
const Big = defineSingleton("Big", {
  cells: { list: "u16" },
  note: "text",
  rows: { list: "text" },
});
const Said = defineEvent("Said", { note: "text" });
const text = (world: World) => `${world.tick}`.padEnd(2 * MB, ".");

/** Each makes a value of 4 MB, as a snapshot would hold it. */
const WRITES: Record<string, (world: World) => void> = {
  "a list": (world) => world.set(Big, { cells: new Array(MB / 2).fill(world.tick) }),
  "a text": (world) => world.set(Big, { note: text(world) }),
  "a list of texts": (world) => world.set(Big, { rows: [text(world)] }),
  "an event": (world) => world.emit(Said, { note: text(world) }),
};

const play = (system: (world: World) => void) =>
  simulate(defineGame({ name: "big", field: { width: 1, height: 1 }, systems: [system] }));

/** The ticks, up to `last`, that have a snapshot. */
const kept = ({ timeline }: ReturnType<typeof play>, last: number) =>
  new Set(Array.from({ length: last }, (_, i) => timeline.checkpoints.before(i + 1).tick));

for (const [name, write] of Object.entries(WRITES)) {
  Deno.test(`${name} counts toward the snapshots' budget`, () => {
    // The value is there only on the ticks that are kept, so that few hashes have to read it.
    const run = play((world) => {
      if (world.tick % 256 === 0) write(world);
      else if (world.tick % 256 === 1) world.set(Big, { cells: [], note: "", rows: [] });
    }).step(17 * 256);
    const { checkpoints } = run.timeline, count = kept(run, run.tick).size - 1;
    assert.equal(count, 8, "16 would pass 64 MB, so every other one went");
    assert.equal(Math.floor(checkpoints.bytes / MB), count * 4);
    checkpoints.dropAfter(0);
    assert.equal(checkpoints.bytes, 0);
  });
}

Deno.test("what snapshots share counts once", () => {
  const run = play((world) => {
    if (world.tick === 1) world.set(Big, { cells: new Array(MB / 32).fill(1) });
    if (world.tick % 256 === 1) world.set(Big, { note: ".".repeat(MB / 8) });
  }).step(8 * 256);
  assert.equal(kept(run, run.tick).size - 1, 8);
  const megabytes = run.timeline.checkpoints.bytes / MB;
  assert.ok(megabytes > 0.5 && megabytes < 0.6, `${megabytes} MB`);
});

Deno.test("the snapshots behind a seek keep to their own budget", () => {
  const run = play((world) => {
    const ahead = 255 - world.tick;
    world.set(Big, { note: ahead >= 4 && !(ahead & ahead - 1) ? text(world).repeat(3) : "" });
  }).step(255).seek(0).seek(255);
  assert.deepEqual([...kept(run, 255)], [0, 247, 251]);
  assert.equal(Math.floor(run.timeline.checkpoints.bytes / MB), 24);
});
