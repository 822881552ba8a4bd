import { createHash } from "node:crypto";
import { join } from "node:path";
import { exists, makeFolder, writeFile } from "./disk.ts";
import { separateName } from "./bundler/file_store.ts";
import type { Site } from "./site.ts";

/** The names that a build writes, and the drafts of them that a killed build leaves. */
const SITE_FILE =
  /^(index\.html|(main|part)-\w+\.js|file-[\da-f]{16}(\.\w+)?)(\.[\da-f-]{36}\.part)?$/;

/** A last line that proves a file to be ours and unchanged, so the folder needs no list of them. */
function stamp(name: string, text: string): string {
  const hash = createHash("sha256").update(`${name}\n${text}`).digest("hex").slice(0, 16);
  const words = `Built by Quadrille ${hash}`;
  return name.endsWith(".html") ? `<!-- ${words} -->\n` : `// ${words}\n`;
}

async function isOurs(folder: string, name: string): Promise<boolean> {
  const path = join(folder, name);
  if (!SITE_FILE.test(name) || !(await Deno.lstat(path)).isFile) return false;
  if (name.endsWith(".part")) return true;
  if (name.startsWith("file-")) return name === separateName(name, await Deno.readFile(path));
  const text = await Deno.readTextFile(path), body = text.slice(0, -stamp(name, "").length);
  return text === body + stamp(name, body);
}

/**
 * Puts a site in a folder, in place of an earlier build, and leaves all other files alone. The page
 * is replaced after its scripts arrive and before the old ones go, so the site is whole throughout.
 */
export async function writeSite(folder: string, site: Site): Promise<void> {
  await makeFolder(folder);
  for (const name of site.keys()) {
    const path = join(folder, name);
    if (await exists(path) && !await isOurs(folder, name)) {
      throw new Error(
        `${path} is not from a build, or was edited since: move it, or choose another folder with --out`,
      );
    }
  }
  for (const [name, content] of site) {
    const stamped = typeof content === "string" ? content + stamp(name, content) : content;
    await writeFile(join(folder, name), stamped);
  }
  for (const { name } of await Array.fromAsync(Deno.readDir(folder))) {
    if (!site.has(name) && await isOurs(folder, name)) await Deno.remove(join(folder, name));
  }
}
