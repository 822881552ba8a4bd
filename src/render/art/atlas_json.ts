// The JSON that Aseprite and TexturePacker write beside a packed picture.
import { decodeText } from "../../core/decode.ts";
import { checkInteger, describe, failAt, messageOf, unknownName } from "../../core/describe.ts";
import type { Rect } from "../../core/geometry.ts";
import { MAX_SIDE } from "./atlas.ts";
import { CLIP_DIRECTIONS } from "./clip.ts";
import {
  checkCount,
  frameRange,
  MAX_FRAMES,
  MAX_STEPS,
  type Slice,
  type Tag,
} from "./sheet_file.ts";

const MAX_OBJECTS = 16 * MAX_FRAMES;

export interface PackedFrame {
  readonly name: string;
  /** Where it lies in the page. */
  readonly rect: Rect;
  /** Whether it lies turned a quarter clockwise. */
  readonly rotated: boolean;
  /** The picture before it was trimmed, from the corner of what was kept. */
  readonly source: Rect;
  readonly middle?: Rect;
  readonly duration?: number;
}

export interface AtlasJson {
  readonly pages: readonly { image?: string; frames: readonly PackedFrame[] }[];
  readonly tags: readonly Tag[];
  /** Their frames are given by name, and may be in another file of a multipack. */
  readonly animations: readonly (readonly [string, readonly string[]])[];
  readonly slices: readonly Slice[];
  /** The other files of a multipack. */
  readonly related: readonly string[];
}

/** A value of the file, with its path for errors. */
class Node {
  constructor(readonly value: unknown, readonly path = "") {}

  #refuse(expected: string): never {
    const place = this.path || "it";
    throw new Error(
      this.value === undefined
        ? `${place} is missing`
        : `${place} must be ${expected}, not ${describe(this.value)}`,
    );
  }

  #object(): Record<string, unknown> {
    const { value } = this;
    if (typeof value !== "object" || !value) this.#refuse("an object or a list");
    return value as Record<string, unknown>;
  }

  at(key: string): Node {
    return new Node(this.#object()[key] ?? undefined, this.path ? `${this.path}.${key}` : key);
  }

  optional(key: string): Node | undefined {
    const node = this.at(key);
    return node.value === undefined ? undefined : node;
  }

  /** The items of an object or a list. */
  map<T>(read: (item: Node, key: string) => T): T[] {
    const all = this.#object(), what = `items in ${this.path}`;
    if (Array.isArray(all)) checkCount(all.length, MAX_FRAMES, what);
    const keys = Object.keys(all);
    checkCount(keys.length, MAX_FRAMES, what);
    return keys.map((key) => {
      const path = `${this.path}[${Array.isArray(all) ? key : describe(key)}]`;
      return read(new Node(all[key], path), key);
    });
  }

  text(): string {
    return typeof this.value === "string" ? this.value : this.#refuse("text");
  }

  /** Some numbers are written as text: Aseprite's `repeat`, for one. */
  whole(least: number, most = 0xffff): number {
    const { value } = this;
    if (value === undefined) this.#refuse("a number");
    const isDigits = typeof value === "string" && /^-?\d+$/.test(value);
    return checkInteger(this.path, isDigits ? +value : value, least, most);
  }

  rect(leastSide: number): Rect {
    const [x, y] = ["x", "y"].map((key) => this.at(key).whole(-0xffff));
    const [width, height] = ["w", "h"].map((key) => this.at(key).whole(leastSide, MAX_SIDE));
    return { x, y, width, height };
  }
}

function readSource(node: Node, { width, height }: Rect): Rect {
  const size = node.optional("sourceSize"), kept = node.optional("spriteSourceSize")?.rect(0);
  // Aseprite's inner padding makes a frame larger than what was kept.
  const corner = (at = 0, side: number, keptSide = side): number =>
    (Math.max(0, side - keptSide) >> 1) - at;
  if (!size) return { x: 0, y: 0, width: width || 1, height: height || 1 };
  return {
    x: corner(kept?.x, width, kept?.width),
    y: corner(kept?.y, height, kept?.height),
    width: size.at("w").whole(1, MAX_SIDE),
    height: size.at("h").whole(1, MAX_SIDE),
  };
}

/** Phaser's exporter gives a nine-patch's middle, and PixiJS's its borders. */
function readMiddle(node: Node, { width, height }: Rect): Rect | undefined {
  const borders = node.optional("borders");
  if (!borders) return node.optional("scale9Borders")?.rect(0);
  const [x, y, right, bottom] = ["left", "top", "right", "bottom"].map((side) =>
    borders.at(side).whole(0)
  );
  return { x, y, width: width - x - right, height: height - y - bottom };
}

function readFrame(node: Node, key: string): PackedFrame {
  const upright = node.at("frame").rect(0), source = readSource(node, upright);
  const rotated = Boolean(node.at("rotated").value);
  return {
    name: node.optional("filename")?.text() ?? key,
    rect: rotated ? { ...upright, width: upright.height, height: upright.width } : upright,
    rotated,
    source,
    middle: readMiddle(node, source),
    duration: node.optional("duration")?.whole(0) || undefined,
  };
}

function readTag(node: Node, frames: number): Tag {
  const from = node.at("from").whole(0, frames - 1), to = node.at("to").whole(from, frames - 1);
  const written = node.optional("direction")?.text() ?? "forward";
  const direction = CLIP_DIRECTIONS.find((each) => each === written) ??
    failAt(node.path, unknownName("direction", written, CLIP_DIRECTIONS));
  const plays = node.optional("repeat")?.whole(0) ?? 0;
  return { name: node.at("name").text(), frames: frameRange(from, to), direction, plays };
}

function readSlice(node: Node): Slice {
  const keys = node.at("keys").map((key) => ({
    frame: key.at("frame").whole(0),
    bounds: key.at("bounds").rect(0),
    middle: key.optional("center")?.rect(0),
  }));
  return { name: node.at("name").text(), keys };
}

function readAtlas(root: Node): AtlasJson {
  if (!root.optional("frames") && !root.optional("textures")) {
    throw new Error("it has no frames, so it is no atlas of Aseprite or TexturePacker");
  }
  const meta = root.optional("meta") ?? new Node({});
  let frames = 0, steps = 0;
  const readPage = (page: Node): AtlasJson["pages"][number] => ({
    image: (page.optional("image") ?? meta.optional("image"))?.text(),
    frames: page.at("frames").map((node, key) => {
      checkCount(++frames, MAX_FRAMES, "frames");
      return readFrame(node, key);
    }),
  });
  const pages = root.optional("textures")?.map(readPage) ?? [readPage(root)];
  if (frames === 0) throw new Error("it has no frames");
  return {
    pages,
    tags: meta.optional("frameTags")?.map((node) => {
      const tag = readTag(node, frames);
      checkCount(steps += tag.frames.length, MAX_STEPS, "frames in its tags");
      return tag;
    }) ?? [],
    animations:
      root.optional("animations")?.map((list, name) => [name, list.map((each) => each.text())]) ??
        [],
    slices: meta.optional("slices")?.map(readSlice) ?? [],
    related: meta.optional("related_multi_packs")?.map((each) => each.text()) ?? [],
  };
}

/** Engines do not all say where JSON went wrong, so this finds the first word that cannot be in it. */
function strayIn(text: string): string | undefined {
  const tokens = /"[^"\n]*"?|true|false|null|-?\d[\d.eE+-]*|([^\s{}[\]:,]{1,20}|,(?=\s*[}\]]))/g;
  for (const { 1: stray, index } of text.replace(/\\./g, "__").matchAll(tokens)) {
    if (!stray) continue;
    return `line ${text.slice(0, index).split("\n").length} has a stray ${describe(stray)}`;
  }
}

export function parseAtlas(bytes: Uint8Array, fileName: string): AtlasJson {
  const text = decodeText(bytes, fileName);
  // Parsing takes a hundred bytes for each, where the file spends one or two.
  for (let i = 0, count = 0; i < text.length; i++) {
    if ((text[i] === "{" || text[i] === "[") && ++count > MAX_OBJECTS) {
      throw new RangeError(`${fileName} has more than ${MAX_OBJECTS} objects and lists`);
    }
  }
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Error(`${fileName} is not JSON: ${strayIn(text) ?? messageOf(error)}`);
  }
  try {
    return readAtlas(new Node(json));
  } catch (error) {
    failAt(fileName, error);
  }
}
