// A page's own scripts, or a test, may call any method of a `Mounted` or a `Run` that they get hold
// of. This finds the pages where nobody can get hold of one.
import type { AnyNode } from "acorn";
import { installed } from "../../installation.ts";
import { pathKey } from "../../paths.ts";
import { type Place, type Script, within } from "./syntax.ts";

/** esbuild may put a mark before a name, or a number after it. */
const MOUNT = /^mount\d*$/;
const MAKERS = /^_?(Mounted|Run)\d*$/;
const HOMES = ["src/host/mount.ts", "src/time/run.ts"].map((path) => pathKey(installed(path)));

/** The options that are never given the run, as `onTick`, `onEnd` and `driver` are. */
const PLAIN_OPTIONS = [
  ...["seed", "settings", "revision", "checkWrites", "checkOrder"],
  ...["paused", "muted", "soundVolume", "musicVolume", "demo", "renderer", "keys"],
  ...["onHidden", "onError", "onWarning"],
];

function arePlainOptions(options: AnyNode): boolean {
  return options.type === "ObjectExpression" &&
    options.properties.every((option) =>
      option.type === "Property" && !option.computed && option.key.type === "Identifier" &&
      PLAIN_OPTIONS.includes(option.key.name)
    );
}

/** Whether this is the `mount` of a statement `mount(…);` or `await mount(…);`, with plain options. */
function isBareCall({ node, parent }: Place): boolean {
  const call = parent!.node;
  if (call.type !== "CallExpression" || call.callee !== node) return false;
  const user = parent!.parent!;
  const statement = user.node.type === "AwaitExpression" ? user.parent! : user;
  return statement.node.type === "ExpressionStatement" &&
    call.arguments.every(({ type }) => type !== "SpreadElement") &&
    call.arguments.slice(2).every(arePlainOptions);
}

/** Whether a name in a script could lead anyone to a mount or a run. In any doubt, it could. */
function givesAccess(place: Place, script: Script, isEntry: boolean): boolean {
  const { node, parent } = place;
  if (node.type !== "Identifier") return false;
  if (node.name === "eval") return true;
  const isMount = MOUNT.test(node.name), { type } = parent!.node;
  if (!isMount && !MAKERS.test(node.name)) return false;
  if (type === "ExportSpecifier") return isEntry || !isMount;
  if (HOMES.includes(pathKey(script.pathOf(node) ?? ""))) return false;
  return !isMount || type !== "ImportSpecifier" && !isBareCall(place);
}

/**
 * Whether only the engine ever holds the page's mounts and runs. `entries` are the scripts whose
 * exports can be read from outside, or through `import()`.
 */
export function mountsStayInside(scripts: readonly Script[], entries: readonly Script[]): boolean {
  for (const script of scripts) {
    for (const place of within(script.program)) {
      if (givesAccess(place, script, entries.includes(script))) return false;
    }
  }
  return true;
}
