import { basename, isAbsolute, join, relative, sep } from "node:path";
import type { Report, Subcommand } from "./command.ts";
import { exists, makeFolder, reasonOf } from "./disk.ts";
import { installed } from "./installation.ts";
import test from "./template/game.test.ts.txt" with { type: "text" };
import game from "./template/game.ts.txt" with { type: "text" };
import readme from "./template/README.md.txt" with { type: "text" };

const CLI = "deno run -A @quadrille/core/cli";
const MAX_NAME_LENGTH = 40;

/** The nearest thing to a folder's name that `defineGame` accepts. */
function gameName(folder: string): string {
  return basename(folder).match(/\w+/g)?.join("-").slice(0, MAX_NAME_LENGTH) ?? "game";
}

function configFor(folder: string, quadrille: string): string {
  const path = relative(folder, quadrille).replaceAll(sep, "/");
  const isInside = !isAbsolute(path) && path.split("/")[0] !== "..";
  const config = {
    // Relative, so that the two folders can be moved or committed together.
    links: [isInside ? `./${path}` : path],
    tasks: {
      dev: `${CLI} dev game.ts`,
      test: "deno test --allow-read",
      build: `${CLI} build game.ts`,
      quadrille: CLI,
    },
    fmt: { lineWidth: 100 },
    // Deno takes Tiled's tilesets for TypeScript, and would run Quadrille's tests with the project's.
    exclude: ["dist", "**/*.tsx", ...isInside ? [path] : []],
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}

async function projectFiles(path: string): Promise<Record<string, string>> {
  const folder = await Deno.realPath(path);
  const named = (text: string): string => text.replaceAll("{{name}}", gameName(folder));
  return {
    "deno.json": configFor(folder, await Deno.realPath(installed("."))),
    "game.ts": named(game),
    "game.test.ts": test,
    "README.md": named(readme),
    ...!await exists(join(folder, ".gitignore")) && { ".gitignore": "dist/\n" },
  };
}

export const newCommand: Subcommand = {
  summary: "Writes a small game with a test, a README and tasks.\n" +
    "The project uses the copy of Quadrille that made it. No file is ever overwritten.",
  subject: "DIR",
  flags: {},
  async run({ subject: folder }): Promise<Report> {
    if (!folder) throw new Error("new needs a folder's name, such as: new my-game");
    await makeFolder(folder);
    const files = await projectFiles(folder), names = Object.keys(files), taken: string[] = [];
    // A deno.json of ours would hide the author's deno.jsonc.
    for (const name of [...names, "deno.jsonc"]) {
      if (await exists(join(folder, name))) taken.push(name);
    }
    if (taken.length > 0) {
      throw new Error(`${folder} already has ${taken.join(", ")}: choose another folder`);
    }
    for (const [name, text] of Object.entries(files)) {
      const path = join(folder, name);
      await Deno.writeTextFile(path, text, { createNew: true }).catch((error) => {
        throw new Error(`Cannot write ${path}: ${reasonOf(error)}`);
      });
    }
    return {
      json: { folder, files: names },
      text: `Wrote ${names.join(", ")} in ${folder}\nTo play it, run there: deno task dev`,
    };
  },
};
