import { type Track, tune } from "@quadrille/core";

/** Sixteen slow bars in F, with rests to think in. The last leads back to the first. */
export const MUSIC: Track = tune({
  tempo: 72,
  volume: 0.9,
  fade: 2,
  voices: [
    {
      notes: `A4 - C5 - G5 - E5 - | F5 - - - . . . . | D5 - F5 - C5 - A4 - | G4 - - - . . . . |
        A4 - C5 - G5 - A5 - | F5 - - - E5 - D5 - | F5 - D5 - Bb4 - A4 - | G4 - - - . . . . |
        . . D5 E5 F5 - A5 - | G5 - E5 - C5 - - - | . . Bb4 C5 D5 - F5 - | E5 - C5 - A4 - - - |
        . . . . D5 - F5 - | A5 - - - F5 - E5 - | D5 - - - A4 - Bb4 - | G4 - - - . . . .`,
      wave: "sine",
      volume: 0.36,
      decay: 1.6,
    },
    {
      notes: `F3 C4 E4 C4 A3 C4 E4 . | D3 A3 F4 A3 C4 A3 F4 . | Bb2 F3 D4 F3 A3 F3 D4 . |
        C3 G3 D4 G3 E4 G3 C4 . | F3 C4 E4 C4 A3 C4 E4 . | D3 A3 F4 A3 C4 A3 F4 . |
        G3 D4 F4 D4 Bb3 D4 F4 . | C3 G3 D4 G3 E4 G3 C4 . | Bb2 F3 D4 F3 A3 F3 D4 . |
        A2 E3 C4 E3 G3 E3 C4 . | G3 D4 F4 D4 Bb3 D4 F4 . | F3 C4 E4 C4 A3 C4 E4 . |
        Bb2 F3 D4 F3 A3 F3 D4 . | D3 A3 F4 A3 C4 A3 F4 . | G3 D4 F4 D4 Bb3 D4 F4 . |
        C3 G3 D4 G3 E4 G3 C4 .`,
      wave: "triangle",
      volume: 0.17,
      decay: 0.7,
    },
    {
      notes: `F2 - - - - - - . | D2 - - - - - - . | Bb2 - - - - - - . | C3 - - - - - - . |
        F2 - - - - - - . | D2 - - - - - - . | G2 - - - - - - . | C3 - - - - - - . |
        Bb2 - - - - - - . | A2 - - - - - - . | G2 - - - - - - . | F2 - - - - - - . |
        Bb2 - - - - - - . | D3 - - - - - - . | G2 - - - - - - . | C3 - - - C2 - - .`,
      wave: "sine",
      volume: 0.3,
      decay: 3,
    },
  ],
});
