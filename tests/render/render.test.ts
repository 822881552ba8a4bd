import assert from "node:assert/strict";
import { decode } from "fast-png";
import {
  defineGame,
  type GameOptions,
  movement,
  myopia,
  type Part,
  Position,
  simulate,
  Sprite,
  textSheet,
  Velocity,
  type World,
  wraparound,
} from "../../mod.ts";
import { Atlas } from "../../src/render/art/atlas.ts";
import { CopyList } from "../../src/render/gpu/copy_list.ts";
import { GpuRenderer } from "../../src/render/gpu/gpu_renderer.ts";
import { GpuPasses } from "../../src/render/gpu/passes.ts";
import { readTexture } from "../../src/render/gpu/readback.ts";
import { Stage } from "../../src/render/stage.ts";
import "./authoring.ts";
import { busy, SIZE } from "./busy.ts";
import "./limits_on_gpu.ts";
import "./looks_on_gpu.ts";
import "./skline.ts";
import "./tiles.ts";
import { gpuTest } from "../support/render/gpu.ts";
import { colorAt, find, sketch } from "../support/render/pixels.ts";

const [RED, GREEN, BLUE, WHITE] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff];
const LETTERS = { 0: ".", [RED]: "r", [GREEN]: "g", [BLUE]: "b", [WHITE]: "#" };
const sheet = textSheet(`r = ff0000\ng = 00ff00\nb = 0000ff
[before tile after quad]
rr gg rr rg
rr gg rr b#`);

type Options = Partial<GameOptions<object>>;
const gameOf = (entities: Part[][], options: Options = {}) =>
  defineGame({
    name: "test",
    field: { width: 4, height: 4 },
    background: 0,
    sprites: [sheet],
    systems: [movement, wraparound],
    setup: (world) => entities.forEach((parts) => world.spawn(...parts)),
    ...options,
  });
const draw = async (entities: Part[][], options?: Options) =>
  sketch(await simulate(gameOf(entities, options)).pixels({ scale: 1 }), LETTERS).join(" ");
const quad = (
  x: number,
  y: number,
  style = {},
) => [Position.at(x, y), Sprite("quad", { width: 2, height: 2, ...style })];
const dot = (
  x: number,
  y: number,
  tint: number,
  style = {},
) => [Position.at(x, y), Sprite("square", { tint, ...style })];

/** A renderer that lasts from frame to frame, as in a page, with a log of its GPU calls. */
async function live(
  entities: Part[][],
  options?: Options,
  format: GPUTextureFormat = "rgba8unorm",
) {
  const game = gameOf(entities, options),
    run = simulate(game),
    atlas = await Atlas.load(game.sprites);
  const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
  const stage = new Stage(game, run.world, {}, atlas),
    renderer = new GpuRenderer(device, format, atlas, GpuPasses, () => CopyList);
  run.observe({ beforeTick: () => stage.keepAsPrevious() });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({
    format,
    usage,
    size: [run.world.field.width, run.world.field.height],
  });
  const frame = (progress = 1) => {
    renderer.render(stage.compose(texture, progress), texture.createView());
    return readTexture(device, texture);
  };
  const text = async (progress = 1) => sketch(await frame(progress), LETTERS).join(" ");
  return { run, device, frame, text, [Symbol.dispose]: () => device.destroy() };
}

gpuTest("size, offset, flips and quarter turns are exact", async () => {
  assert.equal(await draw([quad(1, 1)]), ".... .rg. .b#. ....");
  assert.equal(await draw([quad(0, 0, { width: 4, offsetY: 2 })]), ".... .... rrgg bb##");
  assert.equal(
    await draw([quad(0, 0, { flipX: true }), quad(2, 2, { flipY: true })]),
    "gr.. #b.. ..b# ..rg",
  );
  const turned = [0, 1, 2, -1].map((n, i) => quad(i % 2 * 2, i & 2, { rotation: n * Math.PI / 2 }));
  assert.equal(await draw(turned), "rgbr b##g #bg# grrb");
});

gpuTest("a sprite turns about its origin, by any angle", async () => {
  assert.equal(
    await draw([quad(2, 2, { rotation: Math.PI, originX: 0, originY: 0 })]),
    "#b.. gr.. .... ....",
  );
  const diamond = await simulate(
    gameOf([dot(1, 1, RED, { width: 2, height: 2, rotation: Math.PI / 4 })]),
  ).pixels({ scale: 20 });
  const { box, count } = find(diamond, RED);
  assert.deepEqual(box, [12, 12, 67, 67]);
  assert.ok(Math.abs(count - 1600) < 40);
});

gpuTest("tint multiplies and alpha blends", async () => {
  const picture = await simulate(
    gameOf([quad(0, 0, { tint: 0x804020 }), dot(2, 0, BLUE), dot(2, 0, RED, { alpha: 0.2 })]),
  ).pixels({ scale: 1 });
  assert.deepEqual([colorAt(picture, 0, 0), colorAt(picture, 1, 1), colorAt(picture, 2, 0)], [
    0x800000,
    0x804020,
    0x3300cc,
  ]);
});

gpuTest("layers order entities and pen drawing together, and the HUD is on top", async () => {
  const picture = await draw([
    dot(0, 0, RED, { layer: 2, width: 2 }),
    dot(0, 0, BLUE, { layer: -1, width: 4 }),
  ], {
    draw: (_, pen) => pen.rect({ x: 0, y: 0, width: 3, height: 1 }, GREEN),
    hud: (_, pen) => pen.sprite("square", 0, 0, { layer: -100 }),
  });
  assert.equal(picture, "#rgb .... .... ....");
});

gpuTest("a sprite on a wrapping edge shows on both sides, and only inside the field", async () => {
  const camera = () => ({ x: -1, width: 6 });
  assert.equal(
    await draw([quad(3, 3)], { field: { width: 4, height: 4, wrap: true }, camera }),
    ".#..b. ...... ...... .g..r.",
  );
  assert.equal(
    await draw([quad(-1, 3)], { field: { width: 4, height: 4, wrap: ["left"] } }),
    ".... .... .... g..r",
  );
  assert.equal(
    await draw([quad(1, -1)], { field: { width: 4, height: 4, wrap: ["top"] } }),
    ".b#. .... .... .rg.",
  );
});

gpuTest("a cell sprite fills the cell that it rounds down to", async () => {
  assert.equal(
    await draw([dot(1.9, -0.1, RED, { cell: true })], { camera: () => ({ y: -2 }) }),
    ".... .r.. .... ....",
  );
});

gpuTest(
  "the camera pans and zooms, far from the origin too, and leaves the HUD alone",
  async () => {
    const picture = await draw([quad(80_000, -70_000)], {
      camera: () => ({ x: 80_000, y: -70_000, zoom: 2 }),
      hud: (_, pen) => pen.sprite("square", 1, 0),
    });
    assert.equal(picture, "r#gg rrgg bb## bb##");
  },
);

gpuTest("tiles show no seam and no atlas neighbour at any zoom or offset", async () => {
  let view = { x: 0, y: 0, zoom: 1 };
  const tiles = Array.from(
    { length: 144 },
    (_, i) => [Position.at(i % 12, Math.floor(i / 12)), Sprite("tile")],
  );
  using screen = await live(tiles, {
    field: { width: 151, height: 151 },
    background: BLUE,
    camera: () => ({ ...view, width: 10, height: 10 }),
  });
  for (const zoom of [1, 1.5, 1.9392626]) {
    for (let offset = 0; offset <= 1; offset += 1 / 16) {
      view = { x: offset, y: offset / 3, zoom };
      assert.deepEqual(find(await screen.frame(), GREEN), {
        box: [0, 0, 149, 149],
        count: 150 * 150,
      });
    }
  }
});

gpuTest("text aligns each of its lines", async () => {
  const boxes = [];
  for (
    const [align, anchor] of [["left", "top"], ["center", "middle"], ["right", "bottom"]] as const
  ) {
    const hud: Options["hud"] = (_, pen) => {
      pen.text("HHH\n", 4, 4, { align, anchor, tint: RED });
      pen.text("\nH", 4, 4, { align, anchor, tint: GREEN });
    };
    const picture = await simulate(gameOf([], { field: { width: 8, height: 8 }, hud })).pixels({
      scale: 8,
    });
    boxes.push([find(picture, RED).box, find(picture, GREEN).box]);
  }
  assert.deepEqual(boxes, [
    [[32, 32, 48, 38], [32, 42, 36, 48]],
    [[24, 24, 40, 30], [30, 34, 34, 40]],
    [[15, 15, 31, 21], [27, 25, 31, 31]],
  ]);
});

gpuTest(
  "sprites glide between ticks and across a wrap, but not after a jump or a spawn",
  async () => {
    using screen = await live([[...dot(0, 0, RED), Velocity.of(4, 0)]], {
      field: { width: 10, height: 1, wrap: true },
    });
    const { run, text } = screen, { world } = run, mover = world.only(Velocity);
    await text();
    run.step();
    assert.deepEqual([await text(0), await text(0.5), await text(1)], [
      "r.........",
      "..r.......",
      "....r.....",
    ]);
    run.step(2);
    assert.deepEqual([await text(0.25), await text(0.75)], [".........r", ".r........"]);
    world.set(mover, Velocity, { x: 0 });
    run.step();
    assert.equal(await text(0), "..r.......");
    world.set(mover, Position, { x: 6 });
    assert.equal(await text(0.5), "......r...");
    world.despawn(mover);
    world.spawn(...dot(7, 0, GREEN));
    assert.equal(await text(0), ".......g..");
  },
);

gpuTest("a restore redraws everything", async () => {
  using screen = await live([dot(0, 0, RED)], { field: { width: 3, height: 1 } });
  const { world } = screen.run, snapshot = world.snapshot();
  world.add(world.only(Sprite), ...dot(1, 0, BLUE));
  world.spawn(...dot(2, 0, GREEN));
  assert.equal(await screen.text(), ".bg");
  world.restore(snapshot);
  assert.equal(await screen.text(0), "r..");
});

gpuTest("buffers grow, draw calls do not, and still sprites are not sent again", async () => {
  using screen = await live([], { field: { width: 200, height: 100 } });
  const { world } = screen.run,
    { drawIndexed: draw } = GPURenderPassEncoder.prototype,
    { queue } = screen.device;
  const { writeTexture } = queue;
  let draws = 0, bytes = 0;
  GPURenderPassEncoder.prototype.drawIndexed = function (...args) {
    return draws++, draw.apply(this, args);
  };
  queue.writeTexture = (
    ...args
  ) => (bytes += args[1].byteLength, Reflect.apply(writeTexture, queue, args));
  try {
    for (const total of [1, 600, 20_000]) {
      for (let i = world.count(Sprite); i < total; i++) {
        world.spawn(...dot(i % 200, Math.floor(i / 200), RED, { layer: i % 7 }));
      }
      draws = 0;
      assert.deepEqual([find(await screen.frame(), RED).count, draws], [total, 1]);
    }
    screen.run.step();
    bytes = 0;
    await screen.frame();
    assert.equal(bytes, 0);
  } finally {
    GPURenderPassEncoder.prototype.drawIndexed = draw;
  }
});

gpuTest("rows that need padding read back unsheared, from RGBA and BGRA", async () => {
  for (const format of ["rgba8unorm", "bgra8unorm"] as const) {
    using screen = await live([dot(100, 0, 0xc86432, { height: 3 })], {
      field: { width: 101, height: 3 },
    }, format);
    const picture = await screen.frame();
    assert.equal(picture.data.length, 1212);
    assert.deepEqual(find(picture, 0xc86432), { box: [100, 0, 100, 2], count: 3 });
  }
});

gpuTest("a PNG decodes to the same pixels", async () => {
  const run = simulate(gameOf([quad(1, 1)]));
  assert.deepEqual(decode(await run.png(), { checkCrc: true }).data, (await run.pixels()).data);
});

gpuTest("an author's passes chain in order, under the HUD", async () => {
  const shift = {
    wgsl: "fn shade(at: vec2f) -> vec4f { return scene(at - params(0).xy); }",
    params: [2, 1],
  };
  const swap = { wgsl: "fn shade(at: vec2f) -> vec4f { return scene(at.yx).bgra; }" };
  const picture = await draw([dot(0, 0, RED)], {
    passes: () => [shift, swap],
    hud: (_, pen) => pen.sprite("square", 3, 0, { tint: RED }),
  });
  assert.equal(picture, "...r .... .b.. ....");
  await assert.rejects(
    draw([], { passes: () => [{ wgsl: "fn shade(" }] }),
    /WebGPU refused the frame/,
  );
});

gpuTest(
  "myopia magnifies the sight rectangle by each axis's scale, and hides the rest",
  async () => {
    const passes = (
      world: World,
    ) => [
      myopia(world, {
        eye: { x: 0.7, y: 0.2 },
        sight: { width: 3, height: 1 },
        scale: { x: 2, y: 3 },
      }),
    ];
    const picture = await draw([
      dot(-1, 0, BLUE),
      dot(0, 0, RED),
      dot(1, 0, GREEN),
      dot(2, 0, WHITE),
      dot(0, 1, WHITE),
    ], { field: { width: 8, height: 6 }, passes });
    assert.equal(picture, "........ .bbrrgg. .bbrrgg. .bbrrgg. ........ ........");
  },
);

Deno.test("an unknown sprite is named, with the nearest that exist", async () => {
  await assert.rejects(
    simulate(gameOf([[Position(), Sprite("tlie")]])).pixels(),
    /Unknown sprite "tlie": use tile, /,
  );
});

Deno.test("a bad sheet names the file, the line and the cause", () => {
  const cases = [
    ["[a]\n##\n#", "art.txt, line 3: a is 2 wide, but 1 here"],
    ["[a]\n#x", "art.txt, line 2: x has no colour yet"],
    ["[a b]\n#", "art.txt, line 2: expected 2 sprites, found 1"],
    ["k = red", "art.txt, line 1: expected a colour, such as k = 1a1c2c"],
    ["#", "art.txt, line 1: expected [name] before the first row"],
  ];
  for (const [text, message] of cases) assert.throws(textSheet(text, "art.txt"), { message });
});

Deno.test("the text view shows each cell's top sprite", () => {
  const game = gameOf([[Position.at(1.5, 0), Sprite("hero", { layer: 1 })], [
    Position.at(1, 0),
    Sprite("coin"),
  ], [Position.at(2, 1), Sprite("coin")]], {
    field: { width: 3, height: 2 },
    glyphs: { hero: "@" },
  });
  assert.equal(simulate(game).text(), ".@.\n..c");
});

gpuTest(
  "within a layer, the same sprite is on top after a restore into a fresh world",
  async () => {
    using first = await live([dot(0, 0, BLUE), dot(0, 0, GREEN), dot(1, 0, GREEN)], {
      field: { width: 2, height: 1 },
    });
    using second = await live([], { field: { width: 2, height: 1 } });
    const { world } = first.run;
    world.despawn([...world.each(Sprite)][0]);
    second.run.world.restore(world.snapshot());
    for (const { run } of [first, second]) {
      for (const x of [0, 1]) {
        run.world.spawn(...dot(x, 0, RED));
      }
    }
    assert.deepEqual([await first.text(), await second.text()], ["gr", "gr"]);
  },
);

gpuTest("a few movers among many still sprites are all redrawn", async () => {
  const movers = [0, 511, 512, 1023, 1700];
  const entities = Array.from(
    { length: 1800 },
    (_, i) =>
      movers.includes(i)
        ? [...dot(0, movers.indexOf(i), RED), Velocity.of(1, 0)]
        : dot(2, 0, GREEN),
  );
  using screen = await live(entities, { field: { width: 3, height: 5 } });
  await screen.text();
  screen.run.step();
  assert.equal(await screen.text(), ".rg .r. .r. .r. .r.");
});

gpuTest("a renderer that is sent only changes draws what a new one does", async () => {
  const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ format: "rgba8unorm", usage, size: SIZE });
  const { atlas, addStage, next } = await busy(0), stages = [addStage(), addStage()];
  const renderers = stages.map(() =>
    new GpuRenderer(device, "rgba8unorm", atlas, GpuPasses, () => CopyList)
  );
  for (let frame = 0; frame < 40; frame++) {
    const progress = next(), pictures: Uint8Array[] = [];
    for (const [i, renderer] of renderers.entries()) {
      const scene = stages[i].compose(SIZE, progress);
      // A frame without the tables makes a renderer drop its copies of them.
      const empty = { ...scene.field, tables: [] };
      if (i === 1) renderer.render({ ...scene, field: empty, hud: empty }, texture.createView());
      renderer.render(scene, texture.createView());
      pictures.push((await readTexture(device, texture)).data);
    }
    assert.ok(pictures[0].every((byte, i) => byte === pictures[1][i]), `frame ${frame}`);
  }
  device.destroy();
});

gpuTest("sprites cross a wrapping edge alike, whether few things move or very many", async () => {
  for (const wrap of [true, ["left", "right"]] as const) {
    const pictures = [];
    for (const crowd of [0, 20_000]) {
      const run = simulate(defineGame({
        name: "edges",
        field: { width: 4, height: 4, wrap },
        setup(world) {
          for (const [x, y] of [[3, 3], [3, 1], [1, 3]]) {
            world.spawn(Position.at(x, y), Velocity.of(0.5, 0.5), Sprite("square", { alpha: 0.5 }));
          }
          for (let i = 0; i < crowd; i++) {
            world.spawn(Position(), Velocity.of(0.1, 0), Sprite("square", { alpha: 0 }));
          }
        },
        systems: [movement],
      }));
      await run.pixels({ scale: 2 });
      pictures.push((await run.step().pixels({ scale: 2 })).data);
    }
    assert.deepEqual(pictures[1], pictures[0]);
    assert.notDeepEqual(
      pictures[0].slice(3 * 32, 3 * 32 + 4),
      pictures[0].slice(3 * 32 + 4, 3 * 32 + 8),
    );
  }
});
