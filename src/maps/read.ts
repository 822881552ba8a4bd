import { loadFile, nameOfFile } from "../core/files.ts";
import { readLdtk } from "./ldtk/project.ts";
import type { MapFile } from "./map.ts";
import { type Loader, Reading } from "./reading.ts";
import { readDocument } from "./tiled/document.ts";
import { readTiled } from "./tiled/map.ts";

/** Reads a Tiled or LDtk file and all that it refers to. Its kind is told from its content. */
export async function readMap(url: URL, load: Loader = loadFile): Promise<MapFile> {
  const reading = new Reading(load), root = await readDocument(reading, url);
  if ("defs" in root || "jsonVersion" in root) return readLdtk(reading, url, root);
  if ("layerInstances" in root) {
    throw new Error(`${nameOfFile(url)} is one level of an LDtk project: open the .ldtk file`);
  }
  const kind = root.type ?? ("layers" in root && "map");
  if (kind === "map") return readTiled(reading, url, root);
  throw new Error(
    kind === "tileset" || kind === "template"
      ? `${nameOfFile(url)} is a Tiled ${kind}: open a map that uses it`
      : `${nameOfFile(url)} is not a Tiled or LDtk map`,
  );
}
