import assert from "node:assert/strict";
import { ROOT, startDev } from "../support/tools/dev_server.ts";
import { folder } from "../support/tools/project.ts";
import { startRegistry, tree } from "../support/tools/registry.ts";

async function deno(cwd: string, args: string[], env = {}) {
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args,
    cwd,
    env: { NO_COLOR: "1", ...env },
  }).output();
  return { code, out: new TextDecoder().decode(stdout), err: new TextDecoder().decode(stderr) };
}

/** The tool runs by its own settings, so that each project shows only what the bundler does. */
const build = (cwd: string, entry: string, out: string, env = {}) =>
  deno(cwd, ["run", "-A", `${ROOT}main.ts`, "build", entry, "--out", out], env);

/** Builds, and returns what the script prints when it can reach nothing but its own folder. */
async function built(cwd: string, entry = "page.ts", env = {}) {
  await using site = await folder();
  const { code, err } = await build(cwd, entry, site.path, env);
  assert.deepEqual({ code, err: err.replace(/^Download .*\n/gm, "") }, { code: 0, err: "" });
  const main = [...Deno.readDirSync(site.path)].find(({ name }) => name.startsWith("main-"))!.name;
  assert.ok(!Deno.readTextFileSync(site.file(main)).includes(cwd), "no path of this machine");
  // The script ends by looking for the page's <main>.
  await site.write("run.js", `globalThis.document = {}; await import("./${main}");`);
  const flags = ["--no-config", "--no-remote", "--no-npm", "--allow-read=."];
  const ran = await deno(site.path, ["run", ...flags, "run.js"]);
  assert.equal(ran.err, "");
  return ran.out.trim();
}

/** Deno itself, and then the built page, must both print `expected`. */
async function bothPrint(expected: string, cwd: string, entry = "page.ts", env = {}) {
  const direct = await deno(cwd, ["run", "-A", entry], env);
  assert.equal(direct.out.trim(), expected, direct.err);
  assert.equal(await built(cwd, entry, env), expected);
}

const says = (word: string) => `export default ${JSON.stringify(word)};`;

Deno.test("jsr: packages are bundled, with subpaths, versions, dependencies and files", async () => {
  await using registry = startRegistry();
  for (const version of ["1.0.0", "2.0.0"]) {
    registry.jsr("@fix/base", version, { ".": "./mod.ts" }, { "mod.ts": says(`base${version}`) });
  }
  await registry.npm("@fix/plain", "1.0.0", {}, { "index.js": `module.exports = "npm";` });
  registry.jsr("@fix/top", "1.2.0", { ".": "./mod.ts", "./sub": "./src/sub.ts" }, {
    "mod.ts": `import base from "jsr:@fix/base@1"; import npm from "npm:@fix/plain@1";
      import sub from "./src/sub.ts"; export default [base, npm, sub] as string[];`,
    "src/sub.ts": `import data from "../data.json" with { type: "json" };
      export default data.word + await (await fetch(new URL("./a.bin", import.meta.url))).text();`,
    "data.json": { word: "süb" },
    "src/a.bin": "+file",
  });
  for (const vendor of [false, true]) {
    await using dir = await tree({
      ".npmrc": registry.npmrc,
      "deno.json": { vendor, imports: { "@fix/top": "jsr:@fix/top@^1" } },
      "page.ts": `import top from "@fix/top"; import sub from "@fix/top/sub";
        console.log(...top, sub, (await import("jsr:@fix/base@2")).default);`,
    });
    await bothPrint("base1.0.0 npm süb+file süb+file base2.0.0", dir.path, "page.ts", registry.env);
  }
});

Deno.test("modules at addresses are carried, with what they import and refer to", async () => {
  await using registry = startRegistry();
  const { url } = registry;
  registry.serve({
    "latest": new URL(`${url}v2/mod`),
    "v2/mod": `import near from "./near.js?x=1"; import mapped from "mapped";
      import text from "./words.txt" with { type: "text" };
      const read = async (url: URL) => (await (await fetch(url)).text()).length;
      export function named() {}
      export default [near, mapped, text, await read(new URL("./a b.png", import.meta.url)),
        await read(new URL("../large.png?v=1", import.meta.url))];`,
    "v2/near.js": says("near"),
    "v2/words.txt": "text",
    "v2/a b.png": "12345",
    "large.png": "x".repeat(9000),
    "late.ts": says("late"),
    "folder.js": `console.log(new URL("./v2/", import.meta.url).href);`,
    "worker.js": `new Worker(new URL("./think.ts", import.meta.url), { type: "module" });`,
    "think.ts": `import late from "./late.ts"; console.log(late); self.close();`,
  });
  await using dir = await tree({
    "deno.json": { imports: { mapped: `data:text/javascript,${says("mapped")}` } },
    "page.ts": `import list, { named } from "${url}latest"; import same from "${url}v2/mod";
      import data from "data:application/typescript;base64,${btoa("export default 1 as number")}";
      console.log(...list, list === same, named.name, data, (await import("${url}late.ts")).default);`,
    "worker.ts": `import "${url}worker.js";`,
    "gone.ts": `\nimport("${url}gone.js");`,
    "folder.ts": `import "${url}folder.js";`,
  });
  await bothPrint("near mapped text 5 9000 true named 1 late", dir.path);
  await bothPrint("late", dir.path, "worker.ts");
  const gone = await build(dir.path, "gone.ts", "dist");
  assert.equal(gone.code, 1);
  assert.match(gone.err, /not found.*gone\.js[^]*gone\.ts:2/);
  assert.match((await build(dir.path, "folder.ts", "dist")).err, /does not carry this file/);
});

async function publishPackages(registry: ReturnType<typeof startRegistry>) {
  for (const version of ["1.0.0", "2.0.0"]) {
    await registry.npm("@fix/leaf", version, {}, { "index.js": `module.exports = "${version}";` });
  }
  await registry.npm("@fix/old", "1.0.0", {
    main: "./lib/node.js",
    browser: { "./lib/node.js": "./lib/web.js", fs: false },
    dependencies: { "@fix/leaf": "1", renamed: "npm:@fix/leaf@2" },
  }, {
    "lib/node.js": `module.exports = "node";`,
    "lib/web.js":
      `require("fs"); module.exports = ["web", require("@fix/leaf"), require("renamed")];`,
    "lib/extra.js": `exports.extra = require("../extra.json");`,
    "extra.json": `"extra"`,
  });
  const either = (name: string) => ({ browser: `./web/${name}.js`, default: `./node/${name}.js` });
  await registry.npm("@fix/new", "1.0.0", {
    type: "module",
    exports: { ".": either("main"), "./parts/*": either("*") },
    imports: { "#own": either("own") },
  }, {
    "web/main.js": `export { default } from "#own";`,
    "web/own.js": says("own"),
    "web/one.js": says("one"),
    "web/two.js": says("two"),
    ...Object.fromEntries(["main", "one", "two"].map((name) => [`node/${name}.js`, says("node")])),
  });
}

for (const mode of ["none", "auto", "manual", undefined]) {
  Deno.test(`npm packages give their browser's files, with nodeModulesDir ${mode}`, async () => {
    await using registry = startRegistry();
    await publishPackages(registry);
    await using dir = await tree({
      ".npmrc": registry.npmrc,
      "package.json": { dependencies: { "@fix/old": "1", "@fix/new": "1", "@fix/leaf": "2" } },
      "deno.json": { nodeModulesDir: mode, imports: { alias: "npm:@fix/new@1/parts/two" } },
      "page.ts": `import old from "@fix/old"; import { extra } from "@fix/old/lib/extra.js";
        import own from "@fix/new"; import one from "npm:@fix/new@1/parts/one";
        import two from "alias"; import leaf from "@fix/leaf";
        console.log(...old, extra, own, one, two, leaf);`,
    });
    if (mode === "manual" || !mode) {
      const early = await build(dir.path, "page.ts", "dist");
      assert.match(early.err, /@fix\/old[^]*deno install/);
      assert.equal((await deno(dir.path, ["install"])).code, 0);
    }
    assert.equal(await built(dir.path), "web 1.0.0 2.0.0 extra own one two 2.0.0");
  });
}

Deno.test("import maps are followed: in a deno.jsonc or a file apart, with scopes", async () => {
  const map = JSON.stringify({
    imports: { word: "./a.ts", "lib/": "./deep/lib/", "./old.ts": "./a.ts" },
    scopes: { "./deep/": { word: "./b.ts" } },
  });
  const files = {
    "a.ts": says("a"),
    "b.ts": says("b"),
    "old.ts": says("old"),
    "deep/lib/c.ts": `export { default } from "word";`,
    "page.ts": `import a from "word"; import c from "lib/c.ts"; import old from "./old.ts";
      console.log(a, c, old);`,
  };
  for (
    const config of [
      { "deno.jsonc": `// A comment\n${map}` },
      { "deno.json": { importMap: "./map.json" }, "map.json": map },
    ] as Record<string, string | object>[]
  ) {
    await using dir = await tree({ ...files, ...config });
    await bothPrint("a b a", dir.path);
  }
});

Deno.test("a workspace's members keep their own imports and JSX options, from any folder", async () => {
  const runtime = (tag: string) => `export const jsx = (name) => "${tag}:" + name, jsxs = jsx;`;
  await using dir = await tree({
    "deno.json": {
      workspace: ["game", "ui"],
      compilerOptions: { jsxFactory: "h" },
      imports: { "shared/jsx-runtime": "./shared.js", "own/jsx-runtime": "./own.js" },
    },
    "shared.js": runtime("shared"),
    "own.js": runtime("own"),
    "game/deno.json": {
      imports: { word: "./word.ts" },
      compilerOptions: { jsx: "react-jsx", jsxImportSource: "shared" },
    },
    "game/word.ts": says("game"),
    "game/src/pragma.jsx": `/** @jsxImportSource own */ export default <u />;`,
    "game/src/page.tsx": `import word from "word"; import ui from "@fix/ui";
      import pragma from "./pragma.jsx"; console.log(word, <a />, pragma, ...ui);`,
    "ui/deno.jsonc": `{ "name": "@fix/ui", "exports": "./mod.tsx", /* // */
      "imports": { "word": "./word.ts", }, "compilerOptions": { "jsx": "react" } }`,
    "ui/word.ts": says("ui"),
    "ui/mod.tsx": `import word from "word"; const h = (name: string) => "h:" + name;
      export default [word, <b />];`,
  });
  const expected = "game shared:a own:u ui h:b";
  await bothPrint(expected, dir.path, "game/src/page.tsx");
  await bothPrint(expected, dir.file("game/src"), "page.tsx");
  await using elsewhere = await folder();
  await bothPrint(expected, elsewhere.path, dir.file("game/src/page.tsx"));
});

Deno.test("JSX from npm builds in each automatic form, and old decorators run", async () => {
  const { preact } = JSON.parse(Deno.readTextFileSync(`${ROOT}deno.json`)).imports;
  for (const jsx of ["react-jsxdev", "precompile"]) {
    await using dir = await tree({
      "deno.json": {
        imports: { preact },
        compilerOptions: { jsx, jsxImportSource: "preact", experimentalDecorators: true },
      },
      "page.tsx": `const Hero = () => null, show = (_: object, key: string) => console.log(key);
        class A { @show jump() {} }
        console.log((<Hero size={2} />).props.size, A.name);`,
    });
    await bothPrint("jump\n2 A", dir.path, "page.tsx");
  }
});

/** Exports `twice`, which calls the `one` of ./one.js and doubles it. */
const WASM = Uint8Array.from(
  "\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7f\x02\x10\x01\x08./one.js\x03one\0\0\x03\x02\x01\0" +
    "\x07\x09\x01\x05twice\0\x01\x0a\x09\x01\x07\0\x10\0\x41\x02\x6c\x0b",
  (letter) => letter.charCodeAt(0),
);

Deno.test("any name will do, and JSON, text, CommonJS and WebAssembly are imported", async () => {
  const home = "my [gäme] #1 100% ^~|'$&", entry = "pa*ge? {x}.TS";
  await using dir = await tree({
    [`${home}/deno.json`]: { imports: { word: "./w%20%231.ts" } },
    [`${home}/w #1.ts`]: says("word"),
    [`${home}/[a] b%.mts`]: `export { default } from "word";`,
    [`${home}/data.json`]: { n: 1 },
    [`${home}/level`]: "level",
    [`${home}/old.cjs`]: `module.exports = "cjs";`,
    [`${home}/one.js`]: "export const one = () => 21;",
    [`${home}/sum.wasm`]: WASM,
    [`${home}/${entry}`]: `import word from "./[a]%20b%25.mts"; import cjs from "./old.cjs";
      import data from "./data.json" with { type: "json" }; import { twice } from "./sum.wasm";
      import level from "./level" with { type: "text" };
      console.log(word as string, data.n, level, cjs, twice());`,
  });
  await bothPrint("word 1 level cjs 42", dir.file(home), entry);
});

Deno.test("a page that imports a part of Node is told so, and where", async () => {
  await using dir = await tree({
    "deno.json": { imports: { files: "node:fs" } },
    "page.ts": `import "node:path";\nimport "files";\nimport "./old.cjs";`,
    "old.cjs": `require("os");`,
  });
  const { code, err } = await build(dir.path, "page.ts", "dist");
  assert.equal(code, 1);
  for (const [name, place] of [["node:path", "ts:1"], ["node:fs", "ts:2"], ["node:os", "cjs:1"]]) {
    assert.match(err, new RegExp(`"${name}" is a part of Node.*browsers lack.*\\s+\\S+${place}`));
  }
});

Deno.test("dev rebuilds when the import map is mended or changed", async () => {
  await using dir = await tree({
    "deno.json": { importMap: "./map.json" },
    "map.json": { imports: {} },
    "a.ts": says("the first"),
    "b.ts": says("the second"),
    "page.ts": `import word from "word"; console.log(word);`,
  });
  await using dev = await startDev(["page.ts"], { cwd: dir.path });
  for (const [word, text] of [["./a.ts", "the first"], ["./b.ts", "the second"]]) {
    await dir.put({ "map.json": { imports: { word } } });
    const deadline = Date.now() + 60_000;
    while (!(await (await fetch(`${dev.url}main.js`)).text()).includes(text)) {
      assert.ok(Date.now() < deadline, `${text} never arrived`);
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
});
