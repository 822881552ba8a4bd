import { type Track, tune } from "@quadrille/core";

/** Sixteen bars in D dorian: a stroll, then an answer that climbs and leads back. */
export const THEME: Track = tune({
  tempo: 120,
  volume: 0.8,
  voices: [
    {
      notes:
        `D5 - . F5 A5 - G5 F5 | E5 - C5 . D5 - - . | B4 - . D5 G5 - F5 E5 | D5 - B4 . A4 - - . |
        C5 - . F5 A5 - C6 A5 | G5 - E5 . C5 - D5 E5 | G5 - D5 . B4 - D5 . | E5 - - - . . A4 C5 |
        F5 - - E5 F5 - A5 - | G5 - - E5 C5 - - . | D5 - - B4 D5 - G5 - | A5 - - F5 D5 - - . |
        C6 - A5 . F5 G5 A5 . | G5 - E5 . C5 D5 E5 . | D5 - G5 - B5 - A5 G5 | A5 - - - E5 - C#5 .`,
      volume: 0.22,
      decay: 0.9,
    },
    {
      notes: `. F4+A4 . F4+A4 . F4+A4 . D4 | . F4+A4 . F4+A4 . F4+A4 . D4 |
        . G4+B4 . G4+B4 . G4+B4 . D4 | . F4+A4 . F4+A4 . F4+A4 . D4 |
        . F4+A4 . F4+A4 . F4+A4 . C4 | . E4+G4 . E4+G4 . E4+G4 . C4 |
        . G4+B4 . G4+B4 . G4+B4 . D4 | . E4+A4 . E4+A4 . E4+A4 . A3 |
        F4 A4 C5 A4 F4 A4 C5 A4 | E4 G4 C5 G4 E4 G4 C5 G4 |
        D4 G4 B4 G4 D4 G4 B4 G4 | D4 F4 A4 F4 D4 F4 A4 F4 |
        F4 A4 C5 A4 F4 A4 C5 A4 | E4 G4 C5 G4 E4 G4 C5 G4 |
        D4 G4 B4 G4 D4 G4 B4 G4 | E4 A4 C#5 A4 E4 A4 G4 E4`,
      wave: "sine",
      volume: 0.16,
      decay: 0.25,
    },
    {
      notes:
        `D3 - . D3 A2 - C3 . | D3 - . D3 A2 - F2 . | G2 - . G2 D3 - B2 . | D3 - . D3 A2 - E2 . |
        F2 - . F2 C3 - A2 . | C3 - . C3 G2 - E2 . | G2 - . G2 D3 - B2 . | A2 - . A2 E3 - E2 . |
        F2 - . F2 C3 - A2 . | C3 - . C3 G2 - E2 . | G2 - . G2 D3 - B2 . | D3 - . D3 A2 - E2 . |
        F2 - . F2 C3 - A2 . | C3 - . C3 G2 - E2 . | G2 - . G2 D3 - B2 . | A2 - A2 . B2 . C#3 .`,
      wave: "triangle",
      volume: 0.34,
    },
    { notes: "C3 C8 C6 C8 C3 C3 C6 C8", wave: "noise", decay: 0.07, volume: 0.16 },
  ],
});
