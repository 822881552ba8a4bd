import { type Track, tune, type World } from "@quadrille/core";
import { Session } from "../state.ts";

/**
 * A slow waltz with no melody, since the player's turns are that. Their four notes, D, E, G and A,
 * sit well on each of its chords.
 */
const WALTZ = tune({
  tempo: 108,
  volume: 0.8,
  voices: [{
    notes: `C3 - - - - - | A2 - - - - - | F2 - - - - - | G2 - - - B2 - |
      C3 - - - - - | E2 - - - - - | F2 - - - - - | G2 - - - D3 -`,
    wave: "triangle",
    volume: 0.4,
    decay: 2.5,
  }, {
    notes: `. . G4+E5 . G4+E5 . | . . G4+C5 . G4+C5 . | . . A4+C5 . A4+C5 . | . . G4+D5 . G4+D5 . |
      . . G4+E5 . G4+E5 . | . . G4+B4 . G4+B4 . | . . A4+C5 . A4+C5 . | . . G4+C5 . G4+B4 .`,
    wave: "sine",
    volume: 0.36,
    decay: 0.8,
  }, {
    notes: ". . . . . . | . . . E6 G6 E6 | . . . . . . | . . . A6 G6 D6",
    wave: "sine",
    volume: 0.14,
    decay: 0.5,
  }],
});

export function music(world: World): Track | undefined {
  return world.status === "playing" && world.get(Session).phase !== "paused" ? WALTZ : undefined;
}
