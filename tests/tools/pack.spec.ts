import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import config from "../../deno.json" with { type: "json" };
import { ROOT } from "../support/tools/dev_server.ts";
import { MEADOW, packInto, sh, TARBALL } from "../support/tools/installing.ts";
import { deno, folder, project } from "../support/tools/project.ts";

const ENTRIES = Object.keys(config.exports).filter((name) => name !== "./cli")
  .map((name) => config.name + name.slice(1));

Deno.test("pack gives the same bytes each time, with no tests and no machine paths", async () => {
  await using dir = await folder();
  await packInto(dir.path);
  assert.equal((await deno(["task", "pack", dir.file("again.tgz")])).code, 0);
  const [first, second] = [TARBALL, "again.tgz"].map((name) => Deno.readFileSync(dir.file(name)));
  assert.ok(first.length === second.length && first.every((byte, i) => byte === second[i]));
  const text = gunzipSync(first).toString();
  for (const name of ["mod.ts", "lib/mod.js", "lib/mod.d.ts", "package.json"]) {
    assert.ok(text.includes(`quadrille/${name}\0`), name);
  }
  for (const absent of [ROOT, "quadrille/tests/", "playwright-core@", "registry.npmjs"]) {
    assert.ok(!text.includes(absent), absent);
  }
  const { code, err } = await deno(["task", "pack", "mod.ts"]);
  assert.equal(code, 1);
  assert.match(err, /Usage/);
});

/** Plays each game, and prints its hash, its record, and the hash of that record's replay. */
const HASHES = `
import { replay, simulate } from "@quadrille/core";
import { loadMap } from "@quadrille/core/maps";
${ENTRIES.map((entry, i) => `import * as entry${i} from "${entry}";`).join("\n")}
import meadow, { font } from "./meadow.js";
const games = [${ENTRIES.map((_, i) => `entry${i}.default`)}, meadow].filter(Boolean);
console.log(JSON.stringify({
  runs: games.map((game) => {
    const run = simulate(game, { seed: 7 });
    game.demo ? run.autoplay(300) : run.step(60);
    return [run.hash(), replay(game, run.record()).hash(), run.record(), run.save()];
  }),
  width: font.widthOf("AB"),
  missing: await loadMap(new URL("./gone.tmx", import.meta.url)).catch(String)
    .then((text) => /gone.tmx cannot be read: .*no such file/i.test(text)),
}));`;

Deno.test("installed with npm, it passes a strict tsc, and Node gives Deno's hashes", async () => {
  const files = { "hashes.js": HASHES, "meadow.js": MEADOW };
  await using linked = await project(files);
  await using dir = await folder({
    ...files,
    "package.json": `{ "type": "module" }`,
    "game.ts": Deno.readTextFileSync(`${ROOT}src/tools/template/game.ts.txt`),
    "all.ts": `${ENTRIES.map((entry, i) => `export * as entry${i} from "${entry}";`).join("\n")}
      import type { Field } from "@quadrille/core";
      import skline from "@quadrille/core/games/skline";
      import { simulate } from "@quadrille/core";
      // @ts-expect-error: it is internal
      export type Hidden = Field["joinedX"];
      // @ts-expect-error: it is a number
      export const difficulty: string = simulate(skline).settings.difficulty;`,
  });
  for (const { file } of [linked, dir]) {
    cpSync(`${ROOT}docs/samples`, file("public"), { recursive: true });
    cpSync(`${ROOT}docs/samples/pixel.ttf`, file("pixel.ttf"));
  }
  await packInto(dir.path);
  await sh(
    dir.path,
    `npm install --engine-strict ./${TARBALL} ${config.imports.typescript.replace("npm:", "")}`,
  );
  for (const tool of ["esbuild", "terser"]) {
    assert.ok(!existsSync(dir.file(`node_modules/${tool}`)));
  }
  for (const [module, resolution] of [["preserve", "bundler"], ["nodenext", "nodenext"]]) {
    await sh(
      dir.path,
      `npx tsc --noEmit --strict --skipLibCheck false --target es2022 --module ${module} \
        --moduleResolution ${resolution} all.ts game.ts`,
    );
  }

  const inNode = JSON.parse(await sh(dir.path, "node hashes.js"));
  assert.deepEqual(inNode, JSON.parse(await sh(linked.path, "deno run -A hashes.js")));
  assert.ok(inNode.runs.length >= 6 && inNode.width > 0 && inNode.missing);
  for (const [played, replayed] of inNode.runs) assert.equal(replayed, played);
});

Deno.test("the unpacked tarball passes both registries' dry runs", async () => {
  await using dir = await folder();
  await packInto(dir.path);
  await sh(dir.path, `tar -xzf ${TARBALL}`);
  const cwd = dir.file("quadrille");
  assert.match(await sh(cwd, "npm publish --dry-run --offline 2>&1"), /\+ @quadrille\/core@/);
  assert.match(await sh(cwd, "deno publish --dry-run 2>&1"), /Dry run complete/);
});

Deno.test("a linked project that sets no `lib` has the types of the DOM and of Deno", async () => {
  await using dir = await project({
    "page.ts": `import "@quadrille/core";
      for (const canvas of document.querySelectorAll("canvas")) canvas.title = Deno.cwd();`,
  });
  const { code, err } = await deno(["check", "page.ts"], dir.path);
  assert.equal(code, 0, err);
});
