// Comparisons of paths that hold on Windows too: either slash, any case, and more than one drive.
// Each takes the system last, so that tests can pass `win32` anywhere.
import native from "node:path";

type System = typeof native;

/** The same text for every spelling of an absolute path. */
export function pathKey(path: string, system: System = native): string {
  const whole = system.resolve(path);
  return system.sep === "/" ? whole : whole.toLowerCase();
}

/** The way from `folder` to `path`, with `/`. To another drive it is the whole path. */
export function wayTo(folder: string, path: string, system: System = native): string {
  return system.relative(folder, path).replaceAll(system.sep, "/");
}

/** How many folders one must climb from `folder` to reach `path`: Infinity for another drive. */
export function climb(folder: string, path: string, system: System = native): number {
  const way = wayTo(folder, path, system);
  return system.isAbsolute(way) ? Infinity : way.split("/").filter((name) => name === "..").length;
}

/** Whether `path` is `folder`, or anywhere below it. */
export function isInside(folder: string, path: string, system: System = native): boolean {
  return climb(folder, path, system) === 0;
}

/** A folder, and then each one above it. */
export function foldersFrom(folder: string, system: System = native): string[] {
  const parent = system.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersFrom(parent, system)];
}

/** The package in a node_modules folder that holds `path`, and the way from it to the file. */
export function packageAround(
  path: string,
): { folder: string; name: string; file: string } | undefined {
  const found = path.match(/^(.*[\\/]node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+))[\\/](.+)$/i);
  if (!found) return undefined;
  const [, folder, name, file] = found;
  return { folder, name: name.replace("\\", "/"), file: file.replaceAll("\\", "/") };
}
