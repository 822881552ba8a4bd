// A lone shell with a turn-based game for two, in which each adds to a row until it has three.
import { defineGame, defineSingleton, playerActions } from "@quadrille/core";
import { play } from "@quadrille/core/shell";

const Row = defineSingleton("Row", { marks: { list: "u8" } });

const game = defineGame({
  name: "row",
  field: { width: 12, height: 3 },
  turnBased: true,
  actions: {
    ...playerActions(1, { mark: { keys: ["KeyF"], button: "Mark" } }),
    ...playerActions(2, { mark: { keys: ["KeyJ"] } }),
  },
  systems: [(world) => {
    const { marks } = world.get(Row), player = marks.length % 2 + 1;
    if (!world.input.pressed(`mark${player}`)) return;
    world.set(Row, { marks: [...marks, player] });
    if (marks.length === 2) world.end("won");
  }],
  score: (world) => Number(world.get(Row).marks.join("")),
  hud: (world, pen) => pen.text(`ROW ${world.get(Row).marks.join(" ")}`, 1, 1),
});

// The option is to be obeyed, and not the page's own tag.
document.querySelector<HTMLMetaElement>("[name=quadrille-relay]")!.content = "/nowhere";
const playing = play({ game, endDelay: 0 }, document.querySelector("main")!, {
  relay: "relay",
});
export const page = { playing };
