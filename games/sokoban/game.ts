import { type Actions, arrows, defineGame, DIRECTIONS, type Game, push } from "@quadrille/core";
import { readBoard } from "./board.ts";
import { feedback } from "./feedback.ts";
import { readLurd } from "./files/lurd.ts";
import { dressPieces, dressRoom, look } from "./look.ts";
import { MUSIC } from "./music.ts";
import { boardText, Counts, layOut, stepsTo, tally, walk } from "./rules.ts";
import { checkSettings, type SokobanSettings } from "./settings.ts";

const STEPS_A_SECOND = 10;

const actions: Actions = {
  ...Object.fromEntries(DIRECTIONS.map((way) => [way, { ...arrows[way], repeat: true }])),
  goTo: { pointer: "tap", plan: stepsTo },
};

/** Sokoban: push every box onto a goal. */
const sokoban: Game<SokobanSettings> = defineGame<SokobanSettings>({
  name: "sokoban",
  settings: { level: 1, board: "", solution: "", endless: false },
  checkSettings,
  field({ board }) {
    const { width, height } = readBoard(board.split("\n"));
    return { width, height };
  },
  turnBased: true,
  rate: STEPS_A_SECOND,
  actions,
  setup(world, settings) {
    layOut(world, settings);
    dressRoom(world);
    dressPieces(world);
  },
  systems: [walk, push, tally, dressPieces],
  demo: (world, { solution }) => readLurd(solution).splice(world.get(Counts).moves, 1),
  feedback,
  music: () => MUSIC,
  text: boardText,
  ...look,
});

export default sokoban;
