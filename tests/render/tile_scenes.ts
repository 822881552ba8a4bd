// Random tile games, and a painter that works out their pictures a pixel at a time.
import {
  createRandom,
  type DecorTile,
  defineGame,
  drawTiles,
  type LayerLook,
  simulate,
  TILE_FLIP,
  tileLayers,
  type TileLook,
} from "../../mod.ts";
import { Atlas } from "../../src/render/art/atlas.ts";
import { Stage } from "../../src/render/stage.ts";

/** Pixels to a cell. The art has as many, so each of its pixels is one of the picture. */
const SCALE = 2;
const VIEW = { width: 24, height: 20 };
export const SIZE = { width: VIEW.width * SCALE, height: VIEW.height * SCALE, exactScale: SCALE };
const ORDERS = ["right-down", "right-up", "left-down", "left-up"] as const;
const FLIPS = Array.from({ length: 8 }, (_, i) => i * TILE_FLIP.x);

export async function tileScene(seed: number) {
  const random = createRandom(seed), wrap = seed % 3 === 2;
  const field = { width: 75, height: 70, wrap };
  const bitmap = (width: number, height: number) => ({
    width,
    height,
    data: new Uint8Array(width * height * 4).map((_, i) =>
      i % 4 < 3 ? random.range(1, 255) : random.pick([255, 255, 255, 0])
    ),
  });
  const art: Record<string, ReturnType<typeof bitmap>> = {
    a: bitmap(2, 2),
    b: bitmap(2, 2),
    c: bitmap(2, 2),
    tall: bitmap(4, 6),
    flat: bitmap(2, 1),
    sky: bitmap(10, 6),
  };
  const blink = [{ sprite: "a", duration: 50 }, { sprite: "c", duration: 20 }];
  const plain: Record<number, TileLook> = {
    1: { sprite: "a" },
    2: { sprite: "b" },
    3: { sprite: blink },
  };
  const large: Record<number, TileLook> = {
    1: { sprite: "tall", width: 2, height: 3 },
    2: { sprite: "b", offsetX: -0.5, offsetY: 1.5 },
    3: { sprite: blink },
  };
  const anyTile = () => random.range(1, 4) + random.pick(FLIPS);
  const bounds = wrap
    ? { x: 0, y: 0, width: 75, height: 70 }
    : { x: -37, y: -5, width: 100, height: 70 };
  const decor: DecorTile[] = Array.from({ length: 300 }, () => ({
    tile: anyTile(),
    x: random.range(-20, 140) / 2,
    y: random.range(0, 130) / 2,
  }));
  const looks: LayerLook[] = [
    { source: "trees", tileset: large, order: ORDERS[seed % 4], layer: 1, offsetX: 1.5 },
    { image: "sky", width: 5, height: 3, repeatX: true, repeatY: seed % 2 > 0, parallaxX: 0 },
    { source: "ground", tileset: plain, parallaxX: seed % 2 ? 0.5 : 1, parallaxOriginX: 4 },
    { source: "strips", tileset: { 1: { sprite: "flat" } }, offsetY: -0.5 },
    { decor, tileset: large, layer: 1 },
    { source: "ground", tileset: large, visible: false },
  ];
  const camera = { x: 0, y: 0, ...VIEW };
  const game = defineGame({
    name: "tiles",
    field,
    background: 0,
    sprites: [() => art],
    tiles: drawTiles(looks),
    camera: () => camera,
    setup(world) {
      const some = (length: number, share: number) =>
        Array.from({ length }, () => random.float() < share ? anyTile() : 0);
      const area = bounds.width * bounds.height, layers = tileLayers(world);
      layers.add("ground", { ...bounds, tiles: some(area, 0.7) });
      layers.add("trees", { ...bounds, tiles: some(area, 0.15) });
      layers.add("strips", { width: 75, height: 140, tileHeight: 0.5, tiles: some(75 * 140, 0.2) });
    },
    systems: [(world) => {
      const { random } = world, layers = tileLayers(world);
      if (world.tick % 9 === 0) layers.add("trees", bounds).fill({ ...bounds, width: 45 }, 1);
      if (world.tick % 9 === 7) layers.remove("strips");
      for (let i = random.pick([20, 20, 200]); i > 0; i--) {
        const cell = { x: bounds.x + random.range(0, 74), y: bounds.y + random.range(0, 69) };
        layers.get(random.pick(["ground", "trees"])).put(
          cell,
          random.range(0, 3) + random.pick(FLIPS),
        );
      }
    }],
  });
  const run = simulate(game, { seed }), { world } = run, atlas = await Atlas.load(game.sprites);

  function expected(): Uint8Array {
    const data = new Uint8Array(SIZE.width * SIZE.height * 4).map((_, i) => i % 4 === 3 ? 255 : 0);
    const around = (pixel: number, cells: number) =>
      (pixel % (cells * SCALE) + cells * SCALE) % (cells * SCALE);
    function stamp(name: string, flips: number, left: number, top: number, wraps: boolean) {
      const { width, height, data: colors } = art[name], swapped = flips & TILE_FLIP.diagonal;
      for (let i = 0; i < width * height; i++) {
        if (colors[i * 4 + 3] === 0) continue;
        let [u, v] = [i % width, Math.floor(i / width)];
        if (swapped) [u, v] = [v, u];
        if (flips & TILE_FLIP.x) u = (swapped ? height : width) - 1 - u;
        if (flips & TILE_FLIP.y) v = (swapped ? width : height) - 1 - v;
        let x = left * SCALE + u, y = top * SCALE + v;
        if (wraps) [x, y] = [around(x, field.width), around(y, field.height)];
        [x, y] = [x - camera.x * SCALE, y - camera.y * SCALE];
        if (x < 0 || y < 0 || x >= SIZE.width || y >= SIZE.height) continue;
        data.set(colors.subarray(i * 4, i * 4 + 4), (y * SIZE.width + x) * 4);
      }
    }
    const nameOf = ({ sprite }: TileLook) =>
      typeof sprite === "string" ? sprite : world.tick * 1000 / 60 % 70 < 50 ? "a" : "c";
    for (const look of looks.toSorted((a, b) => (a.layer ?? 0) - (b.layer ?? 0))) {
      if (look.visible === false) continue;
      const middle = camera.x + VIEW.width / 2 - (look.parallaxOriginX ?? 0);
      const shiftX = (look.offsetX ?? 0) +
        Math.round(middle * (1 - (look.parallaxX ?? 1)) * SCALE) / SCALE;
      if ("image" in look) {
        for (let i = -5; i < 5; i++) {
          for (let j = look.repeatY ? -10 : 0; j < (look.repeatY ? 40 : 1); j++) {
            stamp("sky", 0, shiftX + i * 5, j * 3, false);
          }
        }
        continue;
      }
      const tileset = look.tileset as Record<number, TileLook>;
      if ("decor" in look) {
        for (const { tile, x, y } of decor) {
          const of = tileset[tile % TILE_FLIP.x];
          if (of) stamp(nameOf(of), tile, x + (of.offsetX ?? 0), y + (of.offsetY ?? 0), wrap);
        }
        continue;
      }
      if (!tileLayers(world).has(look.source as string)) continue;
      const layer = tileLayers(world).get(look.source as string), { order = "right-down" } = look;
      const cells = layer.cells(...Object.keys(tileset).map(Number)).sort((a, b) =>
        (a.y - b.y) * (order.endsWith("up") ? -1 : 1) ||
        (a.x - b.x) * (order.startsWith("left") ? -1 : 1)
      );
      for (const cell of cells) {
        const of = tileset[layer.at(cell)], flips = layer.flipsAt(cell), name = nameOf(of);
        const tall = art[name][flips & TILE_FLIP.diagonal ? "width" : "height"] / SCALE;
        const bottom = (cell.y + 1) * (look.source === "strips" ? 0.5 : 1) + (look.offsetY ?? 0);
        const x = cell.x + shiftX + (of.offsetX ?? 0);
        stamp(name, flips, x, bottom - tall + (of.offsetY ?? 0), wrap);
      }
    }
    return data;
  }

  /** Ticks or seeks, and scrolls or jumps. */
  function next(): void {
    if (random.float() < 0.2) run.seek(random.range(0, run.tick));
    else run.step();
    if (random.float() < 0.3) {
      const [low, high] = wrap ? [-6, 110] : [-100, 140];
      camera.x = random.pick([low, high, random.range(low, high)]) / 2;
      camera.y = random.pick([-6, 106, random.range(-6, 106)]) / 2;
    } else {
      camera.x += random.range(-14, 14) / 2;
      camera.y += random.range(-14, 14) / 2;
    }
  }

  const stage = new Stage(game, world, {}, atlas);
  return {
    atlas,
    next,
    compose: () => stage.compose(SIZE, 1),
    /** How many pixels differ from the model's, and how many it lit. */
    judge(data: ArrayLike<number>) {
      const model = expected();
      let wrong = 0, lit = 0;
      for (let i = 0; i < model.length; i += 4) {
        if (model[i]) lit++;
        if ([0, 1, 2].some((k) => model[i + k] !== data[i + k])) wrong++;
      }
      return { wrong, lit };
    },
  };
}
