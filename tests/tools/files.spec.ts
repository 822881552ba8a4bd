import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import {
  IMAGE_FILE,
  MAP,
  mapProject,
  TILESET,
  TILESET_FILE,
  tilesPng,
} from "../support/tools/content.ts";
import { ROOT, startDev } from "../support/tools/dev_server.ts";
import { deno } from "../support/tools/project.ts";

const build = (cwd: string, ...args: string[]) =>
  deno(["run", "-A", `${ROOT}main.ts`, "build", "page.ts", ...args], cwd);
const namesIn = (path: string, start = "") =>
  [...Deno.readDirSync(path)].map(({ name }) => name).filter((name) => name.startsWith(start))
    .sort();
const textIn = (path: string) =>
  namesIn(path).map((name) => Deno.readTextFileSync(`${path}/${name}`)).join("");
const base64 = (content: string | Uint8Array) => Buffer.from(content).toString("base64");

/** Builds, and runs the built script with no source file in reach. */
async function buildAndRun(cwd: string) {
  const built = await build(cwd);
  assert.equal(built.code, 0, built.err);
  const [main] = namesIn(`${cwd}/dist`, "main-");
  const { out, err } = await deno(["run", "--no-config", "--allow-read=dist", `dist/${main}`], cwd);
  assert.equal(err, "");
  return out;
}

const USE_MAP = `console.log(new URL("./maps/one.tmx", import.meta.url));`;

Deno.test("a site keeps a map's large image apart and its small files in the script, once each", async () => {
  await using dir = await mapProject({
    "maps/two.tmx": MAP.replace("1,1", "0,1"),
    "page.ts": USE_MAP + USE_MAP.replace("one", "two"),
  });
  assert.equal((await build(dir.path)).code, 0);
  const dist = dir.file("dist"), [image, ...others] = namesIn(dist, "file-");
  assert.deepEqual(others, []);
  assert.deepEqual(Deno.readFileSync(`${dist}/${image}`), Deno.readFileSync(dir.file(IMAGE_FILE)));
  assert.equal(textIn(dist).split(base64(TILESET)).length, 2);
  assert.ok(!textIn(dist).includes(dir.path));

  // The next build takes away the old image and a killed build's draft, but no look-alike.
  await dir.put("dist/file-0123456789abcdef.png", "mine");
  await dir.put(`dist/index.html.${crypto.randomUUID()}.part`, "half");
  await dir.put(IMAGE_FILE, tilesPng(0x123456));
  assert.equal((await build(dir.path, "--single-file")).code, 0);
  assert.deepEqual(namesIn(dist), ["file-0123456789abcdef.png", "index.html"]);
  assert.ok(textIn(dist).includes(base64(tilesPng(0x123456))));
});

Deno.test("a build fails on any file that a map lacks, and names it", async () => {
  await using dir = await mapProject({ "page.ts": `\n${USE_MAP}` });
  for (const [file, name] of [[IMAGE_FILE, "100% gräs.png"], [TILESET_FILE, "king's #1.tsx"]]) {
    await Deno.remove(dir.file(file));
    const { code, err } = await build(dir.path);
    assert.equal(code, 1);
    assert.ok(err.includes(name) && err.includes("page.ts:2"), err);
  }
});

Deno.test("any file that a module refers to is carried, however the reference is written", async () => {
  await using dir = await mapProject({
    ...Object.fromEntries(
      ["a.ttf", "it's $5.JPG", "é.json", "bare", "words/de.txt", "words/fr.txt"].map((
        name,
      ) => [name, name]),
    ),
    "words/other.md": "never asked for",
    "unused.bin": "in code that is dropped",
    "other.mts": `export const url = new URL('./a.ttf', import.meta.url);`,
    "page.ts": `import { url } from "./other.mts";
      export const folder = new URL("./words/", import.meta.url);
      const unused = () => new URL("./unused.bin", import.meta.url);
      const urls = [
        url,
        new URL("./it's $5.JPG", import.meta.url),
        new URL('it\\'s $5.JPG', import.meta.url),
        new URL(
          \`./\\u00e9.json\`,
          import.meta.url,
        ),
        import.meta.resolve("./bare"),
        ...["de", "fr"].map((code) => new URL(\`./words/\${code}.txt\`, import.meta.url)),
      ];
      for (const url of urls) console.log(await (await fetch(url)).text());`,
  });
  assert.equal(
    await buildAndRun(dir.path),
    "a.ttf\nit's $5.JPG\nit's $5.JPG\né.json\nbare\nwords/de.txt\nwords/fr.txt\n",
  );
  for (const text of ["never asked for", "in code that is dropped"]) {
    assert.ok(!textIn(dir.file("dist")).includes(base64(text)), text);
  }
});

Deno.test("a build warns of a path that it cannot follow, and fails on a template that fits nothing", async () => {
  await using dir = await mapProject({
    "page.ts": "const name = location.hash;\nfetch(new URL(name, import.meta.url));",
  });
  const warned = await build(dir.path);
  assert.equal(warned.code, 0);
  assert.match(warned.err, /does not carry this file[^]*page\.ts:2/);
  await dir.put("page.ts", "fetch(new URL(`./map/${location.hash}.tmx`, import.meta.url));");
  const failed = await build(dir.path);
  assert.equal(failed.code, 1);
  assert.match(failed.err, /No file fits/);
});

Deno.test("dev follows a map's files as they change, go and come back", async () => {
  await using dir = await mapProject({ "page.ts": USE_MAP });
  await using dev = await startDev(["page.ts"], { cwd: dir.path });
  const events = (await fetch(`${dev.url}events`)).body!.pipeThrough(new TextDecoderStream())
    .getReader();
  const nextBuild = async () =>
    JSON.parse((await events.read()).value!.slice("data: ".length)).errors;
  const script = async () => await (await fetch(`${dev.url}main.js`)).text();
  assert.equal(await nextBuild(), "");

  await dir.put(IMAGE_FILE, tilesPng(0x123456));
  assert.equal(await nextBuild(), "");
  const served = await fetch(dev.url + (await script()).match(/file-\w+\.png/)![0]);
  assert.deepEqual(await served.bytes(), tilesPng(0x123456));

  await Deno.remove(dir.file(TILESET_FILE));
  assert.match(await nextBuild(), /king's #1\.tsx/);
  await dir.put(TILESET_FILE, `${TILESET}\n`);
  assert.equal(await nextBuild(), "");
  assert.ok((await script()).includes(base64(`${TILESET}\n`)));
  await events.cancel();
});

Deno.test("a build's built-in font and sprites are those of the source", async () => {
  await using dir = await mapProject({
    "page.ts": `import game from "@quadrille/core/games/hitbricks";
      for (const sheet of game.sprites) console.log(JSON.stringify(await sheet()));`,
  });
  const { out } = await deno(["run", "--no-check", "page.ts"], dir.path);
  assert.ok(out.length > 50_000);
  assert.ok(await buildAndRun(dir.path) === out);
});
