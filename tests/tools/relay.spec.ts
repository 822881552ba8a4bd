import assert from "node:assert/strict";
import { defineGame, type Game, localPlayer, replay } from "@quadrille/core";
import duel from "../../games/skline/duel/game.ts";
import { runCommands, type Subcommand } from "../../src/tools/command.ts";
import { relayCommand } from "../../src/tools/relay_command.ts";
import { relayTag } from "../../src/tools/relay_tag.ts";
import { runCommand } from "../../src/tools/run_command.ts";
import { startDev } from "../support/tools/dev_server.ts";
import { deno, folder, project, quadrille } from "../support/tools/project.ts";
import { connect, handshake, startRelay, statusOf, until } from "../support/net/relay.ts";
import { tag, Tally } from "../support/net/tag.ts";

const ARROWS_GAME = `
import { defineGame, playerArrows, Position } from "@quadrille/core";
export default defineGame({
  name: "arrows",
  field: { width: 9, height: 9 },
  actions: { ...playerArrows(1), ...playerArrows(2) },
  setup: (world) => void world.spawn(Position.at(world.random.range(0, 8), 0)),
  systems: [],
});`;

const turns = defineGame({
  ...tag,
  name: "turns",
  turnBased: true,
  demo: (world) => localPlayer(world) === world.tick % 2 + 1 ? [`fire${localPlayer(world)}`] : [],
});
const impure = defineGame({
  ...tag,
  name: "impure",
  systems: [(world) => world.set(Tally, { hits: world.tick > 40 ? ++outside : 0 })],
});
let outside = 0;
const GAMES = [duel, tag, turns, impure, { ...turns, name: "mute", demo: undefined }] as Game[];

/** Runs a command in this process, and gives what `--json` would print, or its error. */
async function outcome(command: Subcommand, ...words: string[]) {
  let result: Record<string, unknown> = {};
  const run: Subcommand["run"] = async (args) => {
    result = await command.run(args).then(
      (report) => ({ ...report!.json as object }),
      (error) => ({ error: error.message }),
    );
  };
  await runCommands({ it: { ...command, run } }, ["it", ...words]);
  return result;
}

Deno.test("run --join brings every seat to one hash, or says why not", async (t) => {
  await using relay = await startRelay();
  await using dir = await project({ "arrows.ts": ARROWS_GAME });
  const join = (game: string, room: string, ticks: number, ...flags: string[]) =>
    outcome(
      runCommand(GAMES),
      game,
      `--join=${relay.address}/${room}`,
      `--ticks=${ticks}`,
      ...flags,
    );
  const seats = (count: number, ...[game, room, ticks, ...flags]: Parameters<typeof join>) =>
    Promise.all(
      Array.from(
        { length: count },
        (_, i) => join(game, room, ticks, ...flags, "--record", dir.file(room + i)),
      ),
    );
  const recorded = (game: Game, name: string) =>
    replay(game, Deno.readTextFileSync(dir.file(name)));
  function agree(reports: Record<string, unknown>[], expected: object) {
    assert.deepEqual(
      reports.map(({ seat, error }) => error ?? seat).sort(),
      reports.map((_, i) => i + 1),
    );
    for (const report of reports) {
      assert.equal(typeof report.rollbacks, "number");
      assert.deepEqual(report, { ...report, ...expected, hash: reports[0].hash });
    }
  }
  const words = ["run", "./arrows.ts", "--join", `${relay.address}/own`, "--ticks", "30", "--json"];
  // They run in real time, so they run together.
  const [own, two, four, ended, moves, uneven, left, desynced] = await Promise.all([
    Promise.all([1, 2].map(() => deno(["run", "-A", "@quadrille/core/cli", ...words], dir.path))),
    seats(2, "skline-duel", "two", 170),
    seats(4, "skline-duel", "four", 170, "--settings", '{"players":4}'),
    seats(2, "tag", "ended", 1000, "--settings", '{"ticks":40}'),
    seats(2, "turns", "moves", 15),
    Promise.all([0, 100].map((ticks) => join("tag", "uneven", ticks))),
    Promise.all([0, 590].map((ticks) => join("turns", "left", ticks))),
    seats(2, "impure", "desynced", 1000),
  ]);

  await t.step("a duel for two or four, with its replay", () => {
    agree(two, { ticks: 170 });
    agree(four, { ticks: 170 });
    assert.equal(recorded(duel as Game, "two1").hash(), two[0].hash);
    assert.equal(recorded(duel as Game, "four3").hash(), four[0].hash);
  });
  await t.step("an author's module that has only playerArrows", () => {
    assert.deepEqual(own.map(({ code, err }) => code && err), [0, 0]);
    agree(own.map(({ out }) => JSON.parse(out)), { game: "arrows", ticks: 30 });
  });
  await t.step("a game that ends early, a turn-based one, and a seat that leaves first", () => {
    agree(ended, { ticks: 40, status: "lost" });
    agree(moves, { ticks: 15 });
    assert.deepEqual(uneven.map(({ ticks }) => ticks), [0, 100]);
    assert.match(`${left[1].error}`, /The others left at tick \d+ of 590/);
  });
  await t.step("a desync names the tick and the component, and writes the replay", () => {
    desynced.forEach(({ error }, i) => {
      assert.match(`${error}`, /differ at tick \d+ in Tally/);
      assert.match(Deno.readTextFileSync(dir.file(`desynced${i}`)), /^game impure$/m);
    });
  });
  await t.step("refusals", async () => {
    await until(async () => (await relay.health()).rooms === 0);
    const waiting = join("tag", "held", 9, "--settings", '{"players":3}');
    await until(async () => (await relay.health()).rooms === 1);
    const cases = [
      [join("tag", "held", 9), /other settings: .*"players":3/],
      [join("skline-duel", "held", 9), /This room plays "tag", not "skline-duel"/],
      [join("tag", "held", 9, "--seed", "1"), /--seed cannot go with --join/],
      [join("tag", "a.b", 9), /is not a room's address/],
      [join("tag", "one", 9, "--settings", '{"players":1}'), /needs two players or more/],
      [join("mute", "mute", 9), /has no demo player/],
    ] as const;
    for (const [result, message] of cases) assert.match(`${(await result).error}`, message);
    assert.equal((await relay.stop("SIGTERM")).code, 0);
    assert.match(`${(await waiting).error}`, /The relay has stopped/);
  });
});

Deno.test("relay keeps to loopback, its origins and its limits, and stops on Ctrl-C", async () => {
  await using relay = await startRelay(
    ...["--origin", "https://a.example,https://b.example", "--origin=null", "--limit", "rooms=1"],
  );
  const { hostname, port } = new URL(relay.address), room = `${relay.address}/room`;
  assert.equal(hostname, "127.0.0.1");
  const origins = ["https://a.example", "https://b.example", "null", "https://c.example"];
  assert.deepEqual(await Promise.all(origins.map((origin) => statusOf(room, { origin }))), [
    101,
    101,
    101,
    403,
  ]);
  assert.equal(await statusOf(room, { host: "not a host" }), 400);
  const first = (await connect(room)).greet();
  await until(() => first.last("welcome"));
  const second = (await connect(`${room}2`)).greet();
  await until(() => second.closed);
  assert.match(second.refusal, /at most 1 rooms/);
  for (
    const [words, message] of [
      [["--port", port], new RegExp(`Port ${port} is in use`)],
      [["--limit", "rooms"], /--limit takes NAME=N/],
      [["--limit", "room=1"], /Unknown relay limit "room"/],
      [["--origin", "a.example"], /is not an origin/],
      [["--host="], /--host needs a value/],
    ] as const
  ) assert.match(`${(await outcome(relayCommand, ...words)).error}`, message);
  using _neverHangsUp = await handshake(room);
  assert.equal((await relay.stop("SIGINT")).code, 0);
  await until(() => first.closed);
  assert.match(first.refusal, /^relay-stopped/);
});

const PAGE = { "page.ts": `document.title = "mine";` };

Deno.test("dev tells its page of a relay, which takes only its own pages", async () => {
  await using dir = await folder(PAGE);
  await using dev = await startDev(["page.ts", "--host", "localhost"], { cwd: dir.path });
  const html = await (await fetch(dev.url)).text();
  const [, address] = html.match(/<meta name="quadrille-relay" content="(.*?)">/)!;
  const room = new URL(`${address}/room`, dev.url), { href, origin, port } = room;
  const foreign = `other.example:${port}`;
  assert.deepEqual([
    await statusOf(href, { origin }),
    await statusOf(href, { origin: `http://192.0.2.1:${port}`, host: `192.0.2.1:${port}` }),
    await statusOf(href, { origin: "http://localhost:1" }),
    await statusOf(href, { origin: `http://${foreign}`, host: foreign }),
  ], [101, 101, 403, 403]);
  const client = (await connect(href.replace("http", "ws"))).greet();
  await until(() => client.last("welcome"));
  assert.equal((await dev.stop()).code, 0);
  await until(() => client.closed);
  assert.match(client.refusal, /^relay-stopped/);
});

Deno.test("build writes a relay's address only when given one, checked and escaped", async () => {
  await using dir = await folder(PAGE);
  async function tagFrom(...flags: string[]) {
    const { code, err } = await quadrille(
      "build",
      dir.file("page.ts"),
      "--out",
      dir.file("out"),
      ...flags,
    );
    assert.equal(code, 0, err);
    return Deno.readTextFileSync(dir.file("out/index.html")).match(
      /<meta name="quadrille-relay" content="(.*)">/,
    )?.[1];
  }
  assert.equal(await tagFrom("--relay", "wss://a.example/relay/"), "wss://a.example/relay");
  assert.equal(await tagFrom("--relay", '/"><b>&', "--single-file"), "/&#34;&#62;&#60;b&#62;&#38;");
  assert.equal(await tagFrom(), undefined);
  for (const good of ["ws://[::1]:1", "https://a.example", "relay", "../relay", "//a.example/r"]) {
    assert.ok(relayTag(good).includes(`"${good}"`));
  }
  for (
    const bad of [
      ...["", "localhost:8100", "a.example", "javascript:x", "ftp://a.example", "wss://"],
      ...["wss://a.example/?b", "/a#b", "/a b", "wss://me:word@a.example", "ws://a.example:99999"],
    ]
  ) assert.throws(() => relayTag(bad), /--relay takes an address/, bad);
});
