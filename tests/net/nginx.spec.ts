import assert from "node:assert/strict";
import { replay } from "@quadrille/core";
import { joinMatch, type Match } from "@quadrille/core/online";
import { WebSocket } from "ws";
import { ROOT } from "../support/tools/dev_server.ts";
import { sh } from "../support/tools/installing.ts";
import { folder } from "../support/tools/project.ts";
import { playUntil, startRelay, until } from "../support/net/relay.ts";
import { tag } from "../support/net/tag.ts";

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** The manual's block, with only its addresses and its certificate changed. */
async function startNginx(relays: readonly string[]) {
  const dir = await folder(), port = freePort();
  let block = Deno.readTextFileSync(`${ROOT}docs/relay.md`).match(/```nginx\n([^]*?)```/)![1];
  for (
    const [from, to] of [
      ...relays.map((address, i) => [`127.0.0.1:${8101 + i};`, `${new URL(address).host};`]),
      ["listen 443", `listen 127.0.0.1:${port}`],
      ["/etc/ssl", dir.path],
    ]
  ) {
    assert.ok(block.includes(from), from);
    block = block.replaceAll(from, to);
  }
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${kind};`).join(" ");
  await dir.write(
    "nginx.conf",
    `daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
    http { access_log off; ${temporary} ${block} }`,
  );
  await sh(
    dir.path,
    `openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
      -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE \
      -keyout games.example.key -out games.example.pem`,
  );
  const child = new Deno.Command("/usr/sbin/nginx", {
    args: ["-p", dir.path, "-c", "nginx.conf", "-e", "stderr"],
  }).spawn();
  await until(() =>
    Deno.connect({ hostname: "127.0.0.1", port }).then((link) => (link.close(), true), () => false)
  );
  return {
    address: `wss://127.0.0.1:${port}/relay`,
    ca: Deno.readTextFileSync(dir.file("games.example.pem")),
    async [Symbol.asyncDispose]() {
      child.kill();
      await child.status;
      await dir[Symbol.asyncDispose]();
    },
  };
}

Deno.test("behind the manual's nginx, each room's players meet, and outlive another room's relay", async () => {
  await using first = await startRelay();
  await using second = await startRelay();
  await using nginx = await startNginx([first.address, second.address]);
  const connect = (address: string) =>
    new WebSocket(address, { ca: nginx.ca }).on("error", () => {});
  const rooms: { pair: Match[]; isOnFirst: boolean }[] = [], everyone: Match[] = [];
  async function openRoom(name: string) {
    const settings = { ticks: 1e6 };
    const pair = [1, 2].map(() =>
      joinMatch(tag, `${nginx.address}/${name}`, { connect, settings })
    );
    everyone.push(...pair);
    await until(() =>
      pair.every((match) => match.error || match.players.filter(Boolean).length > 1)
    );
    assert.deepEqual(pair.map(({ seat, error }) => error ?? seat).sort(), [1, 2]);
    return pair;
  }
  const countOnFirst = () => rooms.filter(({ isOnFirst }) => isOnFirst).length;
  try {
    // The hash depends on the relays' ports, so once in a while a dozen rooms all go to one.
    while (rooms.length < 12 || (countOnFirst() % rooms.length === 0 && rooms.length < 30)) {
      const pair = await openRoom(`room${rooms.length}`);
      rooms.push({ pair, isOnFirst: (await first.health()).rooms > countOnFirst() });
    }
    const on = (first: boolean) => rooms.filter(({ isOnFirst }) => isOnFirst === first);
    const [lost, kept] = [true, false].map((first) => on(first).flatMap(({ pair }) => pair));
    assert.ok(lost.length > 0 && kept.length > 0);
    assert.deepEqual(await second.health(), {
      ...{ ok: true, rooms: kept.length / 2, connections: kept.length },
    });
    for (const match of everyone) match.setReady();
    await playUntil(everyone, () => everyone.every(({ confirmedTick }) => confirmedTick >= 10));

    await first.stop("SIGKILL");
    await playUntil(everyone, () => lost.every(({ state }) => state === "closed"));
    for (const match of lost) {
      assert.equal(match.error!.code, "no-room");
      assert.match(match.error!.message, /no such room: it has closed, or the relay has restarted/);
      assert.ok(replay(tag, match.record()).tick >= 10);
    }
    for (const match of kept) match.send(`fire${match.seat}`);
    const tick = Math.max(...kept.map(({ run }) => run!.tick)) + 30;
    await playUntil(kept, () => kept.every(({ confirmedTick }) => confirmedTick >= tick));
    for (const { pair } of on(false)) {
      assert.equal(new Set(pair.map((match) => replay(tag, match.record(tick)).hash())).size, 1);
    }
    await openRoom(`room${rooms.findIndex(({ isOnFirst }) => isOnFirst)}`);
  } finally {
    for (const match of everyone) match.leave();
  }
});
