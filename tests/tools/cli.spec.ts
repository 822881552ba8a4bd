import assert from "node:assert/strict";
import { simulate } from "@quadrille/core";
import { decode } from "fast-png";
import skline from "../../games/skline/game.ts";
import { startDev } from "../support/tools/dev_server.ts";
import { deno, DOT_GAME, folder, project, quadrille } from "../support/tools/project.ts";

Deno.test("run plays the demo to the same hash as simulate, and draws a PNG", async () => {
  await using dir = await folder();
  const { out } = await quadrille(
    "run",
    "skline",
    "--seed",
    "4",
    "--ticks",
    "60",
    "--settings",
    '{"difficulty":5}',
    "--png",
    dir.file("a.png"),
    "--json",
  );
  const run = simulate(skline, { seed: 4, settings: { difficulty: 5 } }).autoplay(60);
  assert.deepEqual(JSON.parse(out), {
    game: "skline",
    ticks: 60,
    status: "playing",
    hash: run.hash(),
    score: run.score,
  });
  assert.deepEqual(decode(await Deno.readFile(dir.file("a.png"))).data, (await run.pixels()).data);
});

Deno.test("replay plays moves on a level, and exits 1 at a blocked step", async () => {
  await using dir = await folder({ levels: "#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n" });
  const replay = async (moves: string) => {
    const { code, out } = await quadrille(
      "replay",
      dir.file("levels"),
      "--level",
      "2",
      "--moves",
      moves,
      "--json",
    );
    return [code, JSON.parse(out)];
  };
  assert.deepEqual(await replay("2R"), [0, { moves: 2, pushes: 2, solved: true }]);
  assert.deepEqual(await replay("r"), [0, { moves: 1, pushes: 1, solved: false }]);
  assert.deepEqual(await replay("rur"), [1, {
    moves: 1,
    pushes: 1,
    solved: false,
    illegalAtStep: 2,
  }]);
});

Deno.test("a mistake gets exit 1 and one line that names it", async () => {
  const cases: [string[], RegExp][] = [
    [["fly"], /Unknown command "fly"/],
    [["run", "chess"], /Unknown game "chess": use skline/],
    [["run", "skline", "--seed", "x"], /--seed must be a whole number/],
    [["run", "skline", "--tick", "3"], /Unknown flag "--tick"/],
    [["run", "skline", "--settings", "{"], /--settings is not JSON/],
    [["replay", "absent.xsb", "--moves", "r"], /Cannot read absent\.xsb: there is no such file/],
  ];
  for (const [args, message] of cases) {
    const { code, err } = await quadrille(...args);
    assert.match(err, message);
    assert.deepEqual([code, err.trim().split("\n").length], [1, 1]);
  }
  assert.match((await quadrille("dev", "--help")).out, /--port N/);
});

Deno.test("dev serves the bundle alone, refuses a foreign Host and a busy port, and stops on Ctrl-C", async () => {
  await using dev = await startDev();
  const { port } = new URL(dev.url);
  const statusOf = async (path: string, host = `127.0.0.1:${port}`) => {
    using socket = await Deno.connect({ hostname: "127.0.0.1", port: +port });
    await socket.write(
      new TextEncoder().encode(
        `GET ${path} HTTP/1.1\r\nHost: ${host}\r\nConnection: close\r\n\r\n`,
      ),
    );
    const reply = new Uint8Array(12);
    await socket.read(reply);
    return +new TextDecoder().decode(reply).slice(9);
  };
  assert.deepEqual([
    await statusOf("/main.js"),
    await statusOf("/deno.json"),
    await statusOf("/", "other.example"),
  ], [200, 404, 403]);
  assert.match((await quadrille("dev", "--port", port)).err, new RegExp(`Port ${port} is in use`));
  const events = await fetch(`${dev.url}events`);
  assert.equal((await dev.stop()).code, 0);
  await events.text();
});

Deno.test("a project outside the checkout checks, tests and runs its own game", async () => {
  await using dir = await project({
    "game.ts": DOT_GAME,
    "game.test.ts": `
      import { simulate } from "@quadrille/core";
      import game from "./game.ts";
      Deno.test("moves", () => {
        if (simulate(game).step(20).text() !== "..h.") throw new Error("wrong field");
      });`,
  });
  const tested = await deno(["test"], dir.path);
  assert.match(tested.out, /ok \| 1 passed/, tested.err);
  assert.match(
    (await deno(
      ["run", "-A", "@quadrille/core/cli", "run", "./game.ts", "--ticks", "30"],
      dir.path,
    )).out,
    /^\.\.\.h\n/,
  );
});
