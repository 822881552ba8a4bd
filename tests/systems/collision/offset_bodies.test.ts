// A body's offset must count in the features that were not written with it.
import assert from "node:assert/strict";
import * as q from "../../../mod.ts";
import { arrive } from "../../../systems/rooms/travellers.ts";

const OFFSET = { offsetX: 1.25, offsetY: 2 };

Deno.test("a traveller arrives with its offset body in the middle of the door", () => {
  const world = new q.World({ field: { width: 20, height: 20 } });
  const hero = world.spawn(q.Position.at(0.5, 0), q.Body({ width: 0.5 }), q.BodyShape(OFFSET));
  arrive(world, new Map([[hero, hero]]), { x: 10, y: 10, width: 2, height: 2 });
  assert.deepEqual(q.bodyBox(world, hero), { x: 10.75, y: 10.5, width: 0.5, height: 1 });
});

Deno.test("offset bodies ride, drop through and enter doors just as plain ones do", () => {
  const [plain, shifted] = [{ offsetX: 0, offsetY: 0 }, OFFSET].map((offset) => {
    const world = new q.World({ field: { width: 30, height: 20 } });
    const spawn = (x: number, y: number, ...parts: q.Part[]) =>
      world.spawn(
        q.Position.at(x - offset.offsetX, y - offset.offsetY),
        q.BodyShape(offset),
        q.Velocity(),
        ...parts,
      );
    const lift = spawn(
      5,
      8,
      q.Body({ width: 3, oneWay: true, response: "pass", mask: 0 }),
      q.Carrier(),
    );
    const rider = spawn(6, 7, q.Body({ response: "slide" }));
    const walker = spawn(18, 5, q.Body({ response: "slide" }), q.CornerSlide());
    spawn(15, 6, q.Body({ width: 5 })), spawn(21, 6, q.Body({ width: 5 }));
    const seen = [];
    for (let tick = 0; tick < 24; tick++) {
      world.set(lift, q.Velocity, { x: tick < 8 ? 0.25 : -0.25, y: 0.125 });
      world.set(rider, q.Velocity, { x: 0, y: 0.25 });
      world.set(walker, q.Velocity, { x: 0.3, y: 0.3 });
      if (tick === 12) assert.ok(q.dropThrough(world, rider));
      world.step([q.movement, q.sweep]);
      seen.push([q.bodyBox(world, rider), q.bodyBox(world, walker)]);
    }
    return seen;
  });
  assert.equal(plain[7][0].x, 8);
  assert.ok(plain[23][0].y > 11 && plain[23][1].y > 7);
  assert.deepEqual(shifted, plain);
});
