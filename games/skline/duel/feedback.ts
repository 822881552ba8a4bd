import { type Effects, localPlayer, type Sound, type World } from "@quadrille/core";
import { CRASH, middleOfCell } from "../../shared/house_style.ts";
import { PALETTE } from "../../shared/palette.ts";
import { fieldFeedback } from "../feedback.ts";
import { COLORS } from "../scenery.ts";
import { Taken } from "../state.ts";
import { colorOf } from "./players.ts";
import { GROWTH } from "./settings.ts";
import { Crashed, Decided, Jumped, linesOf, pointOf, Started } from "./state.ts";

const GO: Sound = { notes: [880], seconds: 0.25, volume: 0.35 };
const ROUND_WON: Sound = { notes: [523, 659, 784, 1047], seconds: 0.09, volume: 0.4 };
const MATCH_WON: Sound = { ...ROUND_WON, notes: [523, 659, 784, 1047, 784, 1047, 1319, 1568] };
const NOT_WON: Sound = { notes: [392, 330], seconds: 0.2, wave: "triangle" };

export function feedback(world: World, effects: Effects): void {
  const you = localPlayer(world);
  if (world.events(Started).length > 0) effects.play(GO);
  fieldFeedback(world, effects);
  for (const taken of world.events(Taken)) {
    effects.label(middleOfCell(taken), `+${GROWTH[taken.kind]}`, { tint: PALETTE.paper });
  }
  for (const at of world.events(Jumped)) {
    effects.burst(middleOfCell(at), { tint: COLORS.teleport, count: 40, speed: 10 });
  }
  const crashes = world.events(Crashed);
  if (crashes.length > 0) effects.play(CRASH);
  for (const { player, x, y } of crashes) {
    const tint = colorOf(player);
    effects.shake(0.3);
    effects.burst(middleOfCell({ x, y }), { tint, count: 40, speed: 10, seconds: 0.9 });
    for (const cell of linesOf(world)[player - 1].cells) {
      effects.burst(middleOfCell(pointOf(cell)), { tint, count: 3, speed: 3, seconds: 0.8 });
    }
    if (player === you) effects.flash(PALETTE.red);
  }
  for (const { winner } of world.events(Decided)) {
    const isCheered = winner > 0 && (you ?? winner) === winner;
    effects.play(!isCheered ? NOT_WON : world.status === "playing" ? ROUND_WON : MATCH_WON);
  }
}
