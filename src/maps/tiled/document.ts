// Tiled's XML is turned into the shape of its JSON, so that one reader serves both.
import { XmlElement } from "@rgrove/parse-xml";
import { nameOfFile } from "../../core/files.ts";
import { LINE } from "../fields.ts";
import { lineCounter, readJson, readXml } from "../parse.ts";
import type { Reading } from "../reading.ts";

export type Node = Record<string, unknown>;

/** By element: the list that JSON has it in. */
const LISTS = new Map([
  ["tileset", "tilesets"],
  ["tile", "tiles"],
  ["object", "objects"],
  ["chunk", "chunks"],
  ["property", "list"],
  ["item", "items"],
  ["frame", "list"],
]);

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

function append(parent: Node, key: string, child: Node): void {
  if (Array.isArray(parent[key])) parent[key].push(child);
  else parent[key] = [child];
}

function attach(parent: Node, parentName: string, name: string, child: Node): void {
  if (parentName === "template" || parentName === "tile" && name === "objectgroup") {
    parent[name] = child;
  } else if (LAYER_TYPES.has(name)) {
    child.type = LAYER_TYPES.get(name);
    append(parent, "layers", child);
  } else if (LISTS.has(name)) append(parent, LISTS.get(name)!, child);
  else if (name === "properties" || name === "animation") parent[name] = child.list;
  else if (name === "polygon" || name === "polyline") {
    parent[name] = child.points ?? "";
  } else if (name === "ellipse" || name === "point" || name === "capsule") parent[name] = true;
  else if (name === "text" || name === "tileoffset") parent[name] = child;
  else if (name === "data") {
    const { encoding, compression, data, chunks } = child;
    Object.assign(parent, { encoding, compression, data, chunks });
  } else if (name === "image") {
    Object.assign(parent, {
      image: child.source,
      imagewidth: child.width,
      imageheight: child.height,
      transparentcolor: child.trans,
      imagedata: child.data,
    });
  }
}

function toNode(element: XmlElement, lineAt: (offset: number) => number): Node {
  const { name } = element, node: Node = { ...element.attributes, [LINE]: lineAt(element.start) };
  for (const child of element.children) {
    if (child instanceof XmlElement) attach(node, name, child.name, toNode(child, lineAt));
  }
  if (name === "data" && !node.chunks || name === "chunk") node.data = element.text;
  else if (name === "text") node.text = element.text;
  else if (name === "property" || name === "item") {
    if (node.type === "class") node.members = node.properties ?? [];
    else node.value ??= node.type === "list" ? node.items ?? [] : element.text;
  }
  return node;
}

/** A file of XML or JSON. `place` is where it is asked for. */
export async function readDocument(reading: Reading, url: URL, place?: string): Promise<Node> {
  const source = await reading.text(url, place), name = nameOfFile(url);
  if (!/^\s*</.test(source)) return Object(readJson(source, name));
  const { root, text } = readXml(source, name, reading.budget);
  return { ...toNode(root, lineCounter(text)), type: root.name };
}
