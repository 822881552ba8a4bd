/**
 * `deno task pack [FILE]` writes the package as one tarball: the source, which Deno links as it does
 * a clone, and JavaScript with declarations for npm. `deno pack` and `npm pack` name the top folder
 * "package", where projects link vendor/quadrille, so this calls the `tar` library itself.
 *
 * @module
 */
import { create, WriteEntry } from "tar";
import config from "../deno.json" with { type: "json" };
import { messageOf } from "../src/core/describe.ts";
import { exists, readFile, writeFile } from "../src/tools/disk.ts";
import { installed } from "../src/tools/installation.ts";
import { compile } from "./compile.ts";
import { denoJson, LIB, NPM_ENTRIES, packageJson } from "./manifests.ts";

const FOLDERS = "assets components docs entries examples games src systems".split(" ");
const FILES = ["LICENSE", "README.md"];
/** Some tools take a time of 0 for a fault. */
const MODIFIED = new Date("2000-01-01");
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

/** It records no user and no true time, so the same files give the same bytes. */
async function tarball(files: ReadonlyMap<string, Uint8Array | string>): Promise<Uint8Array> {
  const entries = [...files.keys()].sort().map((path) =>
    new WriteEntry({ path: `quadrille/${path}`, mode: 0o644, mtime: MODIFIED }, files.get(path)!)
  );
  return new Uint8Array(await new Response(create({ gzip: { level: 9 } }, entries)).arrayBuffer());
}

async function pack(out: string): Promise<void> {
  const entries = Object.values(config.exports).map((path) => path.replace("./", ""));
  const paths = [...FILES, ...entries, ...(await Promise.all(FOLDERS.map(filesIn))).flat()];
  const compiled = compile(NPM_ENTRIES.map(([, path]) => path));
  const files = new Map<string, Uint8Array | string>([
    ["deno.json", denoJson()],
    ["package.json", packageJson(compiled.packages)],
  ]);
  for (const path of paths) files.set(path, await readFile(installed(path)));
  for (const [path, text] of compiled.files) files.set(`${LIB}/${path}`, text);
  const bytes = await tarball(files);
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
