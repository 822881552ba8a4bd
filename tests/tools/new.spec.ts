import assert from "node:assert/strict";
import { ROOT, startDev } from "../support/tools/dev_server.ts";
import { deno } from "../support/tools/project.ts";
import { tree } from "../support/tools/registry.ts";

async function succeeds(cwd: string, ...args: string[]) {
  const { code, out, err } = await deno(args, cwd);
  assert.equal(code, 0, `deno ${args.join(" ")}\n${out}${err}`);
  return out;
}

/** Runs `new`, checks that the project's files are as they were, and returns the settings it asks for. */
async function makeGame(dir: { path: string; file(name: string): string }, target: string) {
  const files = [...Deno.readDirSync(dir.path)].filter(({ isFile }) => isFile);
  const contents = () => files.map(({ name }) => Deno.readTextFileSync(dir.file(name)));
  const before = contents();
  const out = await succeeds(dir.path, "run", "-A", `${ROOT}main.ts`, "new", target);
  assert.deepEqual(contents(), before);
  return Object.assign({}, ...[...out.matchAll(/^\{$[^]*?^\}$/gm)].map(([it]) => JSON.parse(it)));
}

const passesTests = async (cwd: string, ...flags: string[]) =>
  assert.match(await succeeds(cwd, "test", ...flags), /3 passed/);

/** The game's own test, with no type check, and `dev` by the project's own settings. */
async function works(cwd: string) {
  await passesTests(cwd, "--no-check");
  await using dev = await startDev(["game.ts"], { cwd, cli: "@quadrille/core/cli" });
  assert.match(await (await fetch(`${dev.url}main.js`)).text(), /releaseHazard/);
}

Deno.test("new beside a package.json leaves node_modules to npm, and the game tests and builds", async () => {
  await using dir = await tree({
    "package.json": { name: "site", scripts: { dev: "other" } },
    "README.md": "mine",
    "node_modules/mine/index.js": "",
  });
  assert.deepEqual(await makeGame(dir, "."), {});
  await passesTests(dir.path);
  await works(dir.path);
  await succeeds(dir.path, "task", "build");
  assert.match(Deno.readTextFileSync(dir.file("dist/index.html")), /main-\w+\.js/);
  assert.deepEqual([...Deno.readDirSync(dir.file("node_modules"))].map(({ name }) => name), [
    "mine",
  ]);
});

Deno.test("new in a Deno project that has no link makes a folder that works by itself", async () => {
  await using dir = await tree({ "deno.jsonc": `{ /* mine */ }`, "README.md": "mine" });
  assert.deepEqual(await makeGame(dir, "."), { exclude: ["game"] });
  await works(dir.file("game"));
  const again = await deno(["run", "-A", `${ROOT}main.ts`, "new", "."], dir.path);
  assert.match(again.err, /already has game: name a new folder/);
});

Deno.test("new in a project that links Quadrille writes the game there, and says what to add", async () => {
  await using dir = await tree({ "deno.json": { links: [ROOT] }, "package.json": {} });
  await dir.put({ "deno.json": { links: [ROOT], ...await makeGame(dir, ".") } });
  await works(dir.path);
  assert.match(await succeeds(dir.path, "task", "quadrille", "run", "game.ts"), /score/);
});

Deno.test("new as a workspace's member says what the workspace needs", async () => {
  const workspace = ["./games/*"];
  await using dir = await tree({ "deno.json": { workspace } });
  await dir.put({ "deno.json": { workspace, ...await makeGame(dir, "games/one") } });
  assert.deepEqual(await makeGame(dir, "games/two"), {});
  await works(dir.file("games/two"));
});

Deno.test("new in a member of an npm workspace makes a folder that works by itself", async () => {
  await using dir = await tree({
    "package.json": { workspaces: ["apps/*"] },
    "apps/web/package.json": { name: "web" },
  });
  assert.deepEqual(await makeGame(dir, "apps/web"), {});
  await works(dir.file("apps/web/game"));
});
