import { fileURLToPath } from "node:url";
import { WebSocket } from "ws";
import type { Socket } from "../../src/net/socket.ts";
import { resolveLimits } from "../../src/net/relay/limits.ts";
import { Rooms } from "../../src/net/relay/rooms.ts";
import { MemorySocket } from "../../src/net/simulation/memory_socket.ts";
import { SimulatedClock } from "../../src/net/simulation/simulated_clock.ts";
import { bytesInUse } from "../core/heap.ts";
import type { Figures } from "../measure.ts";
import { Duellist } from "./duellist.ts";

const ROOMS = 250, TARGET_MS = 20;
/** The sizes at which the ceiling is looked for. */
const STEPS = [50, 125, ROOMS, 375, 500, 750, 1000, 1500, 2000, 3000];
const WARM_UP_MS = 3000, MEASURE_MS = 10_000, STEP_MS = 5000;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Like a browser's socket, and unlike Deno's, this one does not hold small messages back (Nagle). */
function open(address: string): Promise<Socket> {
  const socket = new WebSocket(address);
  return new Promise((resolve, reject) => {
    socket.onopen = () => resolve(socket);
    socket.onerror = ({ message }: ErrorEvent) => reject(new Error(`${address}: ${message}`));
  });
}

/** From an input's sending to its hearing, with this process playing every client over loopback. */
async function load(
  kind: "relay" | "echo",
  rooms: number,
  milliseconds: number,
): Promise<{ p99: number; median: number; residentBytes: number }> {
  const script = fileURLToPath(new URL("server.ts", import.meta.url));
  await using server = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--v8-flags=--expose-gc", script, kind],
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const output = server.stdout.pipeThrough(new TextDecoderStream()).getReader();
  const input = server.stdin.getWriter(), line = async () => (await output.read()).value!;
  const resident = async () => (await input.write(Uint8Array.of(10)), Number(await line()));
  const address = (await line()).match(/ws:\S+/)![0], before = await resident();
  const players: Duellist[] = [], sockets: Socket[] = [], now = () => performance.now();
  let delays: number[] = [];
  for (let room = 0; room < rooms; room++) {
    const pair = await Promise.all([0, 1].map(() => open(`${address}/room${room}`)));
    const [a, b] = pair.map((socket, i) =>
      new Duellist(socket, 2 * room + i, now, (delay) => delays.push(delay))
    );
    if (kind === "relay") [a.rival, b.rival] = [b, a];
    sockets.push(...pair);
    players.push(a, b);
    a.greet();
    b.greet();
  }
  const timer = setInterval(() => {
    const time = now();
    for (const player of players) player.play(time);
  }, 1);
  await pause(WARM_UP_MS);
  delays = [];
  await pause(milliseconds);
  clearInterval(timer);
  // An input that is still on its way counts too, or a relay that fell behind would look well.
  await pause(200);
  const sorted = [...delays, ...players.flatMap(({ inFlight }) => inFlight.map((at) => now() - at))]
    .sort((a, b) => a - b);
  const refusal = players.find(({ refusal }) => refusal)?.refusal;
  if (refusal || sorted.length < rooms) throw new Error(refusal ?? "Too few inputs were sent");
  const residentBytes = (await resident() - before) / rooms;
  for (const socket of sockets) socket.close();
  const at = (share: number): number => sorted[Math.floor(sorted.length * share)];
  return { p99: at(0.99), median: at(0.5), residentBytes };
}

/** A room's heap after some play on a simulated clock, without its clients: what closing it frees. */
async function roomBytes(count: number, milliseconds: number): Promise<number> {
  const clock = new SimulatedClock(), now = () => clock.now();
  const rooms = new Rooms({ limits: resolveLimits(), clock, randomWord: () => 2 ** 32 - 1 });
  function play(): void {
    const sockets = Array.from({ length: 2 * count }, () => MemorySocket.pair(clock, now));
    const players = sockets.map(([near], i) => new Duellist(near, i, now, () => {}));
    players.forEach((player, i) => {
      player.rival = players[i ^ 1];
      rooms.accept(sockets[i][1], `room${i >> 1}`);
      player.greet();
    });
    while (now() < milliseconds) {
      for (const player of players) player.play(now());
      clock.advance(50);
    }
    if (rooms.connections !== 2 * count) throw new Error("A simulated player was refused");
    for (const [, far] of sockets) far.cut();
  }
  play();
  clock.advance(60_000);
  const full = await bytesInUse();
  rooms.stop();
  clock.advance(1000);
  return (full - await bytesInUse()) / count;
}

/** The most rooms that kept to the target, and what happened at the next step. */
async function ceiling(p99AtRooms: number): Promise<string> {
  const steps = p99AtRooms > TARGET_MS ? STEPS : STEPS.filter((rooms) => rooms > ROOMS);
  let held = p99AtRooms > TARGET_MS ? 0 : ROOMS;
  for (const rooms of steps) {
    const { p99 } = await load("relay", rooms, STEP_MS);
    if (p99 > TARGET_MS) {
      const echo = await load("echo", rooms, STEP_MS);
      return `${held} rooms (at ${rooms}, ${p99.toFixed(1)} ms, and the echo ${
        echo.p99.toFixed(1)
      })`;
    }
    held = rooms;
  }
  return `over ${held} rooms`;
}

export async function relay(): Promise<Figures> {
  const ours = await load("relay", ROOMS, MEASURE_MS), echo = await load("echo", ROOMS, MEASURE_MS);
  const most = await ceiling(ours.p99);
  const fresh = await roomBytes(ROOMS, 2000), played = await roomBytes(20, 600_000);
  const kB = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;
  return {
    unit: `ms added to an input at the 99th percentile, with ${ROOMS} rooms of two`,
    ours: ours.p99,
    peers: { "a bare echo": echo.p99 },
    note: `median ${ours.median.toFixed(2)} ms; the ceiling for ${TARGET_MS} ms is ${most}; ` +
      `a room's heap is ${kB(fresh)} new and ${kB(played)} after ten minutes; ` +
      `with its sockets, the process grew by ${kB(ours.residentBytes)} a room`,
  };
}
