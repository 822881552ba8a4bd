import { createRandom, type Snapshot } from "@quadrille/core";
import * as bitecs from "bitecs";
import { createSnapshotDeserializer, createSnapshotSerializer } from "bitecs/serialization";
import { crowd } from "./crowd.ts";
import { type Figures, race, type Work } from "./measure.ts";

const COUNT = 100_000;
const CHURN = 100;
/** An entity is 4 bytes of id and two components, with room to spare. */
const BYTES_AN_ENTITY = 48;

function ours(): Work {
  const { run, replace } = crowd(COUNT), { world } = run, hash = world.hash();
  return (untimed) => {
    const snapshot: Snapshot = world.snapshot();
    untimed(() => {
      replace(CHURN);
      run.step();
    });
    world.restore(snapshot);
    untimed(() => {
      if (world.hash() !== hash) throw new Error("Our restore gave another world");
    });
  };
}

function inBitecs(): Work {
  const store = (): { x: Int32Array; y: Int32Array } => ({
    x: new Int32Array(COUNT + 1),
    y: new Int32Array(COUNT + 1),
  });
  const Place = store(), Speed = store(), world = bitecs.createWorld(), random = createRandom(1);
  function spawn(): void {
    const id = bitecs.addEntity(world);
    bitecs.addComponents(world, id, Place, Speed);
    for (const column of [Place.x, Place.y, Speed.x, Speed.y]) column[id] = random.range(0, 1000);
  }
  const all = (): number[] => Array.from(bitecs.query(world, [Place, Speed]));
  const total = (): number => all().reduce((sum, id) => sum + Place.x[id] + Speed.y[id], 0);
  for (let i = 0; i < COUNT; i++) spawn();
  const expected = total(), buffer = new ArrayBuffer(COUNT * BYTES_AN_ENTITY);
  const serialize = createSnapshotSerializer(world, [Place, Speed], buffer);
  return (untimed) => {
    const packet = serialize();
    untimed(() => {
      for (const id of random.shuffle(all()).slice(0, CHURN)) bitecs.removeEntity(world, id);
      for (let i = 0; i < CHURN; i++) spawn();
      for (const id of all()) Place.x[id] += Speed.x[id];
    });
    // Its deserializer only adds entities, so the world is emptied first.
    bitecs.resetWorld(world);
    createSnapshotDeserializer(world, [Place, Speed])(packet);
    untimed(() => {
      if (total() !== expected) throw new Error("bitecs's restore gave another world");
    });
  };
}

export async function restore(): Promise<Figures> {
  return { unit: "ms for both", ...await race({ ours: ours(), bitecs: inBitecs() }, 24) };
}
