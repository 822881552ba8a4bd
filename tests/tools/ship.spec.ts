import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { ROOT, startDev } from "../support/tools/dev_server.ts";
import { deno, folder, project, quadrille } from "../support/tools/project.ts";

const build = (cwd: string, ...args: string[]) =>
  deno(["run", "-A", "@quadrille/core/cli", "build", ...args], cwd);
const namesIn = (path: string) => [...Deno.readDirSync(path)].map(({ name }) => name).sort();
const textIn = (path: string) =>
  namesIn(path).map((name) => Deno.readTextFileSync(`${path}/${name}`)).join("");

function succeeds({ code, out, err }: Awaited<ReturnType<typeof deno>>) {
  assert.equal(code, 0, out + err);
}

function fails({ code, err }: Awaited<ReturnType<typeof deno>>, message: RegExp) {
  assert.equal(code, 1);
  assert.match(err, message);
  assert.doesNotMatch(err, /^\s+at /m);
}

Deno.test("a build holds neither the author's tools nor this machine's paths", async () => {
  await using dir = await folder();
  await using dev = await startDev();
  const underDev = await (await fetch(`${dev.url}main.js`)).text();
  for (const flags of [[], ["--single-file"]]) {
    // From a folder with no deno.json, as straight after installing.
    succeeds(
      await deno(["run", "-A", `${ROOT}main.ts`, "build", "--out", ".", ...flags], dir.path),
    );
    const built = textIn(dir.path);
    assert.match(built, /Sokoban/);
    for (const sign of ["q-inspector", "quadrille.place."]) {
      assert.ok(underDev.includes(sign) && !built.includes(sign), sign);
    }
    assert.ok(!built.includes(ROOT) && !built.includes("registry.npmjs"));
  }
  assert.deepEqual(namesIn(dir.path), ["index.html"]);
});

/** All that a built page fetches in order to start, however the build has split its scripts. */
function fetchedFrom(dist: string) {
  const read = (name: string) => Deno.readTextFileSync(`${dist}/${name}`);
  const names = new Set(["index.html", ...namesIn(dist).filter((it) => it.startsWith("main-"))]);
  for (const name of names) {
    for (const [, part] of read(name).matchAll(/(?:from|import) ?"\.\/([^"]+)"/g)) names.add(part);
  }
  const texts = [...names].map(read);
  assert.ok(texts.some((text) => text.includes("@vertex")));
  return { names, texts, gzipped: texts.reduce((sum, text) => sum + gzipSync(text).length, 0) };
}

Deno.test("a page that only mounts a game leaves out the shell and unused systems", async () => {
  const page = Deno.readTextFileSync(`${ROOT}bench/size/one_sprite.ts`);
  await using dir = await project({
    "page.ts": page,
    "held.ts": page.replace("\nmount(", "\nglobalThis.mounted = await mount("),
  });
  succeeds(await build(dir.path, "page.ts"));
  const built = textIn(dir.file("dist"));
  assert.ok(built.includes("Velocity"));
  for (const unused of ["q-shell", "EdgeHit", "TriggerEnter", "Alarm", "quadrille-replay"]) {
    assert.ok(!built.includes(unused), unused);
  }
  const bare = fetchedFrom(dir.file("dist"));
  assert.ok(bare.gzipped <= 35_000, `${bare.gzipped} bytes gzipped`);

  // A page that holds its mount can also record, save, seek and rebind.
  succeeds(await build(dir.path, "held.ts"));
  const held = fetchedFrom(dir.file("dist"));
  assert.ok(held.texts.join().includes("quadrille-replay"));
  assert.ok(held.gzipped <= 39_600, `${held.gzipped} bytes gzipped`);
  assert.deepEqual([...held.names.intersection(bare.names)], ["index.html"]);
});

Deno.test("a build still names the author's systems and the built-in ones in errors", async () => {
  await using dir = await project({
    "page.ts": `import { defineGame, movement, simulate } from "@quadrille/core";
      const draw = () => { throw new Error("no"); };
      function sync() { draw(); }
      for (const system of [draw, sync]) {
        try {
          simulate(defineGame({ name: "x", field: { width: 1, height: 1 }, systems: [system] })).step();
        } catch (error) { console.log(error.system); }
      }
      console.log(movement.name, class Mine {}.name);`,
  });
  succeeds(await build(dir.path, "page.ts"));
  const main = namesIn(dir.file("dist")).find((name) => name.startsWith("main-"));
  const { out, err } = await deno(["run", "--no-config", `dist/${main}`], dir.path);
  assert.equal(out, "draw\nsync\nmovement Mine\n", err);
});

Deno.test("build replaces its own files and no others, and nothing when it fails", async () => {
  await using dir = await project({ "page.ts": "console.log('first');" });
  const dist = dir.file("dist");
  succeeds(await build(dir.path, "page.ts"));
  const [, script] = namesIn(dist);
  await Deno.copyFile(`${dist}/${script}`, `${dist}/main-COPY.js`);
  await dir.write("dist/CNAME", "mine");
  await dir.write("page.ts", "console.log('second');");
  succeeds(await build(dir.path, "page.ts"));
  assert.equal(namesIn(dist).length, 4);
  assert.deepEqual(
    [script, "main-COPY.js", "CNAME"].filter((name) => namesIn(dist).includes(name)),
    ["main-COPY.js", "CNAME"],
  );

  const good = textIn(dist);
  await dir.write("page.ts", "\nconsole.log(;");
  fails(await build(dir.path, "page.ts"), /Unexpected ";"[^]*page\.ts:2/);
  assert.equal(textIn(dist), good);

  await dir.write("page.ts", "console.log('third');");
  await dir.write("dist/index.html", `<!-- Mine -->${Deno.readTextFileSync(`${dist}/index.html`)}`);
  const edited = textIn(dist);
  fails(await build(dir.path, "page.ts"), /index\.html is not from a build, or was edited/);
  assert.equal(textIn(dist), edited);
});

Deno.test("build says what is missing", async () => {
  await using dir = await project({
    "fine.ts": "console.log(1);",
    "import.ts": `import "no-such-package";`,
    "picture.ts": `\nconsole.log(new URL("./gone.png", import.meta.url));`,
  });
  fails(await build(dir.path, "gone.ts"), /Cannot read gone\.ts/);
  fails(await build(dir.path, "import.ts"), /no-such-package/);
  fails(await build(dir.path, "picture.ts"), /Cannot read .*gone\.png[^]*picture\.ts:2/);
  fails(await build(dir.path, "fine.ts", "--out", "fine.ts"), /fine\.ts: it is a file/);
  assert.ok(!namesIn(dir.path).includes("dist"));
});

Deno.test("pictures and sounds are inlined, but not those in comments and strings", async () => {
  const types = { png: "image/png", wav: "audio/wav", ogg: "audio/ogg", mp3: "audio/mpeg" };
  await using dir = await project({
    ...Object.fromEntries(Object.keys(types).map((end) => [`a b.${end}`, end])),
    "page.ts": `// new URL("./comment.png", import.meta.url)
      console.log('new URL("./string.png", import.meta.url)');
      ${Object.keys(types).map((end) => `fetch(new URL("./a b.${end}", import.meta.url))`)}`,
  });
  succeeds(await build(dir.path, "page.ts"));
  const built = textIn(dir.file("dist"));
  for (const [end, type] of Object.entries(types)) {
    assert.ok(built.includes(`data:${type};base64,${btoa(end)}`), end);
  }
  assert.ok(built.includes('new URL("./string.png", import.meta.url)'));
});

Deno.test("dev rebuilds when an inlined file appears or changes", async () => {
  await using dir = await project({ "page.ts": `fetch(new URL("./a.png", import.meta.url));` });
  await using dev = await startDev(["page.ts"], { cwd: dir.path });
  for (const content of ["first", "second"]) {
    await dir.write("a.png", content);
    const deadline = Date.now() + 30_000;
    while (!(await (await fetch(`${dev.url}main.js`)).text()).includes(`base64,${btoa(content)}`)) {
      assert.ok(Date.now() < deadline, `The ${content} picture never arrived`);
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
});

Deno.test("new names the game after any folder, and never overwrites", async () => {
  await using dir = await folder({ "README.md": "mine", ".gitignore": "mine" });
  fails(await quadrille("new", dir.path), /already has README\.md: choose another folder/);
  assert.equal(textIn(dir.path), "minemine");
  fails(await quadrille("new", dir.file("README.md")), /it is a file/);

  const game = dir.file("deep/My $& gäme");
  succeeds(await quadrille("new", game));
  const played = await deno(["task", "quadrille", "run", "game.ts", "--json"], game);
  succeeds(played);
  assert.equal(JSON.parse(played.out).game, "My-g-me");
  assert.ok(JSON.parse(played.out).score > 0, "the demo player scores");
});
