import { type Track, tune, type World } from "@quadrille/core";
import { Match } from "./state.ts";

/** Eight driving bars in A minor, over a bass that bounces by octaves. The last leads into the first. */
const THEME = tune({
  tempo: 152,
  fade: 0.2,
  voices: [{
    notes:
      `A4 . E5 A4 . E5 D5 C5 | D5 - C5 B4 C5 - A4 . | A4 . F5 A4 . F5 E5 D5 | D5 - B4 G4 B4 - D5 . |
      E5 . A5 E5 . A5 G5 E5 | G5 - E5 C5 E5 - G5 . | F5 - E5 D5 A5 - F5 D5 | E5 - - D5 B4 - G#4 .`,
    volume: 0.24,
    decay: 0.6,
  }, {
    notes:
      `A2 A3 A2 A3 A2 A3 G2 G3 | A2 A3 A2 A3 A2 A3 E2 E3 | F2 F3 F2 F3 F2 F3 F2 F3 | G2 G3 G2 G3 G2 G3 G2 G3 |
      A2 A3 A2 A3 A2 A3 A2 A3 | C3 C4 C3 C4 C3 C4 C3 C4 | D3 D4 D3 D4 D3 D4 D3 D4 | E2 E3 E2 E3 E2 E3 G#2 B2`,
    wave: "sawtooth",
    volume: 0.22,
    decay: 0.25,
  }, {
    notes: "C3 C8 C6 C8 C3 C3 C6 C8 | C3 C8 C6 C8 C3 C8 C6 C6",
    wave: "noise",
    decay: 0.09,
    volume: 0.22,
  }],
});

const FANFARE = tune({
  tempo: 200,
  volume: 0.5,
  fade: 0.05,
  loop: false,
  voices: [
    { notes: "E5 A5 C#6 E6 - C#6 D6 - | B5 D6 F#6 - E6 - - - | - - . .", volume: 0.25 },
    {
      notes: "A3+E4 - - A3+C#4 - - G3+D4 - | - B3+F#4 - - A3+C#4+E4 - - - | - - . .",
      wave: "triangle",
    },
  ],
});

export function music(world: World): Track | undefined {
  if (world.get(Match).phase === "cleared") return FANFARE.since(world.get(Match).clearedAt);
  return world.status === "playing" ? THEME : undefined;
}
