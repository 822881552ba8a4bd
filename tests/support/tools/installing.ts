import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { ROOT } from "./dev_server.ts";
import { deno } from "./project.ts";

export const TARBALL = "quadrille-core-0.1.0.tgz";
const env = {
  PATH: `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`,
  NO_COLOR: "1",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
};

/** The first block of a language under one of the headings of docs/shipping.md. */
export function manualBlock(heading: string, language: string) {
  const section = Deno.readTextFileSync(`${ROOT}docs/shipping.md`).split(/^#+ /m)
    .find((text) => text.startsWith(`${heading}\n`));
  const code = section?.split(`\`\`\`${language}\n`)[1]?.split("```")[0];
  assert.ok(code, `The manual has no ${language} block under "${heading}"`);
  return code;
}

/** Runs lines in a shell, each of which must succeed, and gives what they print. */
export async function sh(cwd: string, lines: string) {
  const ran = await new Deno.Command("bash", { args: ["-ec", lines], cwd, env }).output();
  const [out, err] = [ran.stdout, ran.stderr].map((bytes) => new TextDecoder().decode(bytes));
  assert.ok(ran.success, `${lines}\n${out}${err}`);
  return out;
}

let packed: Uint8Array | undefined;

/** Puts the tarball in a folder. It is made once for a file of tests. */
export async function packInto(folder: string) {
  const path = join(folder, TARBALL);
  if (packed) return await Deno.writeFile(path, packed);
  const { code, err } = await deno(["task", "pack", path]);
  assert.equal(code, 0, err);
  packed = await Deno.readFile(path);
}

/** Vite's dev server on a free port, with no configuration. */
export async function startVite(cwd: string) {
  const script = `import { createServer } from "vite";
    const server = await createServer({ logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
    console.log((await server.listen()).resolvedUrls.local[0]);`;
  const child = new Deno.Command("node", {
    args: ["--input-type=module", "-e", script],
    cwd,
    stdout: "piped",
  }).spawn();
  let printed = "";
  for await (const chunk of child.stdout) {
    if ((printed += new TextDecoder().decode(chunk)).includes("\n")) break;
  }
  assert.match(printed, /^http:/);
  return {
    url: printed.trim(),
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      await child.status;
    },
  };
}

/** A game with a map from public/, loaded as the manual says, and magenta text in a font file. */
export const MEADOW = `
import * as q from "@quadrille/core";
import { drawMaps, loadMap } from "@quadrille/core/maps";
${manualBlock("With npm and Vite", "js")}
export const font = await q.loadFont(new URL("./pixel.ttf", import.meta.url), { pixelSize: 8 });
const hero = [q.Body({ response: "slide" }), q.Velocity.of(0.1, 0.2)], coin = [q.Trigger()];
export default q.defineGame({
  name: "meadow",
  field: level.field,
  sprites: [level.sheet],
  tiles: drawMaps(level),
  setup: (world) => level.place(world, { solid: "Walls", objects: { hero, coin } }),
  systems: [q.sweep, q.triggers],
  hud: (world, pen) => pen.text("AB", 1, 1, { font, size: 2, tint: 0xff00ff }),
});`;
