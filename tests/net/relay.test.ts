import assert from "node:assert/strict";
import { randomRoomName } from "@quadrille/core/online";
import { createRelay, type RelayLimits } from "@quadrille/core/relay";
import type { Hello } from "../../src/net/protocol.ts";
import { resolveLimits } from "../../src/net/relay/limits.ts";
import { Rooms } from "../../src/net/relay/rooms.ts";
import { ROOM_NAME } from "../../src/net/names.ts";
import { MemorySocket } from "../../src/net/simulation/memory_socket.ts";
import { SimulatedClock } from "../../src/net/simulation/simulated_clock.ts";
import { terms, WireClient } from "../support/net/relay.ts";

const PRESS = [[0, 0]];
const presses = (count: number) => Array(count).fill([0, 0]);

/** A relay in memory, with a match of three under way in the room "main". */
function relayWith(limits: Partial<RelayLimits> = {}) {
  const clock = new SimulatedClock(), timers = new Set<object>();
  const after = (milliseconds: number, work: () => void) => {
    const cancel = clock.after(milliseconds, () => (timers.delete(cancel), work()));
    timers.add(cancel);
    return () => (timers.delete(cancel), cancel());
  };
  let words = 0;
  const rooms = new Rooms({
    limits: resolveLimits(limits),
    clock: { now: () => clock.now(), after },
    randomWord: () => ++words,
  });
  function open(room = "main") {
    const [near, far] = MemorySocket.pair(clock, () => clock.now());
    const client = Object.assign(new WireClient(near), { far });
    rooms.accept(far, room);
    return client;
  }
  function join(hello: Partial<Hello> = {}, room = "main") {
    const client = open(room).greet(hello);
    clock.advance(1);
    return client;
  }
  function start(room: string, seats: number, turnBased = false) {
    const create = terms(seats, turnBased);
    const players = Array.from({ length: seats }, () => join({ create }, room));
    for (const player of players) player.say("ready", 0, true);
    clock.advance(100);
    return players;
  }
  const [one, two, three] = start("main", 3);
  /** Seat 2 hears an input of seat 1's, and its tick becomes final. */
  function playOn(players = [one, two]) {
    const tick = players[0].last("final")![1] + 1;
    players[0].say("input", 1, tick, [[tick, PRESS]]);
    players[1].say("input", 1, tick, []);
    clock.advance(300);
    assert.deepEqual(players[1].entries.findLast(([, seat]) => seat === 1), [tick, 1, PRESS]);
    assert.equal(players[1].last("final")![1], tick);
  }
  function isRefused(client: WireClient, words: RegExp, others = [one, two]) {
    clock.advance(1);
    assert.match(client.refusal, words);
    assert.ok(client.closed);
    playOn(others);
  }
  return { clock, timers, rooms, open, join, start, one, two, three, playOn, isRefused };
}

Deno.test("a message over the size limit is refused, counted in bytes", () => {
  const { three, join, clock, isRefused } = relayWith({ messageBytes: 500 });
  three.socket.send('["pong"]'.padEnd(500));
  clock.advance(1);
  assert.equal(three.refusal, "");
  three.socket.send('["pong"]'.padEnd(501));
  isRefused(three, /^too-large: .* 500 bytes/);
  isRefused(join({ game: "語".repeat(150) }, "other"), /^too-large/);
});

Deno.test("a client may burst, and is refused past the rate, in messages or in kilobytes", () => {
  const { three, join, clock, isRefused } = relayWith({ messagesPerSecond: 20 });
  for (let i = 0; i < 200; i++, clock.advance(60)) three.say("pong");
  for (let i = 0; i < 50; i++) three.say("pong");
  clock.advance(1);
  assert.equal(three.refusal, "");
  for (let i = 0; i < 20; i++) three.say("pong");
  isRefused(three, /^too-fast: .* 20 messages/);
  const wordy = join();
  for (let i = 0; i < 3; i++) wordy.socket.send('["pong"]'.padEnd(25_000));
  isRefused(wordy, /^too-fast/);
});

Deno.test("an input too far ahead is refused, by its own tick or by the one reported", () => {
  for (const [upTo, tick] of [[51, 1], [1, 51]]) {
    const { three, two, isRefused } = relayWith({ ticksAhead: 50 });
    three.say("input", 1, 0, [[50, PRESS]]).say("input", 1, upTo, [[tick, PRESS]]);
    isRefused(three, /^too-far-ahead: .* 50 ticks/);
    assert.deepEqual(two.entries.slice(0, 2), [[50, 3, PRESS], [51, 3, null]]);
  }
});

Deno.test("seats, spectators, rooms and connections each have a limit, and a place is free again", () => {
  const { join, open, isRefused, rooms, clock } = relayWith({
    ...{ seats: 3, spectators: 1, rooms: 2, connections: 6 },
  });
  isRefused(join({ create: terms(4) }, "large"), /^room-full: .* 3 seats/);
  isRefused(join({ role: "player" }), /^room-full: Every seat/);
  assert.equal(join().welcome.seat, null);
  isRefused(join(), /^room-full: .* 1 spectators/);
  const second = join({}, "second");
  isRefused(join({}, "third"), /^relay-full: .* 2 rooms/);
  const mute = open();
  isRefused(join({}, "second"), /^relay-full: .* 6 clients/);
  second.say("leave");
  clock.advance(15_000);
  isRefused(mute, /^idle: No hello/);
  assert.equal(join({}, "third").welcome.seat, 1);
  assert.deepEqual([rooms.count, rooms.connections], [2, 5]);
});

Deno.test("a seat that passes its share of input is refused, and cannot add to the log by returning", () => {
  const { three, two, join, isRefused } = relayWith({ inputBytes: 1000 });
  for (let i = 0; i < 100; i++) three.say("input", 1, 0, [[1, PRESS]]);
  isRefused(three, /^too-long: .* 1000 bytes/);
  for (let i = 0; i < 50; i++) join({ secret: three.welcome.secret }).say("input", 1, 0, []);
  const bytes = two.entries.filter(([, seat]) => seat === 3).map((entry) => JSON.stringify(entry));
  assert.ok(bytes.join("").length > 950 && bytes.join("").length < 1020);
});

Deno.test("when the rooms keep too much, the largest closes, whoever passed the limit", () => {
  const { start, clock, playOn, isRefused, rooms, join } = relayWith({ storedBytes: 10_000 });
  for (const room of ["first", "second"]) {
    const [hog] = start(room, 2);
    hog.say("input", 1, 0, [[1, presses(1000)]]).say(
      "check",
      1,
      0,
      "x".repeat(room === "first" ? 3700 : 3300),
    );
    clock.advance(1);
    assert.equal(hog.refusal, "");
    for (let i = 0; i < 25; i++) playOn();
    isRefused(hog, /^relay-full: .* 10000 bytes, and this room kept the most/);
  }
  isRefused(join({ create: { ...terms(), settings: " ".repeat(10_000) } }, "third"), /^relay-full/);
  assert.equal(rooms.count, 1);
});

Deno.test("a match that lasts too long is ended, and a younger one plays on", () => {
  const { one, two, start, clock, playOn, isRefused } = relayWith({ matchSeconds: 10 });
  clock.advance(10_000);
  playOn();
  const younger = start("younger", 2);
  clock.advance(2000);
  one.say("input", 1, 2, []);
  isRefused(two, /^too-long: .* 10 seconds/, younger);
});

Deno.test("a room where nobody does anything is closed, though its clients answer pings", () => {
  const { join, clock, playOn, isRefused } = relayWith({ idleSeconds: 20 });
  const waiting = join({}, "idle");
  for (let i = 0; i < 5; i++, clock.advance(4000)) playOn();
  isRefused(waiting, /^idle: .* 20 seconds/);
});

Deno.test("only its secret takes a seat back, until the time to return is up", () => {
  const { one, two, three, join, clock, isRefused, rooms } = relayWith({ returnSeconds: 5 });
  const secrets = [one, two, three].map(({ welcome }) => welcome.secret!), secret = secrets[2];
  assert.equal(new Set(secrets).size, 3);
  three.socket.close();
  isRefused(join({ secret: `${secret}0` }), /^seat-lost/);
  isRefused(join({ role: "player" }), /^room-full/);
  isRefused(join({ secret, create: null }, "other"), /^no-room/);
  const back = join({ secret }), again = join({ secret });
  assert.deepEqual([back.welcome.seat, again.welcome.seat], [3, 3]);
  isRefused(back, /^seat-lost: .* another window/);
  again.socket.close();
  clock.advance(5100);
  const newcomer = join(), watcher = join();
  assert.equal(newcomer.welcome.seat, 3);
  isRefused(join({ secret }), /^seat-lost: .* another player/);
  const told = (client: WireClient) =>
    secrets.filter((s) => JSON.stringify(client.heard).includes(s));
  assert.deepEqual([one, newcomer, watcher].map(told), [[secrets[0]], [], []]);
  for (const client of [one, two, newcomer, watcher]) client.socket.close();
  clock.advance(4900);
  assert.equal(rooms.count, 1);
  clock.advance(200);
  assert.equal(rooms.count, 0);
});

Deno.test("an input is always its sender's, and a spectator has none", () => {
  const { two, three, join, isRefused } = relayWith();
  three.say("input", 1, 0, [[1, PRESS]]).say("input", 1, 0, [[1, 1, PRESS]]);
  isRefused(three, /^bad-message: The input message is not right at 3\.0\.1/);
  for (const message of [["input", 1, 0, [[1, PRESS]]], ["ready", 1, true], ["away"]]) {
    isRefused(join().say(...message), /^bad-message: A spectator cannot send/);
  }
  assert.deepEqual(two.entries.filter(([tick]) => tick === 1), [[1, 3, PRESS], [1, 1, PRESS]]);
});

Deno.test("a spectator's false checksum stops nobody else, and a seat's stops the match", () => {
  const { one, two, three, join, clock, playOn } = relayWith();
  one.say("check", 1, 0, "true");
  const watcher = join().say("check", 1, 0, "false");
  playOn();
  assert.deepEqual([!!watcher.last("desync"), !!two.last("desync")], [true, false]);
  three.say("check", 1, 0, "false");
  clock.advance(100);
  assert.deepEqual(two.last("desync")![1].checksums, ["true", "false"]);
});

Deno.test("a name is passed on as text, less its control codes, and a room's cannot be guessed", () => {
  const { join, isRefused } = relayWith(), name = `<b onclick="x">'\\"],["語😀`;
  const state = join({ name: `\u001b${name}\n\ud800` }, "other").last("room")![1];
  assert.equal(state.players[0]!.name, name);
  assert.equal(join({ name: "\u0007 \u0007" }, "blank").last("room")![1].players[0]!.name, "");
  isRefused(join({ name: "x".repeat(33) }, "other"), /^bad-message: .* 1\.name/);
  assert.equal(join({}, "__proto__").welcome.seat, 1);
  const names = Array.from({ length: 200 }, randomRoomName);
  assert.ok(names.every((each) => ROOM_NAME.test(each) && each.length === 25));
  for (let i = 0; i < 25; i++) assert.ok(new Set(names.map((each) => each[i])).size > 8);
});

Deno.test("another game, version, build, settings or protocol is refused on joining", () => {
  const { join, open, isRefused } = relayWith();
  isRefused(join({ game: "h" }), /^other-game: This room plays "g", not "h"/);
  isRefused(join({ version: 2 }), /^other-version: .* version 1 of the rules, not 2/);
  isRefused(join({ build: "c" }), /^other-version: .* another build/);
  isRefused(join({ settings: '{"a":1}' }), /^other-settings/);
  isRefused(join({ protocol: 0 }), /^other-version: .* protocol 1/);
  isRefused(open().say("pong"), /^bad-message: .* hello first/);
  isRefused(join().greet(), /^bad-message: .* only once/);
});

Deno.test("a slow reader is sent a little at a time, gets it all, and goes if it never reads", () => {
  const { one, two, open, clock, playOn } = relayWith({ messagesPerSecond: 10_000 });
  for (let i = 0; i < 12; i++) one.say("input", 1, 0, [[1, presses(4000)], [1, PRESS], [1, PRESS]]);
  const [slow, deaf] = [open(), open()], queues: string[][] = [[], []];
  const sends = [slow, deaf].map(({ far }, i) => {
    const send = far.send.bind(far);
    far.send = (text) => void queues[i].push(text);
    Object.defineProperty(far, "bufferedAmount", {
      get: () => queues[i].join("").length,
      set() {},
    });
    return send;
  });
  for (const client of [slow, deaf]) client.greet();
  for (let second = 0; second < 40; second++, clock.advance(700)) {
    playOn();
    deaf.say("pong");
    for (const { far } of [slow, deaf]) assert.ok(far.bufferedAmount < 100_000);
    if (second % 5 === 4) queues[0].splice(0).forEach(sends[0]);
  }
  assert.deepEqual([slow.closed, deaf.closed], [false, true]);
  assert.equal(JSON.stringify(slow.entries), JSON.stringify(two.entries));
});

Deno.test("a client that returns is sent the log from where it left off, wherever that is", () => {
  const { one, two, join, clock } = relayWith();
  for (let i = 0; i < 40; i++) one.say("input", 1, 0, [[1, [[i, 0], ...presses(50)]]]);
  clock.advance(1);
  const { seed } = two.last("room")![1];
  for (const from of [0, 1, 12, 13, 14, 26, 38, 39, 40, 41]) {
    assert.equal(`${join({ resume: [1, seed, from] }).entries}`, `${two.entries.slice(from)}`);
  }
  assert.equal(join({ resume: [1, seed + 1, 20] }).entries.length, 40);
});

Deno.test("a stop tells every client, those yet to come too, and leaves no timer", () => {
  const { one, open, join, start, rooms, clock, timers } = relayWith();
  const clients = [one, open(), join(), ...start("turns", 2, true)];
  join({}, "deserted").socket.close();
  clock.advance(1);
  assert.equal(timers.size, 4);
  rooms.stop();
  clients.push(join());
  for (const { refusal, closed } of clients) assert.ok(closed && /^relay-stopped/.test(refusal));
  assert.deepEqual([timers.size, rooms.count, rooms.connections], [0, 0, 0]);
});

Deno.test("createRelay names a bad option", () => {
  const cases: [object, RegExp][] = [
    [{ port: 1 }, /Unknown relay option "port"/],
    [{ path: "relay" }, /path must be like "\/relay"/],
    [{ origins: "https://a.example" }, /must be a list/],
    [{ origins: ["a.example"] }, /"a.example" is not an origin/],
    [{ origins: ["https://a.example/game"] }, /with no path/],
    [{ limits: { room: 1 } }, /Unknown relay limit "room"/],
    [{ limits: { rooms: 0 } }, /limit rooms must be a whole number/],
  ];
  for (const [options, words] of cases) assert.throws(() => createRelay(options), words);
});
