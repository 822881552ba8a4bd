import assert from "node:assert/strict";
import { replay } from "@quadrille/core";
import * as fc from "fast-check";
import { firstHello } from "../../src/net/client/hello.ts";
import { MemorySocket } from "../../src/net/simulation/memory_socket.ts";
import { simulateMatch } from "../../src/net/simulation/simulate_match.ts";
import { WireClient } from "../support/net/relay.ts";
import { tag } from "../support/net/tag.ts";

const odd = fc.constantFrom(-1, 0.5, 2 ** 31, -(2 ** 31), 2 ** 32, 1e308, "1", null, [], {});
const mostly = (usual: fc.Arbitrary<unknown>) =>
  fc.oneof({ arbitrary: usual, weight: 60 }, { arbitrary: odd, weight: 1 });
const round = mostly(fc.constantFrom(1, 1, 1, 1, 1, 0, 2)), tick = mostly(fc.nat(150));
const number = fc.oneof(fc.nat(3), fc.nat(9), fc.integer({ min: -(2 ** 31), max: 2 ** 31 }));
const events = fc.array(fc.array(mostly(number), { maxLength: 4 }), { maxLength: 3 });
const inputs = fc.array(fc.tuple(tick, events), { maxLength: 3 });
const shaped = fc.oneof(
  { arbitrary: fc.tuple(fc.constant("input"), round, tick, inputs), weight: 8 },
  fc.tuple(fc.constant("ready"), round, mostly(fc.boolean())),
  fc.tuple(fc.constant("check"), round, tick, fc.string()),
  fc.constantFrom(["away"], ["pong"]),
).map((message) => JSON.stringify(message));
const garbage = fc.oneof(
  fc.json(),
  fc.string({ unit: "binary" }),
  fc.tuple(shaped, fc.nat(20)).map(([text, at]) => text.slice(0, at) + text.slice(at + 1)),
  fc.constantFrom('["leave"]', '["__proto__"]', '["hello",null]', "[".repeat(30_000)),
  fc.constant(`["input",1,0,${"[".repeat(20_000)}${"]".repeat(20_000)}]`),
  fc.constant(new ArrayBuffer(4)),
);
const changes = fc.record({
  name: mostly(fc.string({ unit: "binary" })),
  role: mostly(fc.constantFrom("player", "either", "either", "spectator")),
  resume: fc.tuple(round, tick, tick),
}, { requiredKeys: [] });
const steps = fc.array(
  fc.record({
    wait: fc.nat(60),
    data: fc.oneof({ arbitrary: shaped, weight: 8 }, garbage),
    changes,
    usesSecret: fc.nat(4),
  }),
  { minLength: 20, maxLength: 40 },
);

Deno.test("whatever a third client sends, nothing throws and the two others end alike", async () => {
  const seen = { entries: 0, desyncs: 0, ends: 0, refusals: new Set() };
  await fc.assert(
    fc.property(fc.nat(), fc.boolean(), steps, (seed, turnBased, steps) => {
      const game = { ...tag, turnBased }, settings = { players: 3, ticks: 120 };
      const online = simulateMatch(game, { seed, settings, delay: 20, jitter: 20 });
      const [one, two, third] = online.clients.map(({ match }) => match), { clock } = online;
      let { secret } = third, client: WireClient | undefined;
      const checked = new Set<unknown>();
      const move = () => [one, two].forEach((match, i) => match.send(`fire${i + 1}`));
      for (const { wait, data, changes, usesSecret } of steps) {
        if (!client || client.closed) {
          seen.refusals.add(client?.last("refused")?.[1]);
          secret = client?.last("welcome")?.[1].secret ?? secret;
          const [near, far] = MemorySocket.pair(clock, () => clock.now());
          online.rooms.accept(far, "room");
          const hello = { ...firstHello(game, { secret: usesSecret ? secret : undefined }) };
          client = new WireClient(near).say("hello", { ...hello, ...changes });
        }
        client.socket.send(data as string);
        move();
        online.advance(wait);
        if (client.last("welcome")?.[1].seat) {
          checked.add(/^\["check",1,(\d+),/.exec(`${data}`)?.[1]);
        }
      }
      online.until(() => (move(), [one, two].every(({ state }) => state !== "playing")), 30_000);
      seen.entries += client!.entries.filter(([, seat, events]) => seat === 3 && events).length;
      if (one.state === "desynced" || two.state === "desynced") {
        online.advance(200);
        assert.equal(one.error!.message, two.error!.message);
        assert.ok(checked.has(`${Reflect.get(one.error!, "tick")}`), one.error!.message);
        return void seen.desyncs++;
      }
      assert.deepEqual([one.state, two.state], ["over", "over"], one.error?.message);
      assert.equal(one.run!.hash(), two.run!.hash());
      assert.equal(replay(game, one.record()).hash(), two.run!.hash());
      seen.ends++;
    }),
    { seed: 18, numRuns: 60 },
  );
  assert.ok(seen.entries > 200 && seen.ends > 25 && seen.desyncs > 0, Deno.inspect(seen));
  assert.ok(seen.refusals.has("bad-message") && seen.refusals.has("room-full"), Deno.inspect(seen));
});
