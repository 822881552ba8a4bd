import assert from "node:assert/strict";
import {
  checksum,
  defineGame,
  defineSingleton,
  localPlayer,
  playerActions,
  playerArrows,
  replay,
} from "@quadrille/core";
import { DesyncError, joinMatch, randomRoomName } from "@quadrille/core/online";
import { simulateMatch } from "@quadrille/core/testing";
import { decodeEvents } from "../../src/net/client/seat_actions.ts";
import { Runner, tag, Tally, ticksOf } from "../support/net/tag.ts";

const Pile = defineSingleton("Pile", { taken: "u16", moves: { list: "u8" } });

/** Take one or two; whoever takes the fortieth wins. A move out of turn does nothing. */
const nim = defineGame({
  name: "nim",
  turnBased: true,
  rate: 20,
  field: { width: 1, height: 1 },
  actions: { ...playerActions(1, { one: {}, two: {} }), ...playerActions(2, { one: {}, two: {} }) },
  systems: [(world) => {
    const { taken, moves } = world.get(Pile), player = moves.length % 2 + 1;
    const count = ["one", "two"].findIndex((name) => world.input.pressed(name + player)) + 1;
    if (count) world.set(Pile, { taken: taken + count, moves: [...moves, count] });
    if (taken + count >= 40) world.end("won");
  }],
  demo(world) {
    const { taken, moves } = world.get(Pile);
    return [(taken % 3 ? "one" : "two") + (moves.length % 2 + 1)];
  },
});

Deno.test("a game that only uses playerArrows plays online as it is", () => {
  const actions = { ...playerArrows(1), ...playerArrows(2) };
  const game = defineGame({ name: "plain", field: { width: 4, height: 4 }, actions, systems: [] });
  const test = simulateMatch(game, { delay: 30 }), [a, b] = test.clients;
  a.match.send("up1", "up2");
  b.match.send("left1", "left2");
  test.advance(1000);
  const played = replay(game, b.match.record());
  assert.deepEqual(
    ["up1", "up2", "left1", "left2"].map((action) => ticksOf(played, action, "press").length),
    [1, 0, 0, 1],
  );
  assert.deepEqual([a, b].map(({ match }) => [match.seat, localPlayer(match.run!.world)]), [
    [1, 1],
    [2, 2],
  ]);
  assert.equal(localPlayer(played.world), undefined);
});

Deno.test("a turn-based game ticks once for each move, and shows the player's own at once", () => {
  const test = simulateMatch(nim, { delay: 200 }), [a, b] = test.clients;
  test.advance(5000);
  assert.equal(a.match.run!.tick, 0);
  a.match.send("two1");
  test.advance(40);
  assert.deepEqual([a.match.run!.world.get(Pile).taken, b.match.run!.tick], [2, 0]);
  test.advance(1000);
  // Both move at once, and the relay decides who was first.
  a.match.send("one1");
  test.advance(30);
  b.match.send("two2");
  test.advance(1000);
  for (const { match } of [a, b]) {
    assert.deepEqual([match.confirmedTick, match.run!.world.get(Pile).moves], [3, [2, 2]]);
  }
});

Deno.test("a turn-based match comes through drops, a reload and a late spectator", () => {
  for (let seed = 0; seed < 4; seed++) {
    const test = simulateMatch(nim, { seed, delay: 100, jitter: 100, drops: 6, demo: true });
    test.advance(4000).clients[1].reload();
    test.join();
    test.until(() => test.clients.every(({ match }) => match.state === "over"));
    const played = replay(nim, test.clients[2].match.record());
    for (const { match } of test.clients) {
      assert.equal(checksum(match.run!.world), checksum(played.world));
    }
  }
});

Deno.test("a reload comes back to the same seat, while the other plays on", () => {
  const test = simulateMatch(tag, { delay: 50, settings: { ticks: 900 } }), [a, b] = test.clients;
  b.match.send("fire2");
  test.advance(5000);
  b.reload();
  const stranger = test.join({ name: "  <b>Zoë</b>\n" });
  test.advance(2000);
  assert.deepEqual([b.match.seat, stranger.match.seat, a.match.spectators], [2, undefined, 1]);
  assert.ok(a.match.run!.tick > 410 && b.match.run!.tick > 400);
  b.match.send("fire2");
  test.until(() => test.clients.every(({ match }) => match.state === "over"));
  assert.equal(ticksOf(replay(tag, stranger.match.record()), "fire2", "press").length, 2);
  assert.deepEqual(b.sounds.length, 2);
});

Deno.test("the room shows who is there, and each one's delay", () => {
  const test = simulateMatch(tag, { delay: 40, settings: { ticks: 9000 } }), [a, b] = test.clients;
  let told = 0;
  a.match.subscribe(() => told++);
  b.match.leave();
  test.advance(200).join({ name: `  <b>Zoë</b>\n${"x".repeat(19)}😀` });
  test.advance(3000);
  assert.deepEqual(a.match.players, [
    { name: "", present: true, ready: false, roundTrip: 80 },
    { name: `<b>Zoë</b>${"x".repeat(19)}😀`, present: true, ready: false, roundTrip: 80 },
  ]);
  test.clients[2].drop();
  test.advance(150);
  assert.deepEqual([a.match.players[1]!.present, test.clients[2].match.connected], [false, false]);
  assert.ok(told > 2);
  assert.deepEqual([b.match.state, b.match.error], ["closed", undefined]);
});

Deno.test("another game, version, set of actions or settings is refused on joining", () => {
  const test = simulateMatch(tag, { settings: { ticks: 9000 } });
  const clients = [
    test.join({}, { ...tag, name: "tig" }),
    test.join({}, { ...tag, version: 2 }),
    test.join({}, { ...tag, actions: { ...tag.actions, horn: { player: 1 } } }),
    test.join({ settings: { ticks: 9001 } }),
    test.join({ role: "player" }),
    test.join({ secret: "guess" }),
    test.join({ settings: { ticks: 9000 } }),
  ];
  test.advance(100);
  assert.deepEqual(clients.map(({ match }) => match.error?.code), [
    "other-game",
    "other-version",
    "other-version",
    "other-settings",
    "room-full",
    "seat-lost",
    undefined,
  ]);
  assert.match(clients[1].match.error!.message, /version 1 of the rules, not 2/);
  assert.equal(test.clients[0].match.state, "playing");
});

Deno.test("a desync stops the match, names the tick and the component, and leaves a replay", () => {
  const worlds: unknown[] = [];
  const impure = defineGame({
    ...tag,
    systems: [...tag.systems, (world) => {
      if (!worlds.includes(world)) worlds.push(world);
      if (world.tick === 100 && world === worlds[1]) world.set(Tally, { horns: 7 });
    }],
  });
  const test = simulateMatch(impure, { delay: 60 }), [a, b] = test.clients;
  test.advance(4000);
  for (const { match } of [a, b]) {
    assert.ok(match.error instanceof DesyncError);
    const { tick, lastAgreed, components, message } = match.error;
    assert.deepEqual([match.state, tick, lastAgreed, components], ["desynced", 120, 90, ["Tally"]]);
    assert.match(message, /at tick 120 in Tally, and last agreed at tick 90/);
    assert.equal(match.run!.tick, match.confirmedTick);
  }
  const [pure, spoilt] = a.match.run!.world === worlds[0] ? [a, b] : [b, a];
  assert.ok(replay(tag, pure.match.record()).tick >= 120);
  assert.throws(() => replay(tag, spoilt.match.record()), /diverges at tick 1\d\d in Tally/);
  for (const { match } of [a, b]) match.setReady();
  test.advance(4000);
  assert.deepEqual([a.match.state, a.match.error], ["playing", undefined]);
});

Deno.test("a spectator whose game differs is told, and the players play on", () => {
  const test = simulateMatch(tag, { delay: 20 });
  const other = defineGame({
    ...tag,
    systems: [...tag.systems, (world) => void world.spawn(Runner({ player: 1 }))],
  });
  const watcher = test.join({}, other);
  test.advance(3000);
  assert.deepEqual(test.clients.map(({ match }) => match.state), [
    "playing",
    "playing",
    "desynced",
  ]);
  assert.ok((watcher.match.error as DesyncError).components.includes("Runner"));
});

Deno.test("a replay taken in mid-match holds only final ticks, and is not marked as rewound", () => {
  const test = simulateMatch(tag, { delay: 150 }), [a, b] = test.clients;
  for (let i = 0; i < 40; i++) b.match.send("fire2"), test.advance(50);
  const played = replay(tag, a.match.record());
  assert.deepEqual([played.length, played.rewound], [a.match.confirmedTick, false]);
  assert.ok(a.match.run!.tick > played.length);
  assert.equal(replay(tag, a.match.record(70)).hash(), replay(tag, b.match.record(70)).hash());
  assert.equal(replay(tag, a.match.record(70)).rewound, false);
  assert.throws(() => a.match.record(a.match.run!.tick), /The tick must be/);
  a.match.run!.seek(3);
  assert.throws(() => test.advance(50), /cannot be stepped, sought or reset by one side/);
});

Deno.test("a client may leave from inside a tick, and is left at its last confirmed one", () => {
  for (const lag of [0, 350]) {
    const test = simulateMatch(tag, { delay: 20 }).advance(1000), [a, b] = test.clients;
    a.hidden = true;
    test.advance(lag).clients[0].hidden = false;
    const { run } = a.match, from = run!.tick;
    run!.observe({ afterTick: () => run!.tick > from + 1 && a.match.leave() });
    test.advance(2000);
    assert.deepEqual([a.match.state, run!.tick], ["closed", a.match.confirmedTick]);
    assert.equal(run!.hash(), replay(tag, b.match.record(run!.tick)).hash());
  }
});

Deno.test("a relay that stops, or goes quiet for good, is reported", () => {
  const test = simulateMatch(tag, { settings: { ticks: 99_000, rate: 5 } }), [a, b] = test.clients;
  a.stall(1e9);
  test.advance(9000);
  assert.deepEqual([a.match.state, a.match.connected], ["playing", false]);
  test.advance(70_000);
  assert.match(a.match.error!.message, /The relay at memory has stopped answering/);
  test.rooms.stop();
  test.advance(10);
  assert.deepEqual([b.match.state, b.match.error!.code], ["closed", "relay-stopped"]);
  assert.ok(replay(tag, b.match.record()).tick > 350);
});

Deno.test("what cannot be played online is refused before any socket is opened", () => {
  const connect = () => assert.fail("It connected"), room = "ws://127.0.0.1:1/room";
  for (const address of ["ws://127.0.0.1:1", "ws://127.0.0.1:1/", "http://a/b", "ws://a/b c"]) {
    assert.throws(() => joinMatch(tag, address, { connect }), /is not a room's address/);
  }
  assert.throws(
    () => joinMatch({ ...tag, actions: playerArrows(1) }, room, { connect }),
    /no action for player 2/,
  );
  assert.throws(
    () => joinMatch(tag, room, { connect, settings: { players: 1 } }),
    /two players or more/,
  );
  assert.throws(
    () => joinMatch(tag, room, { connect, seat: 1 } as never),
    /Unknown match option "seat"/,
  );
  assert.throws(() => simulateMatch(tag, { loss: 5 }), /The loss .* cannot be 5/);
  assert.throws(() => simulateMatch(tag, { settings: { players: 5 } }), /at most 4 seats/);
});

Deno.test("a socket that fails is tried three times, and then the relay is said to be out of reach", async () => {
  let tries = 0;
  const connect = () => {
    const socket = Object.assign(new EventTarget(), { bufferedAmount: 0, send() {}, close() {} });
    tries++;
    queueMicrotask(() => socket.dispatchEvent(new Event("error")));
    return socket;
  };
  const match = joinMatch(tag, "ws://127.0.0.1:1/room", { connect });
  await new Promise<void>((resolve) => match.subscribe(resolve));
  assert.deepEqual([tries, match.error!.message], [
    3,
    "The relay at 127.0.0.1:1 cannot be reached",
  ]);
});

Deno.test("a game that is for one by default makes a room for two", () => {
  const solo = { ...tag, settings: { ...tag.settings!, players: 1 } };
  for (const settings of [undefined, {}, { ticks: 50 }, { players: undefined }]) {
    assert.equal(simulateMatch(solo, { settings }).clients[1].match.settings!.players, 2);
  }
  assert.throws(() => simulateMatch(solo, { settings: { players: 1 } }), /two players or more/);
});

Deno.test("room names are long and never the same", () => {
  const names = Array.from({ length: 200 }, randomRoomName);
  assert.equal(new Set(names).size, 200);
  for (const name of names) assert.match(name, /^[a-z\d]{25}$/);
});

Deno.test("events that make no sense in the game are dropped", () => {
  const events = [[2, 0], [-1, 0], [0, 4], [], [0, 2], [0, 2, 101], [1, 3, 5], [1, 3, 2 ** 31, 0], [
    1,
    1,
  ]];
  assert.deepEqual(decodeEvents(["a", "b"], events), [{ action: "b", type: "release" }]);
});

Deno.test("pages that get ready as they load can all reload, and the match restarts only if they ask", () => {
  const test = simulateMatch(nim, { delay: 30 });
  test.clients[0].match.send("one1");
  test.advance(500);
  for (const client of test.clients) {
    client.reload();
    client.match.setReady();
    test.advance(1000);
    client.match.setReady();
  }
  const taken = () => test.clients.map(({ match }) => match.run!.world.get(Pile).taken);
  test.advance(1000);
  assert.deepEqual(taken(), [1, 1]);
  for (const { match } of test.clients) match.askToRestart();
  test.advance(1000);
  assert.deepEqual(taken(), [0, 0]);
});
