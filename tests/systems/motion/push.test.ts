import assert from "node:assert/strict";
import {
  Blocked,
  type Direction,
  DIRECTIONS,
  Position,
  push,
  Step,
  Stepped,
  Tile,
  tilesAt,
  World,
} from "../../../mod.ts";

// A wall, B floor, C box, D goal, E box on a goal, F player, G player on a goal.
const KINDS: Record<string, string[]> = {
  A: ["wall"],
  B: [],
  C: ["box"],
  D: ["goal"],
  E: ["box", "goal"],
  F: ["player"],
  G: ["goal", "player"],
};

/** Lays a line of tiles along a direction, takes one step, and reads the line back. */
function step(line: string, direction: Direction, wrap = false) {
  const across = direction === "left" || direction === "right";
  const backward = direction === "left" || direction === "up";
  const world = new World({
    field: { width: across ? line.length : 1, height: across ? 1 : line.length, wrap },
  });
  const cells = [...line].map((_, i) => backward ? line.length - 1 - i : i).map((n) =>
    across ? { x: n, y: 0 } : { x: 0, y: n }
  );
  const movers = cells.flatMap((cell, i) =>
    KINDS[line[i]].map((kind) =>
      world.spawn(Position(cell), Tile({ kind, solid: kind !== "goal", pushable: kind === "box" }))
    )
  ).filter((tile) => world.get(tile, Tile).kind === "player");
  world.step([(w) => w.emit(Step, { entity: movers[0], direction }), push]);
  const after = cells.map((cell) => {
    const kinds = tilesAt(world, cell).map((tile) => world.get(tile, Tile).kind).sort().join();
    return Object.keys(KINDS).find((letter) => KINDS[letter].join() === kinds);
  });
  const outcome = [
    ...world.events(Stepped).map((e) => e.pushed ? "pushed" : "walked"),
    ...world.events(Blocked).map(() => "blocked"),
  ];
  return [after.join(""), ...outcome];
}

const TRANSITIONS: Record<string, string> = {
  FB: "BF",
  FD: "BG",
  FCB: "BFC",
  FCD: "BFE",
  FEB: "BGC",
  FED: "BGE",
  GB: "DF",
  GD: "DG",
  GCB: "DFC",
  GCD: "DFE",
  GEB: "DGC",
  GED: "DGE",
};

Deno.test("the 12 transitions hold, and every other line is blocked, in all four directions", () => {
  const used = new Set();
  for (const direction of DIRECTIONS) {
    for (const player of "FG") {
      // A line that ends early is at the edge of the field, which counts as wall.
      const lines = [
        player,
        ...[..."ABCDE"].flatMap((next) => ["", ..."ABCDE"].map((beyond) => player + next + beyond)),
      ];
      for (const line of lines) {
        const rule = Object.keys(TRANSITIONS).find((from) => line.startsWith(from));
        const expected = rule
          ? [TRANSITIONS[rule] + line.slice(rule.length), rule.length === 3 ? "pushed" : "walked"]
          : [line, "blocked"];
        assert.deepEqual(step(line, direction), expected, `${line} ${direction}`);
        if (rule) used.add(rule);
      }
    }
  }
  assert.equal(used.size, 12);
});

Deno.test("a box is pushed through an open edge", () => {
  assert.deepEqual(step("DBFC", "right", true), ["EBBF", "pushed"]);
});
