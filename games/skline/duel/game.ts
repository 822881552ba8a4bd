import {
  type Action,
  type Actions,
  defineGame,
  DIRECTIONS,
  type Game,
  playerActions,
  playerArrows,
  timers,
  type World,
} from "@quadrille/core";
import { burn } from "../bombs.ts";
import { SECONDS } from "../settings.ts";
import { flowStones } from "../stones.ts";
import { demo } from "./demo.ts";
import { feedback } from "./feedback.ts";
import { advance, cutTails, steer } from "./lines.ts";
import { look, text } from "./look.ts";
import { referee, setup } from "./match.ts";
import { THEME } from "./music.ts";
import { refillPickups } from "./pickups.ts";
import { checkSettings, FIELD, type SkLineDuelSettings } from "./settings.ts";
import { Match } from "./state.ts";

/** The keys go clockwise from up. */
function steering(player: number, ...keys: string[]): Actions {
  const ways = DIRECTIONS.map((way, i): [string, Action] => [way, {
    keys: [keys[i]],
    pad: [way],
    gamepad: player,
  }]);
  return playerActions(player, Object.fromEntries(ways));
}

/** The field stands still in the count-in and under the verdict. */
function play(world: World, settings: SkLineDuelSettings): void {
  if (world.get(Match).phase !== "play") return;
  timers(world);
  burn(world, { seconds: SECONDS }, cutTails);
  flowStones(world);
  advance(world);
  refillPickups(world, settings);
}

/** SkLine Duel: two to four lines among SkLine's pickups, and the last one alive wins the round. */
const duel: Game<SkLineDuelSettings> = defineGame<SkLineDuelSettings>({
  name: "skline-duel",
  settings: { players: 2, rounds: 3 },
  checkSettings,
  field: FIELD,
  actions: {
    ...playerArrows(1),
    ...playerArrows(2),
    ...steering(3, "KeyI", "KeyL", "KeyK", "KeyJ"),
    ...steering(4, "Numpad8", "Numpad6", "Numpad5", "Numpad4"),
  },
  setup,
  systems: [steer, play, referee],
  demo,
  feedback,
  music: (world) => world.status === "playing" && THEME,
  text,
  ...look,
});

export default duel;
