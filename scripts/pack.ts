/**
 * `deno task pack [FILE]` writes the package as a tarball. It holds the source, where `deno pack`
 * would compile it for npm: so it installs just as a clone does, with the same types and versions.
 *
 * @module
 */
import config from "../deno.json" with { type: "json" };
import { messageOf } from "../src/core/describe.ts";
import { exists, readFile, writeFile } from "../src/tools/disk.ts";
import { installed } from "../src/tools/installation.ts";
import { tarball } from "./tarball.ts";

const FOLDERS = "assets components docs entries examples games src systems".split(" ");
const FILES = ["LICENSE", "README.md"];
const TEST_DEPENDENCIES = ["axe-core", "fast-check", "playwright-core", "typescript"];
/** What editors, builds and installs leave behind. */
const LITTER = /^\.|~$|\.(orig|part|tgz)$|^(dist|node_modules)$/;

async function filesIn(folder: string): Promise<string[]> {
  const found: string[] = [];
  if (!await exists(installed(folder))) return found;
  for await (const { name, isFile, isDirectory } of Deno.readDir(installed(folder))) {
    if (LITTER.test(name)) continue;
    if (isFile) found.push(`${folder}/${name}`);
    if (isDirectory) found.push(...await filesIn(`${folder}/${name}`));
  }
  return found;
}

/** deno.json, less what only the repository needs. */
function packedConfig(): string {
  const { dev, build, quadrille } = config.tasks;
  const imports = Object.fromEntries(
    Object.entries(config.imports).filter(([name]) => !TEST_DEPENDENCIES.includes(name)),
  );
  return `${JSON.stringify({ ...config, tasks: { dev, build, quadrille }, imports }, null, 2)}\n`;
}

async function pack(out: string): Promise<void> {
  const entries = Object.values(config.exports).map((path) => path.replace("./", ""));
  const paths = [...FILES, ...entries, ...(await Promise.all(FOLDERS.map(filesIn))).flat()];
  const files = new Map<string, Uint8Array>();
  files.set("quadrille/deno.json", new TextEncoder().encode(packedConfig()));
  for (const path of paths.sort()) files.set(`quadrille/${path}`, await readFile(installed(path)));
  const bytes = tarball(files);
  await writeFile(out, bytes);
  console.log(`Wrote ${out}: ${files.size} files, ${Math.round(bytes.length / 1000)} kB`);
}

try {
  const [out = `quadrille-core-${config.version}.tgz`, ...rest] = Deno.args;
  if (rest.length > 0 || !/^[^-].*\.(tgz|tar\.gz)$/.test(out)) {
    throw new Error("Usage: deno task pack [FILE.tgz]");
  }
  await pack(out);
} catch (error) {
  console.error("%s", `error: ${messageOf(error)}`);
  Deno.exitCode = 1;
}
