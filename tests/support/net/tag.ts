// A small game for two to four, in which every input matters, things are spawned and sounds are numbered.
import {
  arrows,
  defineComponent,
  defineEvent,
  defineGame,
  defineSingleton,
  playerActions,
  playerArrows,
  type Run,
} from "@quadrille/core";
import type { Match } from "@quadrille/core/online";

export const Runner = defineComponent("Runner", { player: "u8", x: "i32", shots: "u32" });
export const Shot = defineComponent("Shot", { player: "u8", x: "i32", life: "u8" });
export const Tally = defineSingleton("Tally", { hits: "u32", horns: "u32" });
const Fired = defineEvent("Fired", { player: "u8", number: "u32" });
const Ended = defineEvent("Ended", {});

const extras = {
  fire: { keys: ["Space"] },
  lean: { axis: "x" },
  aim: { stick: "right" },
  call: { pointer: "hover" },
} as const;

export const END_SOUND = { notes: [0] };

export const tag = defineGame({
  name: "tag",
  settings: { players: 2, ticks: 600, rate: 60 },
  field: { width: 40, height: 4 },
  actions: {
    ...playerArrows(1),
    ...playerArrows(2),
    ...playerActions(3, arrows),
    ...playerActions(4, arrows),
    ...playerActions(1, extras),
    ...playerActions(2, extras),
    ...playerActions(3, extras),
    ...playerActions(4, extras),
    horn: { keys: ["KeyH"] },
  },
  setup(world, { players, rate }) {
    world.rate = rate;
    for (let player = 1; player <= players; player++) {
      world.spawn(Runner({ player, x: world.random.range(0, 39) }));
    }
  },
  systems: [
    function run(world) {
      const { input } = world;
      for (const runner of world.each(Runner)) {
        const { player, x, shots } = world.get(runner, Runner);
        const step = +input.held(`right${player}`) - +input.held(`left${player}`) +
          Math.sign(input.axis(`lean${player}`)) + Math.sign(input.point(`aim${player}`)?.x ?? 0);
        world.set(runner, Runner, { x: x + step });
        if (!input.pressed(`fire${player}`)) continue;
        world.spawn(Shot({ player, x, life: world.random.range(3, 30) }));
        world.set(runner, Runner, { shots: shots + 1 });
        world.emit(Fired, { player, number: shots + 1 });
      }
      if (input.pressed("horn")) world.set(Tally, { horns: world.get(Tally).horns + 1 });
    },
    function fly(world) {
      for (const shot of world.each(Shot)) {
        const { x, life } = world.get(shot, Shot);
        world.set(shot, Shot, { x: x + 1, life: life - 1 });
        if (life > 1) continue;
        world.set(Tally, { hits: (world.get(Tally).hits * 31 + (x & 255)) % 1_000_003 });
        world.despawn(shot);
      }
    },
    function end(world, { ticks }) {
      // Player 1 ends it by holding up, unless player 2 is holding down.
      const won = world.input.held("up1") && !world.input.held("down2");
      if (!won && world.tick < ticks) return;
      world.end(won ? "won" : "lost");
      world.emit(Ended);
    },
  ],
  feedback(world, effects) {
    for (const { player, number } of world.events(Fired)) effects.play({ notes: [player, number] });
    // A call is a sound that names the very input that made it, wherever that lands.
    for (const event of world.input.events) {
      if (event.type === "point" && event.action.startsWith("call")) {
        effects.play({ notes: [event.x] });
      }
    }
    if (world.events(Ended).length > 0) effects.play(END_SOUND);
  },
});

/** A player's runner, as a client shows it. */
export function runnerOf(match: Match, player: number) {
  const { world } = match.run!;
  return [...world.each(Runner)].map((runner) => world.get(runner, Runner))
    .find((runner) => runner.player === player)!;
}

/** The ticks of a replay at which an action has an event of this type. */
export function ticksOf<S>(run: Run<S>, action: string, type: string) {
  const ticks = [];
  for (let tick = 1, { length } = run; tick <= length; tick++) {
    const { events } = run.seek(tick).world.input;
    if (events.some((event) => event.action === action && event.type === type)) ticks.push(tick);
  }
  return ticks;
}
