import assert from "node:assert/strict";
import { createRelay, type RelayOptions } from "@quadrille/core/relay";
import { serveRelay } from "../../src/net/relay/server.ts";
import { RelayService } from "../../src/net/relay/service.ts";
import { connect, handshake, HELLO, statusOf, until } from "../support/net/relay.ts";

/** The two servers that a relay can have. */
const SERVERS = {
  "Deno.serve"(options: RelayOptions) {
    const relay = createRelay(options);
    const server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      (request) => relay.handle(request) ?? new Response("the author's", { status: 404 }),
    );
    return { port: server.addr.port, stop: () => relay.stop().then(() => server.shutdown()) };
  },
  "its own server": (options: RelayOptions) =>
    serveRelay(new RelayService(options), "127.0.0.1", 0),
};

async function start(kind: keyof typeof SERVERS, options: RelayOptions = {}) {
  const server = await SERVERS[kind](options), host = `127.0.0.1:${server.port}`;
  let stopped: Promise<void> | undefined;
  const stop = () => stopped ??= server.stop();
  async function get(path: string) {
    const response = await fetch(`http://${host}${path}`);
    return [response.status, await response.text()] as const;
  }
  return { host, address: `ws://${host}`, get, stop, [Symbol.asyncDispose]: stop };
}

async function startMatch(address: string) {
  const one = (await connect(address)).greet().say("ready", 0, true);
  await until(() => one.last("welcome"));
  const two = (await connect(address)).greet().say("ready", 0, true);
  await until(() => one.last("final"));
  async function playOn(events = [[0, 0]]) {
    const count = () => two.entries.filter(([, seat, events]) => seat === 1 && events).length;
    const before = count();
    one.say("input", 1, 0, [[1, events]]);
    await until(() => count() > before);
  }
  return { one, two, playOn };
}

for (const kind of ["Deno.serve", "its own server"] as const) {
  Deno.test(`in ${kind}, a relay keeps to its path and its origins, and has a health route`, async () => {
    const origins = ["HTTPS://Games.example:443/", "self"];
    await using relay = await start(kind, { path: "/play/relay/", origins });
    const base = `${relay.address}/play/relay`,
      from = (origin: string) => statusOf(`${base}/a`, { origin });
    for (const origin of ["https://games.example", `http://${relay.host}`]) {
      assert.equal(await from(origin), 101, origin);
    }
    for (
      const origin of [
        ...["http://games.example", "https://games.example.org", "https://games.example:1"],
        ...["http://127.0.0.1:1", "null", "self", ""],
      ]
    ) assert.equal(await from(origin), 403, origin);
    for (const path of ["/play/relay/", "/play/relay/a.b", "/play/relays/a", "/a"]) {
      assert.equal(await statusOf(relay.address + path), 404, path);
    }
    assert.equal(await statusOf(`${base}/a`, { connection: "close" }), 400);
    assert.deepEqual(
      (await Promise.all(["/health", "/play/relay/a"].map(relay.get))).map(([s]) => s),
      [404, 404],
    );
    const clients = await Promise.all(
      ["/health", "/x/health?y"].map((path) => connect(base + path)),
    );
    for (const client of clients) client.greet();
    await until(() => clients.every((client) => client.last("welcome")));
    assert.deepEqual(clients.map(({ welcome }) => welcome.seat).sort(), [1, 2]);
    assert.match(clients[0].welcome.secret!, /^(\w{1,7}-){3}\w{1,7}$/);
    await until(async () => (await relay.get("/play/relay/health"))[1].includes('"connections":2'));
    assert.deepEqual(await relay.get("/play/relay/health"), [
      200,
      '{"ok":true,"rooms":1,"connections":2}',
    ]);
  });

  Deno.test(`in ${kind}, huge and binary messages are refused, and a stop tells the rest`, async () => {
    await using relay = await start(kind);
    const room = `${relay.address}/room`, { one, two, playOn } = await startMatch(room);
    const cases = [["x".repeat(65_537), /^too-large: .* 65536 bytes/], [
      "x".repeat(3e6),
      /^too-large/,
    ], [new Uint8Array(4), /^bad-message: .* text/]] as const;
    for (const [data, words] of cases) {
      const client = await connect(room);
      client.socket.send(data as string);
      await until(() => client.closed);
      assert.match(client.refusal, words);
      await playOn();
    }
    await relay.stop();
    await until(() => one.closed && two.closed);
    for (const { refusal } of [one, two]) assert.match(refusal, /^relay-stopped/);
  });

  Deno.test(`in ${kind}, nothing piles up for a client that never reads`, async () => {
    const limits = { messageBytes: 1e6, messagesPerSecond: 1e6, inputBytes: 1e8 };
    const { accept } = RelayService.prototype, sockets: { bufferedAmount: number }[] = [];
    RelayService.prototype.accept = function (socket, name) {
      sockets.push(socket);
      accept.call(this, socket, name);
    };
    using _ = { [Symbol.dispose]: () => void (RelayService.prototype.accept = accept) };
    await using relay = await start(kind, { limits });
    const { playOn } = await startMatch(`${relay.address}/room`);
    using deaf = await handshake(`${relay.address}/room`);
    await deaf.send(JSON.stringify(["hello", HELLO]));
    const events = Array(4000).fill(Array(4).fill(-2_000_000_000));
    // The system's own buffers take some megabytes first.
    let most = 0;
    for (let full = 0, sent = 0; full < 5 && sent < 200; sent++) {
      await playOn(events);
      most = Math.max(most, sockets[2].bufferedAmount);
      if (sockets[2].bufferedAmount >= 65_536) full++;
    }
    assert.ok(most >= 65_536 && most < 65_536 + 201_000, `${most}`);
  });
}

Deno.test("its own server refuses a message in fragments as soon as it passes the limit", async () => {
  await using relay = await start("its own server");
  const connections = async () => JSON.parse((await relay.get("/health"))[1]).connections;
  const { playOn } = await startMatch(`${relay.address}/room`);
  using client = await handshake(`${relay.address}/room`);
  for (const first of [1, 0]) await client.send("x".repeat(40_000), first);
  assert.match(await client.readToEnd(), /\["refused","too-large"/);
  await playOn();
  await until(async () => await connections() === 2);
});
