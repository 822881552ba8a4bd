import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import { checkPurity } from "@quadrille/core/testing";
import blocks from "../../examples/blocks/mod.ts";
import { cellsOf, KINDS } from "../../examples/blocks/pieces.ts";
import { LOCK_DELAY, Piece, Tally, Well } from "../../examples/blocks/rules.ts";
import breakout, { Brick, Tally as BreakoutTally } from "../../examples/breakout.ts";
import lantern, { Hero as Bearer } from "../../examples/pass.ts";
import { handler, MAX_BYTES, MAX_TICKS } from "../../examples/score_server.ts";
import snake, { Head } from "../../examples/snake.ts";
import sokoban from "../../examples/sokoban.ts";

Deno.test("examples: every game is pure", () => {
  const games: q.Game[] = [blocks, snake, breakout, sokoban, lantern];
  for (const game of games) checkPurity(game, { seed: 1, ticks: 120 });
});

Deno.test("blocks: each seven pieces are all different", () => {
  const run = q.simulate(blocks, { seed: 3 });
  for (let bag = 0; bag < 3; bag++) {
    const dealt = KINDS.map(() => {
      const { kind } = run.world.get(Piece);
      Well(run.world).clear();
      run.turns("drop");
      return kind;
    });
    assert.deepEqual(dealt.sort(), [...KINDS]);
  }
});

Deno.test("blocks: a held key moves once, waits, then repeats as far as the wall", () => {
  const run = q.simulate(blocks, { seed: 1 });
  const left = () => Math.min(...cellsOf(run.world.get(Piece)).map(({ x }) => x));
  const start = left();
  run.press("left").step(9);
  assert.equal(left(), start - 1);
  run.step(20);
  assert.equal(left(), 0);
});

Deno.test("blocks: a landed piece locks only after the delay", () => {
  const run = q.simulate(blocks, { seed: 1 });
  run.world.set(Piece, { kind: "O", y: 18 });
  assert.equal(Well(run.step(LOCK_DELAY).world).cells("O").length, 0);
  assert.equal(Well(run.step(1).world).cells("O").length, 4);
});

Deno.test("blocks: full rows go and score, and the tenth speeds gravity up", () => {
  const run = q.simulate(blocks, { seed: 1 }), { world } = run;
  Well(world).load("..........\n".repeat(17) + "T.........\n" + "IIII..IIII\n".repeat(2));
  world.set(Tally, { rows: 8 });
  world.set(Piece, { kind: "O", x: 4, y: 18 });
  run.turns("drop");
  assert.deepEqual(world.get(Tally), { points: 300, rows: 10 });
  assert.equal(run.text(), "..........\n".repeat(19) + "T.........");
  assert.equal(world.get(world.only(q.Timer), q.Timer).period, 33);
});

Deno.test("blocks: the demo clears rows, and dropping blindly loses", () => {
  assert.ok(q.simulate(blocks, { seed: 1 }).autoplay(900).world.get(Tally).rows >= 8);
  assert.equal(q.simulate(blocks, { seed: 1 }).turns(...Array(30).fill("drop")).status, "lost");
});

Deno.test("snake: it grows on food, cannot reverse, and dies on its tail", () => {
  const run = q.simulate(snake, { seed: 1 }).send("left").step(6);
  assert.equal(run.score, 1);
  assert.ok(run.autoplay(80).score! >= 6);
  const circle: q.Direction[] = ["right", "down", "left", "up"];
  const way = circle.indexOf(run.world.get(run.world.only(Head), Head).way);
  assert.equal(run.status, "playing");
  assert.equal(run.turns(...[1, 2, 3].map((i) => circle[(way + i) % 4])).status, "lost");
});

Deno.test("breakout: the demo clears the wall, and three misses lose", () => {
  const won = q.simulate(breakout, { seed: 1 }).autoplay(10_000);
  assert.deepEqual([won.status, won.score, won.world.count(Brick)], ["won", 550, 0]);
  const lost = q.simulate(breakout, { seed: 1 }).press("left").step(10_000);
  assert.deepEqual([lost.status, lost.world.get(BreakoutTally).misses], ["lost", 3]);
});

Deno.test("sokoban: a crate moves, a wall stops it, undo works, and the demo wins", () => {
  const run = q.simulate(sokoban), row = (y: number) => run.text().split("\n")[y];
  run.turns("right", "right");
  assert.equal(row(3), "#.@$#.x.#");
  run.turns("left", "up", "right");
  assert.equal(row(2), "#.@$..x.#");
  run.undo();
  assert.equal(row(2), "#@$...x.#");
  assert.equal(q.simulate(sokoban).autoplay(50).status, "won");
});

Deno.test("pass: the last coin wins", () => {
  const run = q.simulate(lantern, { seed: 1 }), { world } = run;
  for (const coin of [...world.each(q.Trigger)]) {
    assert.equal(run.status, "playing");
    world.set(world.only(Bearer), q.Position, world.get(coin, q.Position));
    run.step(1);
  }
  assert.equal(run.status, "won");
});

async function submit(body: string): Promise<{ status: number; score?: number; error?: string }> {
  const response = await handler(new Request("http://127.0.0.1/scores", { method: "POST", body }));
  return { status: response.status, ...await response.json() };
}

Deno.test("score server: a good replay gets its score, and an edited one is refused", async () => {
  const run = q.simulate(blocks, { seed: 5 }).autoplay(400), text = run.record();
  assert.ok(run.score! > 0);
  assert.deepEqual(await submit(text), { status: 200, score: run.score });
  const edited = text.replace("seed 5", "seed 6");
  assert.notEqual(edited, text);
  assert.equal((await submit(edited)).status, 400);
});

Deno.test("score server: too many ticks or bytes are refused before any is played", async () => {
  // With no systems the game never ends. Once played, such a replay diverges, which is a 400.
  const idle = q.defineGame({ ...blocks, systems: [] });
  assert.equal((await submit(q.simulate(idle).step(MAX_TICKS).record())).status, 400);
  assert.equal((await submit(q.simulate(idle).step(MAX_TICKS + 1).record())).status, 413);
  assert.equal((await submit(" ".repeat(MAX_BYTES + 1))).status, 413);
});
