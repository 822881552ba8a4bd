import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { type Game, simulate } from "@quadrille/core";
import { assertFrame } from "@quadrille/core/testing";
import { decode } from "fast-png";
import blocks from "../../examples/blocks/mod.ts";
import { Well } from "../../examples/blocks/rules.ts";
import breakout from "../../examples/breakout.ts";
import lantern from "../../examples/pass.ts";
import platformer from "../../examples/platformer/mod.ts";
import snake from "../../examples/snake.ts";
import sokoban from "../../examples/sokoban.ts";
import { deno, project } from "../support/tools/project.ts";

const SCALE = 8; // One pixel for each pixel of the art.
const ignore = !await navigator.gpu?.requestAdapter();

/** Draws a run, and gives the colour at a point, in cells of the screen. */
async function picture(
  run: ReturnType<typeof simulate>,
): Promise<(x: number, y: number) => number> {
  const { data, width } = await run.pixels({ scale: SCALE });
  return (x, y) => {
    const at = 4 * (Math.floor(y * SCALE) * width + Math.floor(x * SCALE));
    return data[at] << 16 | data[at + 1] << 8 | data[at + 2];
  };
}
const start = (game: Game) => simulate(game, { seed: 1 });

Deno.test("blocks draws the well's letters in their colours", { ignore }, async () => {
  const run = start(blocks);
  Well(run.world).put({ x: 0, y: 19 }, "Z");
  const at = await picture(run);
  assert.deepEqual([at(1, 20), at(2, 20)], [0xff5a6e, 0x0d0f1f]);
});

Deno.test("the platformer draws from its PNG, and its camera follows", { ignore }, async () => {
  const HAT = 0xffb627, GRASS = 0x6fd455, run = start(platformer);
  const before = await picture(run);
  assert.deepEqual([before(2.4, 10), before(2, 11)], [HAT, GRASS]);
  const after = await picture(run.autoplay(2000)); // The far end is higher ground.
  assert.notEqual(before(23, 9), GRASS);
  assert.equal(after(23, 9), GRASS);
});

Deno.test("the snake's tail is drawn behind its head", { ignore }, async () => {
  const at = await picture(start(snake).step(7));
  assert.deepEqual([at(10.5, 7.5), at(9.5, 7.5)], [0x55c96f, 0x1c3a2a]);
});

Deno.test("breakout draws its bricks, its paddle and its three walls", { ignore }, async () => {
  const at = await picture(start(breakout));
  assert.deepEqual([at(3, 4.4), at(3, 8.4), at(13, 17.7)], [0xff5a6e, 0x4db5ff, 0xffffff]);
  assert.deepEqual([at(0.5, 12), at(13, 0.5), at(25.5, 12)], Array(3).fill(0x59618a));
  assert.notEqual(at(13, 18.9), 0x59618a);
});

Deno.test("sokoban draws its own crates and goals", { ignore }, async () => {
  const at = await picture(start(sokoban));
  assert.deepEqual([at(2.2, 2.2), at(6.5, 2.5)], [0xe0a04a, 0x55c96f]);
});

Deno.test("the lantern's light moves with the hero", { ignore }, async () => {
  const run = start(lantern), red = (color: number) => color >> 16;
  const before = await picture(run), after = await picture(run.send("right").step(100));
  assert.ok(red(before(6, 6)) > 90 && red(after(6, 6)) < 20);
  assert.ok(red(before(16, 6)) < 20 && red(after(16, 6)) > 90);
});

Deno.test("the small examples are at most 80 lines of code", async () => {
  for (const name of ["snake", "breakout", "sokoban"]) {
    const text = await Deno.readTextFile(new URL(`../../examples/${name}.ts`, import.meta.url));
    const code = text.split("\n").filter((line) => !/^\s*(\/\/|\/?\*|$)/.test(line));
    assert.ok(code.length <= 80, `${name}.ts has ${code.length}`);
  }
});

Deno.test("assertFrame: a missing file, a match and a mismatch", { ignore }, async () => {
  const folder = await Deno.makeTempDir(), file = `${folder}/frame.png`, options = { scale: SCALE };
  try {
    const run = start(sokoban);
    await assert.rejects(assertFrame(run, file, options), /frame\.png/);
    assert.ok(!existsSync(file));

    await assertFrame(run, file, { ...options, update: true });
    await assertFrame(run, file, options);
    assert.ok(!existsSync(`${folder}/frame.diff.png`));

    const expected = await Deno.readFile(file);
    await assert.rejects(assertFrame(run.turns("down"), file, options), /pixels/);
    assert.deepEqual(await Deno.readFile(file), expected);
    assert.deepEqual(await Deno.readFile(`${folder}/frame.actual.png`), await run.png(options));

    // The cells that the player left and entered are marked alike, and an untouched one is not.
    const { data, width, channels } = decode(await Deno.readFile(`${folder}/frame.diff.png`));
    const middle = (x: number, y: number) => {
      const at = channels * SCALE * ((y + 0.5) * width + x + 0.5);
      return [...data.slice(at, at + channels)];
    };
    assert.deepEqual(middle(1, 3), middle(1, 4));
    assert.notDeepEqual(middle(1, 3), middle(1, 5));
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});

// docs.spec.ts runs each `ts` listing alone. The tutorial's test imports its game, so it is `js`.
Deno.test("the tutorial's test passes on the tutorial's game", async () => {
  const page = await Deno.readTextFile(new URL("../../docs/tutorial.md", import.meta.url));
  const listings = [...page.matchAll(/```[tj]s\n([^]*?)```/g)].map(([, code]) => code);
  const [game, test] = listings.slice(-2);
  await using dir = await project({ "game.ts": game, "game.test.ts": test });
  const { code, out, err } = await deno(["test"], dir.path);
  assert.equal(code, 0, out + err);
  assert.match(out, /4 passed/);
});
