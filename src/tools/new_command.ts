import { basename, dirname, join } from "node:path";
import type { Report, Subcommand } from "./command.ts";
import { configIn } from "./deno_config.ts";
import { exists, makeFolder, reasonOf } from "./disk.ts";
import { installed } from "./installation.ts";
import {
  configFor,
  gameTasks,
  hasDenoConfig,
  hasPackageJson,
  linksQuadrille,
  rootSettings,
  workspaceOf,
} from "./new_project.ts";
import { foldersFrom, isInside, wayTo } from "./paths.ts";
import test from "./template/game.test.ts.txt" with { type: "text" };
import game from "./template/game.ts.txt" with { type: "text" };
import readme from "./template/README.md.txt" with { type: "text" };

const MAX_NAME_LENGTH = 40;
/** Where the game goes in a project whose settings do not lead to Quadrille. */
const SUBFOLDER = "game";

/** The nearest thing to a folder's name that `defineGame` accepts. */
function gameName(folder: string): string {
  return basename(folder).match(/\w+/g)?.join("-").slice(0, MAX_NAME_LENGTH) ?? "game";
}

function reachesQuadrille(folder: string): boolean {
  return linksQuadrille(workspaceOf(folder) ?? folder);
}

async function projectFiles(
  folder: string,
  name: string,
  quadrille: string,
): Promise<Record<string, string>> {
  const named = (text: string): string => text.replaceAll("{{name}}", name);
  const source = { "game.ts": named(game), "game.test.ts": test };
  if (hasDenoConfig(folder)) return source;
  const keepsReadme = hasPackageJson(folder) && await exists(join(folder, "README.md"));
  return {
    "deno.json": configFor(folder, quadrille),
    ...source,
    ...!keepsReadme && { "README.md": named(readme) },
    ...!await exists(join(folder, ".gitignore")) && { ".gitignore": "dist/\n" },
  };
}

/** What the author should add to settings that were there before, which we never edit. */
function adviceFor(folder: string, quadrille: string): string[] {
  const advice: string[] = [], workspace = workspaceOf(folder);
  const add = (reason: string, to: string, settings: object): number =>
    advice.push(
      `${reason}, add to the Deno settings in ${to}:\n${JSON.stringify(settings, null, 2)}`,
    );
  const root = workspace ?? folder;
  const outer = foldersFrom(dirname(folder)).find(hasDenoConfig);
  if (workspace && !reachesQuadrille(folder)) {
    add("Before that", workspace, rootSettings(workspace, quadrille));
  } else if (
    (workspace || hasDenoConfig(folder)) && hasPackageJson(root) &&
    !configIn(root)?.nodeModulesDir
  ) add("Before that", root, { nodeModulesDir: "none" });
  if (hasDenoConfig(folder)) {
    add("To have tasks for it", folder, { tasks: gameTasks() });
  } else if (outer && !workspace && !reachesQuadrille(outer)) {
    const apart = [folder, quadrille].filter((path) => isInside(outer, path));
    add("So that your own tests leave it out", outer, {
      exclude: apart.map((path) => wayTo(outer, path)),
    });
  }
  return advice;
}

export const newCommand: Subcommand = {
  summary: "Writes a small game with a test, a README and tasks.\n" +
    "DIR may be a project already. No file is ever overwritten.",
  subject: "DIR",
  flags: {},
  async run({ subject }): Promise<Report> {
    if (!subject) throw new Error("new needs a folder's name, such as: new my-game");
    await makeFolder(subject);
    const given = await Deno.realPath(subject), quadrille = await Deno.realPath(installed("."));
    // Only a deno.json of the game's own can link Quadrille, and a workspace's member may not.
    const goesBelow = (hasDenoConfig(given) || hasPackageJson(given) && !!workspaceOf(given)) &&
      !reachesQuadrille(given);
    const folder = goesBelow ? join(subject, SUBFOLDER) : subject;
    const real = goesBelow ? join(given, SUBFOLDER) : given;
    if (goesBelow && await exists(real)) {
      throw new Error(`${subject} already has ${SUBFOLDER}: name a new folder inside it`);
    }
    const files = await projectFiles(real, gameName(given), quadrille);
    const names = Object.keys(files), taken: string[] = [];
    for (const name of names) if (await exists(join(folder, name))) taken.push(name);
    if (taken.length > 0) {
      throw new Error(`${folder} already has ${taken.join(", ")}: choose another folder`);
    }
    const advice = adviceFor(real, quadrille);
    const play = "deno.json" in files ? "deno task dev" : gameTasks().dev;
    await makeFolder(folder);
    for (const [name, text] of Object.entries(files)) {
      const path = join(folder, name);
      await Deno.writeTextFile(path, text, { createNew: true }).catch((error) => {
        throw new Error(`Cannot write ${path}: ${reasonOf(error)}`);
      });
    }
    return {
      json: { folder, files: names },
      text: [
        `Wrote ${names.join(", ")} in ${folder}`,
        `To play it, run there: ${play}`,
        ...advice,
      ].join("\n"),
    };
  },
};
