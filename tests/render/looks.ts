import {
  type Bitmap,
  defineGame,
  type GameOptions,
  nineSlice,
  type Pen,
  Position,
  simulate,
  smoothSheet,
  Sprite,
  SpriteDepth,
  SpriteEffect,
  textSheet,
  type World,
  YSort,
} from "../../mod.ts";
import { Atlas } from "../../src/render/art/atlas.ts";
import type { QuadPen } from "../../src/render/pen.ts";
import type { Scene } from "../../src/render/scene.ts";
import { Stage } from "../../src/render/stage.ts";

/** Rows of letters, or of colours as hex, that both renderers must draw. A cell is a pixel. */
interface Look extends Partial<GameOptions<object>> {
  /** Each is a change, and the picture after it. */
  frames: [change: (world: World) => unknown, picture: string][];
}

const LETTERS: Record<string, number> = {
  ".": 0,
  r: 0xff0000,
  g: 0x00ff00,
  b: 0x0000ff,
  y: 0xffff00,
  "#": 0xffffff,
};
const sheet = textSheet(`r = ff0000\ng = 00ff00\nb = 0000ff\ny = ffff00\nc = 00ff0000
[before pair after edge]
gg rb gg rc
[panel]
rrgb
yy#r
bbrg`);
const sliced = () => ({
  sliced: { ...sheet().panel, nineSlice: { left: 2, top: 1, right: 1, bottom: 1 } },
});
const soft = smoothSheet(() => ({ soft: sheet().pair }));
const same = () => {};
const box = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });
const post = (world: World, x: number, y: number, letter: string, style = {}) =>
  world.spawn(Position.at(x, y), Sprite("square", { tint: LETTERS[letter], height: 2, ...style }));
const tinted = (world: World, letter: string) =>
  [...world.each(Sprite)].find((each) => world.get(each, Sprite).tint === LETTERS[letter])!;
function solid(color: number, width: number, height: number): Bitmap {
  const data = new Uint8Array(width * height * 4);
  new Uint32Array(data.buffer).fill(
    0xff000000 | color >> 16 | color & 0xff00 | (color & 0xff) << 16,
  );
  return { width, height, data };
}
const RAMP = "ff0000,bf0040,4000bf,0000ff";

export const looks: Record<string, () => Look> = {
  "smooth sprites take nothing from their neighbours, and clear pixels leave no fringe": () => ({
    background: 0xffffff,
    setup: (world) =>
      void world.spawn(
        Position.at(0, 0),
        Sprite("pair", { width: 4 }),
        SpriteEffect({ smooth: true }),
      ),
    draw(_, pen) {
      pen.sprite("pair", 0, 1, { width: 4 });
      pen.sprite("pair", 0, 2, { width: 4, smooth: true, flipX: true });
      pen.sprite("soft", 0, 3, { width: 4 });
      pen.sprite("edge", 0, 4, { width: 4, smooth: true });
    },
    frames: [[
      same,
      `${RAMP} rrbb ${RAMP.split(",").reverse()} ${RAMP} ff0000,ff4040,ffbfbf,ffffff`,
    ]],
  }),

  "added light brightens, and covers nothing": () => ({
    background: 0x402000,
    setup(world) {
      world.add(post(world, 0, 0, "g"), SpriteEffect({ blend: "add" }));
      world.add(post(world, 1, 0, "b", { alpha: 0.5 }), SpriteEffect({ blend: "add" }));
      post(world, 2, 0, "y");
    },
    draw: (_, pen) => pen.rect(box(0, 1, 4, 1), 0x800000, { blend: "add" }),
    hud: (_, pen) => pen.rect(box(3, 0, 1, 1), 0x000080, { blend: "add" }),
    frames: [
      [same, "40ff00,402080,ffff00,402080 c0ff00,c02080,ffff00,c02000"],
      [
        (world) => world.remove(tinted(world, "g"), SpriteEffect),
        "00ff00,402080,ffff00,402080 80ff00,c02080,ffff00,c02000",
      ],
    ],
  }),

  "a flash moves colours after the tint, keeps the outline, and goes with its entity": () => ({
    setup: (world) => void world.spawn(Position.at(0, 0), Sprite("edge", { width: 2 })),
    draw(_, pen) {
      pen.sprite("pair", 0, 1, { width: 2, tint: 0xff0000, flash: 0.25, flashColor: 0x00ff00 });
    },
    frames: [
      [same, "r. bf4000,004000"],
      [(world) => world.add(world.only(Sprite), SpriteEffect({ flash: 1 })), "#. bf4000,004000"],
      [
        (world) => world.set(world.only(Sprite), SpriteEffect, { flash: 0.5, flashColor: 0xff }),
        "800080,000000 bf4000,004000",
      ],
      [
        (world) => world.set(world.only(Sprite), Sprite, { flipX: true, alpha: 0.5 }),
        "000000,400040 bf4000,004000",
      ],
      [(world) => {
        world.despawn(world.only(Sprite));
        world.spawn(Position.at(0, 0), Sprite("edge", { width: 2 }));
      }, "r. bf4000,004000"],
    ],
  }),

  "a panel keeps its corners, and shrinks them alike when it must": () => {
    let draw: (pen: Pen) => void;
    const panel = (name: string, width: number, height: number, style: object) => () =>
      draw = (pen) => nineSlice(pen, name, box(0, 0, width, height), style);
    return {
      draw: (_, pen) => draw(pen),
      frames: [
        [panel("sliced", 6, 4, { pixelsPerCell: 1 }), "rrgggb yy###r yy###r bbrrrg"],
        [panel("sliced", 3, 2, { pixelsPerCell: 1 }), "rrb... bbg... ...... ......"],
        [panel("sliced", 6, 2, { pixelsPerCell: 0.25 }), "rrgggb bbrrrg ...... ......"],
        [panel("panel", 6, 3, { pixelsPerCell: 1, border: 1 }), "rrrggb yyy##r bbbrrg ......"],
        [panel("sliced", 0, 4, {}), "...... ...... ...... ......"],
      ],
    };
  },

  "sprites are drawn by their feet, by depth, and then by id": () => ({
    setup(world) {
      post(world, 0, 1, "r");
      post(world, 0, 0, "g");
      post(world, 0, 0, "b", { height: 1, layer: 1 });
    },
    frames: [
      [same, "b g r ."],
      [(world) => world.set(YSort, { layers: [0] }), "b r r ."],
      [(world) => world.set(tinted(world, "g"), Position, { y: 2 }), "b r g g"],
      [(world) => world.add(tinted(world, "r"), SpriteDepth({ z: 1.5 })), "b r r g"],
      [(world) => world.set(tinted(world, "r"), SpriteDepth, { z: 1 }), "b r g g"],
      [(world) => world.set(YSort, { layers: [] }), "b r r g"],
      [(world) => world.remove(tinted(world, "r"), SpriteDepth), "b r g g"],
    ],
  }),

  "a picture that is added between frames is drawn, whether the atlas grows or not": () => {
    const shown: Bitmap[] = [];
    const add = (letter: string, width: number, height: number) => () =>
      shown.push(solid(LETTERS[letter], width, height));
    return {
      setup: (world) => void world.spawn(Position.at(0, 0), Sprite("before")),
      draw(_, pen) {
        const quads = pen as QuadPen;
        shown.forEach((art, i) => quads.add(quads.atlas.add(art), i + 1, 0, quads.use()));
      },
      frames: [
        [same, "g...."],
        [add("r", 700, 300), "gr..."],
        [add("b", 1, 1), "grb.."],
        [add("y", 9, 200), "grby."],
        [add("#", 3, 900), "grby#"],
      ],
    };
  },

  "art beyond one page is drawn in order": () => ({
    // With shelves of two, these reach down three pages.
    sprites: [
      () =>
        Object.fromEntries([..."rgby#"].map((each) => [each, solid(LETTERS[each], 1500, 3000)])),
    ],
    setup: (world) =>
      [..."#ybgr"].forEach((name, x) => world.spawn(Position.at(x, 0), Sprite(name, { width: 2 }))),
    hud: (_, pen) => pen.rect(box(5, 0, 1, 1), 0xff),
    frames: [[same, "#ybgrb"]],
  }),
};

export type Draw = (scene: Scene) => Bitmap | Promise<Bitmap>;

/** Plays a look through one lasting renderer, and returns what it drew wrongly. */
export async function faultsOf(name: string, open: (atlas: Atlas) => Draw): Promise<string[]> {
  const { frames, ...options } = looks[name]();
  const colorsOf = (picture: string) =>
    picture.split(" ").map((row) =>
      row.includes(",")
        ? row.split(",").map((hex) => parseInt(hex, 16))
        : [...row].map((letter) => LETTERS[letter])
    );
  const first = colorsOf(frames[0][1]), size = { width: first[0].length, height: first.length };
  const game = defineGame({
    name: "look",
    field: size,
    background: 0,
    systems: [],
    sprites: [sheet, sliced, soft],
    ...options,
  });
  const { world } = simulate(game), atlas = await Atlas.load(game.sprites);
  const stage = new Stage(game, world, {}, atlas), draw = open(atlas), faults: string[] = [];
  for (const [index, [change, picture]] of frames.entries()) {
    change(world);
    const { data } = await draw(stage.compose(size, 1));
    colorsOf(picture).flat().forEach((color, pixel) => {
      const drawn = [...data.subarray(pixel * 4, pixel * 4 + 3)];
      if (drawn.every((byte, i) => Math.abs(byte - (color >> 16 - i * 8 & 0xff)) <= 2)) return;
      faults.push(`frame ${index}, pixel ${pixel}: ${drawn}, not ${color.toString(16)}`);
    });
  }
  return faults;
}
