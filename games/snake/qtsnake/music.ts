import { type Track, tune, type World } from "@quadrille/core";
import { Session } from "../state.ts";

/**
 * A slow waltz with no melody, since the player's turns are that. Their four notes, D, E, G and A,
 * sit well on each of its chords.
 */
const WALTZ = tune({
  tempo: 108,
  volume: 0.55,
  voices: [{
    notes: `C3 - - - - - | A2 - - - - - | F2 - - - - - | G2 - - - B2 - |
      C3 - - - - - | E2 - - - - - | F2 - - - - - | G2 - - - D3 -`,
    wave: "triangle",
    decay: 2.5,
  }, {
    notes: `. . G3+E4 . G3+E4 . | . . G3+C4 . G3+C4 . | . . A3+C4 . A3+C4 . | . . G3+D4 . G3+D4 . |
      . . G3+E4 . G3+E4 . | . . G3+B3 . G3+B3 . | . . A3+C4 . A3+C4 . | . . G3+C4 . G3+B3 .`,
    wave: "sine",
    volume: 0.22,
    decay: 0.6,
  }, {
    notes: ". . . . . . | . . . E6 G6 E6 | . . . . . . | . . . A6 G6 D6",
    wave: "sine",
    volume: 0.08,
    decay: 0.5,
  }],
});

export function music(world: World): Track | undefined {
  return world.status === "playing" && world.get(Session).phase !== "paused" ? WALTZ : undefined;
}
