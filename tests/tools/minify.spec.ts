import assert from "node:assert/strict";
import ts from "typescript";
import config from "../../deno.json" with { type: "json" };
import { INTERNAL_NAMES } from "../../src/tools/bundler/minify/internal_names.ts";
import { mountsStayInside } from "../../src/tools/bundler/minify/mount_access.ts";
import { parseScript } from "../../src/tools/bundler/minify/syntax.ts";
import { dropUnusedMethods } from "../../src/tools/bundler/minify/unused_methods.ts";
import { ROOT } from "../support/tools/dev_server.ts";
import { deno, project } from "../support/tools/project.ts";

Deno.test("a mount stays inside only if its result is dropped and no option is given the run", () => {
  const staysInside = (code: string) => {
    const script = parseScript(`import { mount } from "./part.js"; ${code}`);
    return mountsStayInside([script], [script]);
  };
  for (
    const code of [
      "mount(game, canvas);",
      "if (ready) await mount(game, canvas, { seed: 1, settings, onError() {} });",
    ]
  ) assert.ok(staysInside(code), code);
  for (
    const code of [
      "const mounted = await mount(game, canvas);",
      "mount(game, canvas).then(keep);",
      "(await mount(game, canvas)).run.save();",
      "start(() => mount(game, canvas));",
      "start(mount);",
      "globalThis.engine = { mount };",
      "export { mount };",
      "export { mount as start };",
      "mount(game, canvas, options);",
      "mount(...given);",
      "mount(game, canvas, { ...options });",
      "mount(game, canvas, { [seed]: keep });",
      ...["onTick", "onEnd", "driver", "__proto__"].map((it) => `mount(a, b, { ${it}: keep });`),
      "class Simulation extends Run {}",
      "keep(mount2(game, canvas));",
      "eval(text);",
    ]
  ) assert.ok(!staysInside(code), code);
});

Deno.test("the methods that go are those that nothing running can call", () => {
  const [{ code }] = dropUnusedMethods([parseScript(`// ${ROOT}src/time/run.ts
var Run = class {
  constructor() { this.called(); const { taken } = this; this.written = this.read; }
  called() { helper(this); }
  viaHelper() { this.#hidden(); }
  #hidden() {}
  get taken() {}
  set written(value) {}
  get read() {}
  set read(gone1) {}
  gone2() { this.gone3(); }
  gone3() { this.gone2(); gone4(); }
};
function helper(run) { run.viaHelper(); }
function gone4() {}
// ${ROOT}games/mine.ts
var Mine = class { mine() { canvas.gone2(); } };`)]);
  assert.deepEqual(code.match(/gone\d/g), ["gone2"]);
  for (const kept of ["called() {", "viaHelper() {", "#hidden() {", "get taken", "set written"]) {
    assert.ok(code.includes(kept), kept);
  }
  assert.match(code, /get read[^]*function helper[^]*mine\(\)/);
});

Deno.test("no name that a build shortens is public, or a browser's", () => {
  const libs = ts.getDefaultLibFilePath({}).replace(/[^/\\]+$/, "");
  const webGpu = new URL("dist/index.d.ts", import.meta.resolve("@webgpu/types/package.json"));
  const declarations = [...Deno.readDirSync(libs)].filter(({ name }) => /^lib\.(dom|es)/.test(name))
    .map(({ name }): string | URL => libs + name).concat(webGpu)
    .map((file) => Deno.readTextFileSync(file)).join("\n");
  const taken = new Set([
    ...declarations.match(/(?<=^\s*(readonly |get |set )?)\w+(?=\??[:(<])/gm)!,
    ...["docs/api.txt", "tests/released/api-1.txt"]
      .flatMap((file) => Deno.readTextFileSync(ROOT + file).match(/\w+/g)!),
  ]);
  assert.ok(["bytesPerRow", "findLast", "onTick"].every((name) => taken.has(name)));
  assert.deepEqual(INTERNAL_NAMES.filter((name) => taken.has(name)), []);
});

/** Has fields and keys with the engine's internal names, and relations of its own from bitecs. */
const NAMESAKES = `
import * as q from "@quadrille/core";
import * as ecs from "bitecs";
const Mine = q.defineComponent("Mine", { stale: "u8", loans: "text" }), Tag = q.defineComponent("Tag");
export default q.defineGame({
  name: "namesakes",
  field: { width: 4, height: 4 },
  settings: { atlas: 1 },
  systems: [(world) => {
    const entity = world.spawn(Mine({ stale: world.random.range(0, 9), loans: "x" }));
    if (world.tick % 3) world.add(entity, Tag());
    for (const other of world.each(Mine, q.not(Tag))) if (world.tick % 7 === 0) world.despawn(other);
    for (const other of world.each(Tag)) if (world.tick % 5 === 0) world.remove(other, Tag);
  }],
});
const world = ecs.createWorld(), ChildOf = ecs.createRelation(ecs.withAutoRemoveSubject);
const [parent, child] = [ecs.addEntity(world), ecs.addEntity(world)];
ecs.addComponent(world, child, ChildOf(parent));
ecs.removeEntity(world, parent);
console.log(ecs.entityExists(world, child));`;

const playing = (...games: string[]) => `
import { replay, resume, simulate } from "@quadrille/core";
${games.map((from, i) => `import game${i} from "${from}";`).join("")}
for (const game of [${games.map((_, i) => `game${i}`)}]) {
  const run = simulate(game, { seed: 7 });
  game.demo ? run.autoplay(150) : run.step(150);
  console.log(run.save(), replay(game, run.record()).hash(), resume(game, run.save()).seek(3).save());
}`;

/** Internal names in data, in a subclass and behind re-exports, and code that a minifier might change. */
const ORDINARY = `
import { defineComponent, Position, World } from "./again.js";
import * as again from "./again.js";
import words from "./words.json" with { type: "json" };
import library from "./library.txt" with { type: "text" };
const log = (...values) => console.log(JSON.stringify(values));
log(library, words, words[["regi", "stry"].join("")], "arrays" in words, Object.keys(again).sort());

class Mine extends World {
  holds = 1;
  get used() { return this.holds + this.tick; }
}
const world = new Mine({ field: { width: 3, height: 3 } });
const Data = defineComponent("Data", JSON.parse('{ "selection": "u8", "t": "u8", "e": "u8" }'));
const entity = world.spawn(Position.at(1, 1), Data(JSON.parse('{ "selection": 4, "t": 1 }')));
const { holds, used } = world;
log(holds, used, Mine.name, world.get(entity, Data), world.hash());

function friction() { const kept = 0.93 ** 17; return kept; }
log(friction());
new Worker(new URL("./think.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => log(data);

let reads = 0;
class Counter { static get next() { return ++reads; } }
const watched = {};
Object.defineProperty(watched, "value", { get: () => ++reads });
Counter.next;
watched.value;
log(reads);
const systems = [function steer() {}];
log(systems[0].name);`;

/** A line like esbuild's, in a tag that terser refuses. */
const REFUSED = `
import { defineGame, simulate } from "@quadrille/core";
const raw = (parts) => parts.raw[0];
const text = raw\`\\u{
// ${ROOT}src/core/world.ts
\`;
const systems = [function steer() {}];
const game = defineGame({ name: "awkward", field: { width: 1, height: 1 }, systems });
console.log(JSON.stringify([text, systems[0].name, simulate(game).step(3).hash()]));`;

Deno.test("a build leaves an author's data, texts, sums and names as they are", async () => {
  await using dir = await project({
    "ordinary.js": ORDINARY,
    "think.js": `const kept = 0.93 ** 17; postMessage(kept); close();`,
    "refused.js": REFUSED,
    "again.js":
      `export { defineComponent, Position, simulate as stale, World } from "@quadrille/core";`,
    "library.txt": `var require_a = __commonJS({\n  "a.js"(exports) { exports.a = 'a'; }\n});\n`,
    "words.json": JSON.stringify(Object.fromEntries(INTERNAL_NAMES.map((name) => [name, 1]))),
  });
  await Promise.all(["ordinary", "refused"].map(async (name) => {
    const command = ["build", `${name}.js`, "--single-file", "--out", name];
    const built = await deno(["run", "-A", "@quadrille/core/cli", ...command], dir.path);
    assert.equal(built.code, 0, built.err);
    const page = Deno.readTextFileSync(dir.file(`${name}/index.html`));
    await dir.write(`${name}/built.js`, /<script type="module">([^]*)<\/script>/.exec(page)![1]);
    const [source, minified] = await Promise.all(
      [`${name}.js`, `${name}/built.js`].map((script) => deno(["run", "-A", script], dir.path)),
    );
    assert.match(source.out, /"steer"/, source.err);
    assert.equal(minified.out, source.out, minified.err);
  }));
});

Deno.test("a build warns of an import that it leaves out, though Deno runs it", async () => {
  await using dir = await project({
    "deno.json": JSON.stringify({ links: [ROOT], nodeModulesDir: "none" }),
    "package.json": JSON.stringify({ type: "module", sideEffects: false }),
    "page.js": `import "./setup.js";`,
    "setup.js": `globalThis.ready = true;`,
  });
  const { out, err } = await deno(
    ["run", "-A", "@quadrille/core/cli", "build", "page.js"],
    dir.path,
  );
  assert.match(out + err, /Ignoring this import[^]*page\.js:1/);
});

Deno.test("the engine asks of bitecs only what its trimmed copy can do", () => {
  const core = [...Deno.readDirSync(`${ROOT}src/core`)]
    .map(({ name }) => Deno.readTextFileSync(`${ROOT}src/core/${name}`)).join("");
  const imported = [...core.matchAll(/\{([^{}]*)\} from "bitecs"/g)]
    .flatMap(([, names]) => names.split(",").map((name) => name.trim().split(" ")[0]));
  assert.deepEqual([...new Set(imported)].filter((name) => name && name !== "type").sort(), [
    ...["Not", "addComponent", "addEntity", "createEntityIndex", "createWorld"],
    ...["query", "removeComponent", "removeEntity"],
  ]);
});

Deno.test("built games write and open the same files as their source does", async () => {
  await using dir = await project({
    "namesakes.js": NAMESAKES,
    "own.js": playing("./namesakes.js"),
    "ours.js": playing("@quadrille/core/games/hitbricks", "@quadrille/core/games/qtsnake"),
  });
  await dir.write(
    "deno.json",
    JSON.stringify({ links: [ROOT], imports: { bitecs: config.imports.bitecs } }),
  );
  for (const entry of ["own.js", "ours.js"]) {
    const built = await deno(["run", "-A", "@quadrille/core/cli", "build", entry], dir.path);
    assert.equal(built.code, 0, built.err);
    const names = [...Deno.readDirSync(dir.file("dist"))].map(({ name }) => `dist/${name}`);
    const code = names.map((name) => Deno.readTextFileSync(dir.file(name))).join();
    assert.ok(!code.includes("markWritten"));
    assert.equal(code.includes("bitecs-isPairComponent"), entry === "own.js");
    const main = names.find((name) => name.includes("main-"))!;
    const [source, minified] = await Promise.all(
      [entry, main].map((script) => deno(["run", "-A", script], dir.path)),
    );
    assert.match(source.out, /^snapshot /m, source.err);
    assert.equal(minified.out, source.out, minified.err);
  }
});
