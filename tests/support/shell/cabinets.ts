import { defineGame, defineSingleton } from "@quadrille/core";
import type { Cabinet } from "@quadrille/core/shell";

const Tally = defineSingleton("Tally", { points: "u32" });

/** A game in which `point` scores, `win` wins and `lose` loses. A level file is its goals, a line each. */
export function tallyCabinet({ turnBased = false, levels = false } = {}): Cabinet {
  const level = (goal: string) => ({ title: `Goal ${goal}`, settings: { goal } });
  return {
    game: defineGame({
      name: "tally",
      field: { width: 1, height: 1 },
      settings: { goal: "a" },
      turnBased,
      actions: { point: {}, win: {}, lose: {} },
      systems: [(world) => {
        if (world.input.pressed("point")) world.set(Tally, { points: world.get(Tally).points + 1 });
        if (world.input.pressed("win")) world.end("won");
        if (world.input.pressed("lose")) world.end("lost");
      }],
      score: (world) => world.get(Tally).points,
    }),
    commands: [{ label: "Hint", role: "hint", perform: ({ tap }) => tap("point") }],
    ...levels && {
      levels: {
        builtIn: () => ({ title: "Built in", levels: ["a", "b", "c"].map(level) }),
        read: ({ name, text }) => ({ title: name, levels: text.split("\n").map(level) }),
        counts: (run) => ({ Points: run.score }),
      },
    },
  };
}
