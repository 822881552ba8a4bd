import { type Track, tune } from "@quadrille/core";

/** Sixteen bars in E minor: a call and its answer, over a bass that never rests. */
export const THEME: Track = tune({
  tempo: 150,
  voices: [
    {
      notes: `E5 . E5 G5 - E5 B5 - | . . . . . . . . | E5 . E5 G5 - E5 C6 - | . . . . . . . . |
        F#5 . F#5 A5 - F#5 D6 - | . . . . . . . . | B5 - A5 - G5 - F#5 - | D#5 - F#5 - B4 - - . |
        G5 - - E5 - - B5 - | A5 G5 F#5 G5 E5 - - . | G5 - - E5 - - C6 - | B5 A5 G5 A5 E5 - - . |
        A5 - - F#5 - - D6 - | C6 B5 A5 B5 F#5 - A5 - | B5 - - - F#5 - - - | B5 A5 G5 F#5 D#5 - B4 .`,
      volume: 0.2,
      decay: 0.8,
    },
    {
      notes: `. . . . . . . . | B4 . B4 G4 - A4 E4 - | . . . . . . . . | C5 . C5 G4 - A4 E4 - |
        . . . . . . . . | D5 . D5 A4 - B4 F#4 - | D#4 - F#4 - B4 - A4 - | F#4 - D#4 - F#4 - - . |
        E4 B4 G4 B4 E4 B4 G4 B4 | E4 B4 G4 B4 E4 B4 G4 B4 | E4 C5 G4 C5 E4 C5 G4 C5 |
        E4 C5 G4 C5 E4 C5 G4 C5 | F#4 D5 A4 D5 F#4 D5 A4 D5 | F#4 D5 A4 D5 F#4 D5 A4 D5 |
        F#4 D#5 B4 D#5 F#4 D#5 B4 D#5 | F#4 B4 D#4 B4 F#4 A4 F#4 D#4`,
      wave: "sawtooth",
      volume: 0.11,
      decay: 0.35,
    },
    {
      notes: `E2 E2 E3 E2 E2 E3 E2 D3 | E2 E2 E3 E2 E2 E3 G2 B2 | C3 C3 G2 C3 C3 G2 C3 B2 |
        C3 C3 G2 C3 C3 G2 B2 C3 | D3 D3 A2 D3 D3 A2 D3 C3 | D3 D3 A2 D3 D3 A2 D3 C3 |
        B2 B2 F#2 B2 B2 F#2 B2 A2 | B2 B2 F#2 B2 B2 A2 G2 F#2`,
      wave: "triangle",
      volume: 0.5,
      decay: 0.3,
    },
    {
      notes: "C3 C8 C6 C8 C3 C3 C6 C8 | C3 C8 C6 C8 C3 C6 C6 C6",
      wave: "noise",
      decay: 0.08,
      volume: 0.2,
    },
  ],
});
