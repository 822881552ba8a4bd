// `deno task test:soak [TICKS]` plays each game with random inputs, saves, restores and seeks.
import assert from "node:assert/strict";
import {
  Body,
  createRandom,
  type Game,
  Position,
  replay,
  resume,
  segmentsOf,
  simulate,
  Tile,
  Trail,
  type World,
} from "@quadrille/core";
import { Ball, Brick, LIVES, Match, Paddle } from "../../../games/hitbricks/state.ts";
import { isInField, isRunning } from "../../../games/skline/line.ts";
import * as skline from "../../../games/skline/state.ts";
import { bodyOf } from "../../../games/snake/rules.ts";
import { Box, boxesHome, Counts, holds, Player } from "../../../games/sokoban/rules.ts";
import { GAMES, randomMove } from "./games.ts";

const cellsOf = (points: { x: number; y: number }[]) =>
  new Set(points.map(({ x, y }) => `${x} ${y}`));

function checkSnake(world: World) {
  const { width, height } = world.field, body = bodyOf(world);
  const tiles = [...world.each(Tile)].map((tile) => world.get(tile, Position));
  assert.equal(cellsOf(tiles).size, tiles.length, "no two things share a cell");
  assert.ok(tiles.every((cell) => isInField(world, cell)));
  body.slice(1).forEach(({ x, y }, i) => {
    const across = Math.abs(x - body[i].x), down = Math.abs(y - body[i].y);
    assert.equal(
      Math.min(across, width - across) + Math.min(down, height - down),
      1,
      "the snake is in one piece",
    );
  });
}

/** What must hold after every tick. */
const INVARIANTS: Record<string, (world: World) => void> = {
  skline(world) {
    const head = world.only(skline.Head), { speed } = world.get(head, skline.Head);
    assert.equal(segmentsOf(world, head).length, world.get(head, Trail).length);
    assert.ok(speed > 0 && speed <= 1000);
    // Invincibility may run out in the very tick that the head is on the border.
    const { x, y } = world.get(head, Position), { width, height } = world.field;
    assert.ok(x >= -1 && x < width + 1 && y >= -1 && y < height + 1);
    assert.ok(
      world.count(skline.Shower) <= 1 &&
        (world.count(skline.Stone) === 0 || isRunning(world, "stones")),
    );
  },
  sokoban(world) {
    const pieces = [world.only(Player), ...world.each(Box)].map((piece) =>
      world.get(piece, Position)
    );
    const goals = [...world.each(Tile)].filter((tile) => world.get(tile, Tile).kind === "goal");
    assert.equal(
      cellsOf(pieces).size,
      goals.length + 1,
      "each box, and the player, has a cell to itself",
    );
    assert.ok(pieces.every((cell) => !holds(world, cell, "wall")));
    const { moves, pushes } = world.get(Counts);
    assert.ok(pushes <= moves && moves <= world.tick);
    assert.equal(world.status === "won", pushes > 0 && boxesHome(world) === goals.length);
  },
  hitbricks(world) {
    const { lives, bricks } = world.get(Match), { width, height } = world.field;
    assert.equal(bricks, world.count(Brick));
    assert.ok(lives <= LIVES && (lives === 0) === (world.status === "lost"));
    assert.ok(world.status !== "playing" || bricks === 0 || world.count(Ball) > 0);
    for (const thing of [world.only(Paddle), ...world.each(Ball)]) {
      const { x, y } = world.get(thing, Position), body = world.get(thing, Body), slack = 1e-9;
      assert.ok(
        x >= 0 && y >= 0 && x + body.width <= width + slack && y + body.height <= height + slack,
        "all is in the field",
      );
    }
  },
  snakefop: checkSnake,
  qtsnake: checkSnake,
};

const SETTINGS: Record<string, (round: number) => object> = {
  skline: (round) => ({ difficulty: round % 5 + 1 }),
  sokoban: (round) => ({ level: round % 20 + 1 }),
  hitbricks: (round) => ({ level: round % 4 + 1, shape: round % 3 ? "tall" : "wide" }),
  snakefop: (round) => ({
    map: {
      rows: Array(8 + round % 5).fill(".".repeat(9)),
      open: ["left", "top", "right"].slice(round % 4),
    },
  }),
  qtsnake: (round) => ({ interval: round % 2 ? 10 : 150 }),
};

const TICKS_A_ROUND = 2500;

/** Plays `ticks` new ticks, and returns how often it did each other thing. */
export function soak(game: Game, ticks: number, seed: number) {
  const random = createRandom(seed), check = INVARIANTS[game.name];
  const done = { seeks: 0, saves: 0, restores: 0, ends: 0 };
  for (let round = seed, played = 0; played < ticks; round++) {
    let run = simulate(game, { seed: round, settings: SETTINGS[game.name](round) });
    // Some rounds are all thumbs, and some are played well enough to get deep into the game.
    const hashes = [run.hash()], clumsiness = random.pick([0.02, 0.1, 0.9]);
    for (const end = Math.min(ticks, played + TICKS_A_ROUND); played < end; played++) {
      const chance = random.float();
      if (chance < 0.01) {
        done.seeks++;
        const back = random.range(Math.max(0, run.tick - 60), run.tick);
        for (const tick of [random.range(0, run.tick), back]) {
          assert.equal(run.seek(tick).hash(), hashes[tick]);
        }
      } else if (chance < 0.02) {
        done.saves++;
        run = resume(game, run.save());
      } else if (chance < 0.03) {
        done.restores++;
        const other = simulate(game, { seed: 0, settings: run.settings }).world;
        other.restore(run.world.snapshot());
        run.world.restore(other.snapshot());
      }
      if (chance < 0.03) assert.equal(run.hash(), hashes[run.tick]);

      if (run.status !== "playing") run.reset(), done.ends++;
      else if (random.float() < clumsiness) {
        run.send(randomMove(run, game, random), randomMove(run, game, random)).step();
      } else run.autoplay();
      hashes[run.tick] = run.hash();
      check(run.world);
    }
    assert.equal(replay(game, run.record()).hash(), run.hash());
  }
  return done;
}

if (import.meta.main) {
  const ticks = Number(Deno.args[0] ?? 100_000);
  for (const game of GAMES) console.log(game.name, ticks, "ticks:", soak(game, ticks, 1));
}
