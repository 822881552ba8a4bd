// Shells with no page, which meet at a relay in memory, on a simulated clock.
import { createRandom, defineGame, defineSingleton, playerActions } from "@quadrille/core";
import type { Cabinet } from "@quadrille/core/shell";
import { Pacer } from "../../../src/host/pacer.ts";
import { Match } from "../../../src/net/client/match.ts";
import { resolveLimits } from "../../../src/net/relay/limits.ts";
import { Rooms } from "../../../src/net/relay/rooms.ts";
import { MemorySocket } from "../../../src/net/simulation/memory_socket.ts";
import { SimulatedClock } from "../../../src/net/simulation/simulated_clock.ts";
import { Online } from "../../../src/shell/online/online.ts";
import type { Join } from "../../../src/shell/online/visit.ts";
import { MemoryDatabase, openShell } from "./shell.ts";

// Fetched now, so that entering a room waits on promises alone.
await import("../../../src/shell/online/visit.ts");

export const PAGE = "https://games.test/arcade/";
const FRAME_MS = 1000 / 30, DELAY_MS = 20;

export const Points = defineSingleton("Points", { first: "u32", second: "u32", holding: "bool" });

/** Each player has `point` and `win`. The second player's keys are P and O, and the first's A and S. */
export function raceCabinet({ turnBased = false, bonus = 0 } = {}): Cabinet {
  const actionsOf = (player: number, point: string, win: string) =>
    playerActions(player, { point: { keys: [point] }, win: { keys: [win] } });
  return {
    game: defineGame({
      name: "race",
      field: { width: 1, height: 1 },
      rate: 30,
      settings: { players: 1, goal: "a" },
      checkSettings(settings) {
        if (settings.goal === "b" && settings.players > 2) throw new Error("Goal b is for two");
        return settings;
      },
      turnBased,
      actions: {
        ...actionsOf(1, "KeyA", "KeyS"),
        ...actionsOf(2, "KeyP", "KeyO"),
        ...actionsOf(3, "KeyX", "KeyC"),
      },
      systems: [(world) => {
        const { input } = world, { first, second } = world.get(Points);
        if (input.pressed("point1")) world.set(Points, { first: first + 1 + bonus });
        if (input.pressed("point2")) world.set(Points, { second: second + 1 });
        world.set(Points, { holding: input.held("point2") });
        if (input.pressed("win1") || input.pressed("win2")) world.end("won");
      }],
      score: (world) => world.get(Points).first + world.get(Points).second,
    }),
    levels: {
      builtIn: () => ({
        title: "Built in",
        levels: ["a", "b"].map((goal) => ({ title: `Goal ${goal}`, settings: { goal } })),
      }),
    },
    commands: [{ label: "Hint", key: "KeyH", perform: ({ tap }) => tap("point1") }],
    // Longer than any test, which shows the results by itself.
    endDelay: 1000,
  };
}

async function drain() {
  for (let i = 0; i < 200; i++) await undefined;
}

export function createNetwork(seed = 0) {
  const clock = new SimulatedClock(), random = createRandom(seed);
  const randomWord = () => Math.floor(random.float() * 2 ** 32);
  const startRelay = () => new Rooms({ limits: resolveLimits(), clock, randomWord });
  const open = new Set<AsyncDisposable>();

  async function openTab(
    cabinet: Cabinet,
    {
      address = PAGE,
      relay = "/relay",
      database = new MemoryDatabase(),
      session = new Map<string, string | undefined>(),
    } = {},
  ) {
    const base = await openShell(cabinet, database), { stage, life } = base.shell;
    let ends: MemorySocket[] = [];
    const connect = (address: string) => {
      const [near, far] = ends = MemorySocket.pair(clock, () => clock.now() + DELAY_MS);
      if (network.rooms) network.rooms.accept(far, address.split("/").at(-1)!);
      else far.close();
      return near;
    };
    const join: Join = (game, address, options) =>
      new Match(game, `${address}`, { ...options, connect }, clock);
    const page = {
      address,
      base: PAGE,
      recall: (key: string) => session.get(key),
      remember: (key: string, value?: string) => void session.set(key, value),
    };
    const online = new Online(base.shell, { relay, tab: page, join });
    const shell = Object.assign(base.shell, { online }), display = stage.display.value!;
    const pacer = new Pacer(display.controls, !!cabinet.game.turnBased);
    clock.after(0, function frame() {
      if (life.aborted) return;
      clock.after(FRAME_MS, frame);
      pacer.driver = display.driver;
      if (display.driver && !display.paused) pacer.play(display.run, FRAME_MS);
    });
    const key = (code: string) => display.controls.find(({ keys }) => keys?.includes(code));
    const tab = {
      ...base,
      shell,
      page,
      session,
      display,
      get room() {
        return online.room!;
      },
      get status() {
        return online.room!.status.value;
      },
      hold: (code: string) => display.controls.down(code, key(code)),
      press: (code: string) => display.controls.tap(key(code)),
      drop: () => ends.forEach((end) => end.cut()),
      replays: () => database.under("item/"),
      async reload() {
        await tab[Symbol.asyncDispose]();
        return openTab(cabinet, { address: page.address, relay, database, session });
      },
      async [Symbol.asyncDispose]() {
        open.delete(tab);
        await base[Symbol.asyncDispose]();
      },
    };
    open.add(tab);
    await shell.attempt(() => online.followLink());
    return tab;
  }

  const network = {
    /** With none, no socket opens. */
    rooms: startRelay() as Rooms | undefined,
    startRelay,
    openTab,
    /** Lets simulated time pass. */
    async pass(milliseconds = 300) {
      await drain();
      clock.advance(milliseconds);
      await drain();
    },
    /** A host and a guest in a room for two. */
    async meet(cabinet: Cabinet, guests = cabinet) {
      const host = await openTab(cabinet), hosting = host.shell.online.host();
      await host.answer("2 players");
      await hosting;
      await network.pass();
      const guest = await openTab(guests, { address: host.room.link });
      await network.pass();
      return { host, guest };
    },
    /** A host and a guest whose match has begun. */
    async start(cabinet: Cabinet, guests = cabinet) {
      const { host, guest } = await network.meet(cabinet, guests);
      for (const { room } of [host, guest]) room.setReady(true);
      await network.pass(2000);
      return { host, guest };
    },
    async [Symbol.asyncDispose]() {
      for (const tab of [...open]) await tab[Symbol.asyncDispose]();
    },
  };
  return network;
}

export type OnlineTab = Awaited<ReturnType<ReturnType<typeof createNetwork>["openTab"]>>;
