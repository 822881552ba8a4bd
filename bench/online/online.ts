// What a player of an online duel feels, and pays. The network is simulated, and the clients are real.
import { type Game, replay } from "@quadrille/core";
import duel from "@quadrille/core/games/skline-duel";
import { type SimulatedMatch, simulateMatch } from "@quadrille/core/testing";
import wick from "../../examples/wick/mod.ts";
import type { Figures } from "../measure.ts";

const FRAME_MS = 1000 / 60;
/** One way, to the relay. With the jitter, the round trip is 150 ms on average. */
const LINK = { delay: 70, jitter: 10 };
/** A WebSocket frame's header is 6 or 8 bytes from a client, and 2 or 4 to it. */
const HEADER_BYTES = 6;

/** From a key going down to its action being held on the player's own screen. */
export function onlineInput(): Promise<Figures> {
  const test = simulateMatch(duel, { ...LINK, settings: { rounds: 99 }, demo: true });
  // The demo's clients have no input delay, so one with the default takes the first seat.
  test.clients[0].match.leave();
  const { match } = test.advance(200).join({ inputDelay: undefined });
  match.demo = false;
  test.advance(5000);
  const run = match.run!, shown: number[] = [], confirmed: number[] = [];
  let stalls = 0, still = 0;
  const frame = (): void => {
    if (match.state !== "playing") throw new Error(`The duel is ${match.state}`);
    const { tick } = run;
    test.advance(FRAME_MS);
    // A client that slows by a twentieth skips a frame now and then, but never two.
    still = run.tick === tick ? still + 1 : 0;
    if (still > 1) stalls++;
  };
  for (let i = 0; i < 200; i++) {
    const action = ["up1", "left1", "down1", "right1"][i % 4], from = run.tick;
    match.send({ action, type: "press" });
    while (!run.world.input.held(action)) frame();
    const landed = run.tick;
    shown.push(landed - from);
    match.send({ action, type: "release" });
    while (match.confirmedTick < landed) frame();
    confirmed.push(run.tick - from);
  }
  return Promise.resolve({
    unit: "ticks until the player's own input shows, at worst, at a round trip of 150 ms",
    ours: Math.max(...shown),
    peers: { "waiting until it is final": Math.max(...confirmed) },
    note: `${stalls} stalled frames and ${match.rollbacks} rollbacks in ${run.tick} ticks`,
  });
}

function bytesASecond(game: Game, settings: object): number {
  const test = simulateMatch(game, { ...LINK, settings, demo: true }), start = test.now;
  const bytes = new Map<unknown, number>();
  test.onMessage = (client, text) =>
    bytes.set(client, (bytes.get(client) ?? 0) + text.length + HEADER_BYTES);
  test.until(() => test.now - start > 60_000 || test.clients[0].match.state !== "playing");
  return Math.max(...bytes.values()) * 1000 / (test.now - start);
}

/** Both ways together, for the busiest player, with WebSocket's framing and without TCP's or TLS's. */
export function onlineTraffic(): Promise<Figures> {
  return Promise.resolve({
    unit: "bytes a second for one player of a duel",
    ours: bytesASecond(duel, { rounds: 99 }),
    peers: {
      "a duel of four": bytesASecond(duel, { rounds: 99, players: 4 }),
      "Wick for two": bytesASecond(wick.game, { players: 2 }),
    },
  });
}

function messagesOnReturn(test: SimulatedMatch): string[] {
  const messages: string[] = [], [client] = test.clients;
  test.onMessage = (to, text) => to === client && messages.push(text);
  client.reload();
  test.until(() => client.match.confirmedTick > 0);
  return messages.slice(messages.findIndex((text) => text.startsWith('["welcome"')));
}

/** A fresh worker, with nothing compiled yet, is given what the relay sends to one who returns. */
export async function onlineReturn(): Promise<Figures> {
  const test = simulateMatch(duel, { ...LINK, settings: { rounds: 99 }, demo: true });
  const { match } = test.advance(600_000).clients[1], recorded = match.record();
  if (match.state !== "playing") throw new Error(`The duel is ${match.state} before ten minutes`);
  const ticks = match.confirmedTick, messages = messagesOnReturn(test);
  const worker = new Worker(new URL("./online_return.ts", import.meta.url), { type: "module" });
  worker.postMessage({ messages, ticks });
  const playing = await new Promise<number>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
  });
  worker.terminate();
  const start = performance.now();
  replay(duel, recorded);
  // TCP, the WebSocket's handshake and the hello take a round trip each.
  const bytes = messages.join("").length, network = 3 * 150 + bytes * 8 / 10_000;
  return {
    unit: "ms to return to a ten-minute duel",
    ours: playing + network,
    peers: { "its replay alone, warm": performance.now() - start },
    note:
      `${playing.toFixed(0)} ms measured for ${ticks} ticks; ${network.toFixed(0)} ms reckoned ` +
      `for three round trips of 150 ms, and ${bytes} bytes at 10 Mbit/s`,
  };
}
