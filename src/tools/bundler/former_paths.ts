// A built page knows each file by the path that it had, so that maps can find their neighbours.
import native from "node:path";
import { climb, foldersFrom, wayTo } from "../paths.ts";
import { isRemote } from "./deno_graph.ts";

/** How many folders above the project one must start, to reach all of `places` that can be. */
export function foldersUp(project: string, places: readonly string[], system = native): number {
  const climbs = places.map((place) => isRemote(place) ? 0 : climb(project, place, system));
  return Math.max(0, ...climbs.filter(Number.isFinite));
}

/** A file's path from `up` folders above the project. Another host or drive counts as a folder. */
export function formerPath(project: string, place: string, up: number, system = native): string {
  if (isRemote(place)) {
    const { host, pathname } = new URL(place);
    return `/${up}/${host}${decodeURIComponent(pathname)}`;
  }
  return `/${up}/${wayTo(foldersFrom(project, system)[up], place, system).replace(/^\/+/, "")}`;
}

/** The same for a file with no neighbours. Outside the project its folders could be this machine's. */
export function lonePath(project: string, place: string, system = native): string {
  const path = formerPath(project, place, 0, system);
  const isOutside = !isRemote(place) && climb(project, place, system) > 0;
  return isOutside ? `/0/${system.basename(place)}` : path;
}
