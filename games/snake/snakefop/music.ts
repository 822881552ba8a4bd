import { type Track, tune, type World } from "@quadrille/core";
import { Round } from "../state.ts";

/** A snake charmer's pipe, which winds about a drone on D to a hand drum. */
const CHARMER = tune({
  tempo: 116,
  volume: 0.5,
  fade: 0.3,
  voices: [{
    notes:
      `D5 - Eb5 F#5 G5 - F#5 Eb5 | F#5 - Eb5 D5 - - . . | D5 F#5 G5 A5 Bb5 - A5 G5 | A5 - - - . A5 Bb5 C6 |
      Bb5 A5 G5 - A5 G5 F#5 - | G5 F#5 Eb5 - F#5 - . . | C5 D5 Eb5 G5 F#5 - Eb5 C5 | D5 - - - . . A4 C5`,
    wave: "triangle",
    volume: 0.4,
  }, {
    notes: `D2 - . A2 D3 . A2 . | D2 - . A2 D3 . A2 . | G2 - . D3 G3 . D3 . | D2 - . A2 D3 . A2 . |
      G2 - . D3 G3 . D3 . | Eb2 - . Bb2 D2 . A2 . | C2 - . G2 C3 . Eb2 . | D2 - . A2 D3 . C3 .`,
    volume: 0.16,
    decay: 0.45,
  }, {
    notes: "C3 C7 . C7 C3 . C7 . | C3 C7 . C7 C3 . C7 C7",
    wave: "noise",
    decay: 0.08,
    volume: 0.22,
  }],
});

/** It starts when the countdown ends. */
export function music(world: World): Track | undefined {
  return world.status === "playing" && world.get(Round).countdown === 0 ? CHARMER : undefined;
}
