import assert from "node:assert/strict";
import { checksum, type Move, type Random, replay, type Tone, World } from "@quadrille/core";
import { type SimulatedClient, type SimulatedMatch, simulateMatch } from "@quadrille/core/testing";
import { tag } from "../support/net/tag.ts";

const chance = (seed: number) => new World({ field: { width: 1, height: 1 }, seed }).random;

function randomMove(random: Random, seat: number) {
  return random.pick<Move>([
    `fire${seat}`,
    `fire${seat}`,
    "horn",
    {
      action: random.pick(["left", "right"]) + seat,
      type: random.pick(["press", "release"] as const),
    },
    { action: `lean${seat}`, type: "axis", value: random.range(-1, 1) * 50 },
    { action: `aim${seat}`, type: "point", x: random.range(-1, 1) / 3, y: 0.1 },
    // Another seat's, which must come to nothing.
    { action: `up${seat === 1 ? 2 : 1}`, type: "press" },
  ]);
}

/** Plays a match to its end with random input, and with `trouble` now and then. */
function play(
  seed: number,
  trouble?: (test: SimulatedMatch, client: SimulatedClient, random: Random) => void,
) {
  const random = chance(seed), players = random.range(2, 4), rate = random.pick([60, 60, 12, 144]);
  const test = simulateMatch(tag, {
    seed,
    settings: { players, rate, ticks: rate * 6 },
    delay: random.pick([0, 40, 250, random.range(0, 250)]),
    jitter: random.range(0, 50),
    loss: trouble ? random.pick([0, 0.01]) : 0,
  });
  let calls = 0;
  for (let step = 0; step < 110; step++) {
    for (const client of [...test.clients]) {
      const { seat, state } = client.match;
      if (seat && random.float() < 0.4) client.match.send(randomMove(random, seat));
      if (seat && step < 90 && random.float() < 0.2) {
        client.match.send({ action: `call${seat}`, type: "point", x: ++calls, y: 0 });
      }
      if (state !== "closed" && random.float() < 0.02) trouble?.(test, client, random);
    }
    test.advance(50);
  }
  for (const client of test.clients) client.hidden = false;
  test.until(() => test.clients.every(({ match }) => /over|closed|desynced/.test(match.state)));
  return { test, calls };
}

function assertAgreed(test: SimulatedMatch, seed: number) {
  const stayed = test.clients.filter(({ match }) => match.state !== "closed" || match.error);
  const played = replay(tag, stayed[0].match.record());
  assert.deepEqual([played.status, played.rewound], ["lost", false], `seed ${seed}`);
  for (const { match } of stayed) {
    assert.equal(match.error, undefined, `seed ${seed}`);
    assert.equal(checksum(match.run!.world), checksum(played.world), `seed ${seed}`);
    assert.equal(replay(tag, match.record()).hash(), played.hash(), `seed ${seed}`);
  }
}

/** The numbers of the calls that a client has sounded. The end's is 0. */
const heard = ({ sounds }: SimulatedClient) =>
  (sounds as Tone[]).filter(({ notes }) => notes.length === 1).map(({ notes }) => notes[0]);

Deno.test("with delay and jitter, all end on the replay's checksum, and hear each sound once", () => {
  let rollbacks = 0;
  for (let seed = 0; seed < 6; seed++) {
    const { test, calls } = play(seed);
    assertAgreed(test, seed);
    for (const client of test.clients) {
      rollbacks += client.match.rollbacks;
      const each = Array.from({ length: calls + 1 }, (_, i) => i);
      assert.deepEqual(heard(client).sort((a, b) => a - b), each, `seed ${seed}`);
    }
  }
  assert.ok(rollbacks > 200, `${rollbacks} rollbacks`);
});

Deno.test("they agree through stalls, drops, reloads, hidden tabs, leaves and late spectators", () => {
  const seen = new Set();
  for (let seed = 1000; seed < 1012; seed++) {
    const { test } = play(seed, (test, client, random) => {
      const what = random.pick(["stall", "stall", "drop", "reload", "hide", "watch", "leave"]);
      seen.add(what);
      if (what === "stall") client.stall(random.range(100, 1800));
      if (what === "drop" || (what === "reload" && client.match.secret)) client[what]();
      if (what === "hide") client.hidden = !client.hidden;
      if (what === "watch" && test.clients.length < 6) test.join({ role: "spectator" });
      if (what === "leave" && client !== test.clients[0]) client.match.leave();
    });
    assertAgreed(test, seed);
    for (const calls of test.clients.map(heard)) {
      assert.deepEqual(calls.filter((call, i) => calls.indexOf(call) !== i), [], `seed ${seed}`);
    }
  }
  assert.equal(seen.size, 6);
});
