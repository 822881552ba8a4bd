// Music, sounds and particles.
import * as q from "@quadrille/core";
import { heroNear } from "./art.ts";
import { COLORS, ownHeroes } from "./look.ts";
import { rooms } from "./rules.ts";
import { Happened, NIGHT, Night, Purse } from "./state.ts";

/** Plays a pattern over each chord in turn. Its numbers count that chord's notes from 1. */
const over = (chords: string, pattern: string): string =>
  chords.split("|").map((chord) => pattern.replace(/\d/g, (n) => chord.trim().split(" ")[+n - 1]))
    .join(" | ");

const VESPERS = q.tune({
  tempo: 76,
  volume: 0.6,
  voices: [
    {
      notes: `A4 - D5 - E5 F5 | E5 - - C5 - . | D5 - F5 - G5 A5 | E5 - - - - . |
        F5 - A5 - G5 F5 | E5 - G5 - E5 C5 | D5 - Bb4 - D5 E5 | C#5 - - A4 - .`,
      wave: "sine",
      decay: 1.6,
      volume: 0.4,
    },
    {
      notes: over(
        "D3 A3 F4|A2 E3 C4|Bb2 F3 D4|C3 G3 E4|F3 C4 A4|C3 G3 E4|G2 D3 Bb3|A2 E3 C#4",
        "1 2 3 2 3 2",
      ),
      wave: "triangle",
      decay: 0.9,
      volume: 0.3,
    },
  ],
});

const VERSE =
  "D2 D3 A3 D4 F4|D2 D3 A3 D4 F4|Bb1 Bb2 Bb3 D4 F4|C2 C3 G3 C4 E4|D2 D3 A3 D4 F4|F2 F3 A3 C4 F4|G2 G3 Bb3 D4 G4|A2 A3 A3 C#4 E4";
const CHORUS =
  "Bb1 Bb2 Bb3 D4 F4|C2 C3 G3 C4 E4|A2 A3 A3 C4 E4|D2 D3 A3 D4 F4|G2 G3 Bb3 D4 G4|C2 C3 G3 C4 E4|Bb1 Bb2 Bb3 D4 F4|A2 A3 A3 C#4 E4";
const CHORDS = `${VERSE}|${CHORUS}`;
const MELODY =
  `D5 - . A4 D5 E5 F5 - | E5 D5 E5 - A4 - - . | Bb4 - D5 - F5 - G5 F5 | E5 - C5 - G4 - - . |
  D5 - . A4 D5 E5 F5 - | A5 - G5 F5 C5 - F5 - | G5 - F5 D5 Bb4 - D5 - | E5 - - - C#5 - A4 . |
  F5 - - G5 A5 - Bb5 - | G5 - - E5 C5 - E5 G5 | A5 - - G5 E5 - C5 E5 | F5 - E5 F5 D5 - - . |
  Bb5 - - A5 G5 - D5 G5 | E5 - G5 - C6 - Bb5 A5 | F5 - D5 - Bb4 D5 F5 G5 | A5 - - - E5 - C#5 .`;

const DUSK = q.tune({
  tempo: 126,
  volume: 0.55,
  voices: [
    { notes: MELODY, wave: "triangle", volume: 0.45 },
    { notes: over(CHORDS, "2 . . 2 . . 2 ."), wave: "triangle", decay: 0.4, volume: 0.55 },
    { notes: over(CHORDS, ". 3 4 . 5 4 . 3"), decay: 0.15, volume: 0.09 },
    { notes: "C3 . C8 . C6 . C8 C8", wave: "noise", decay: 0.08, volume: 0.2 },
  ],
});

const SWARM = q.tune({
  tempo: 148,
  volume: 0.55,
  voices: [
    { notes: MELODY, volume: 0.17 },
    { notes: over(CHORDS, "1 2 1 2 1 2 2 2"), wave: "sawtooth", decay: 0.25, volume: 0.26 },
    { notes: over(CHORDS, "3 4 5 4 3 4 5 4"), wave: "triangle", decay: 0.2, volume: 0.3 },
    { notes: "C3 C8 C6 C8 C3 C3 C6 C8", wave: "noise", decay: 0.11, volume: 0.28 },
  ],
});

const DREAD =
  "D2 D3 A3 D4 F4|Eb2 Eb3 Bb3 Eb4 G4|D2 D3 A3 D4 F4|C#2 C#3 G3 Bb3 E4|G2 G3 Bb3 D4 G4|Ab2 Ab3 C4 Eb4 Ab4|Bb1 Bb2 Bb3 D4 F4|A2 A3 A3 C#4 E4";
const MIDNIGHT = q.tune({
  tempo: 168,
  volume: 0.6,
  fade: 0.3,
  voices: [
    {
      notes:
        `D5 - - A5 - - G#5 A5 | Bb5 - G5 - Eb5 - G5 - | F5 - - D5 - - E5 F5 | G5 - E5 - C#5 - Bb4 - |
        G5 - - D6 - - C#6 D6 | C6 - Ab5 - Eb5 - Ab5 - | Bb5 A5 G5 F5 G5 F5 E5 D5 | E5 - A5 - C#6 - - .`,
      wave: "sawtooth",
      volume: 0.18,
    },
    { notes: over(DREAD, "1 1 2 1 1 2 1 2"), decay: 0.2, volume: 0.24 },
    { notes: over(DREAD, "3+5 . . 3+5 . . 4+5 ."), wave: "triangle", decay: 0.3, volume: 0.3 },
    { notes: "C3 C8 C6 C3 C3 C8 C6 C6", wave: "noise", decay: 0.12, volume: 0.3 },
  ],
});

const DAWN = q.tune({
  tempo: 140,
  loop: false,
  fade: 0.1,
  voices: [
    { notes: "A4 D5 F#5 A5 - F#5 G5 B5 A5 - D6 - - - - -", volume: 0.18 },
    {
      notes: "D3+A3 - - D3+F#4 - - G3+B3 - A3+C#4 - D3+F#4 - - - - -",
      wave: "triangle",
      volume: 0.3,
    },
  ],
});

export function music(world: q.World): q.Track | undefined {
  if (world.status !== "playing") return world.status === "won" ? DAWN : undefined;
  if (rooms.current(world) === "chapel") return VESPERS;
  const { age } = world.get(Night);
  return age >= NIGHT.queen ? MIDNIGHT : age >= NIGHT.queen / 2 ? SWARM : DUSK;
}

const POP: q.Sound = { notes: [420], seconds: 0.04, slide: 0.4, wave: "square", volume: 0.12 };
const TICK: q.Sound = { notes: [880], seconds: 0.03, wave: "triangle", volume: 0.3 };
const SOUNDS: Record<string, q.Sound> = {
  swing: { notes: [2600], seconds: 0.09, slide: 0.35, wave: "noise", volume: 0.16 },
  dash: { notes: [700], seconds: 0.16, slide: 4, wave: "noise", volume: 0.25 },
  flare: { notes: [900], seconds: 0.35, slide: 0.15, wave: "noise", volume: 0.35 },
  hurt: { notes: [220, 130], seconds: 0.08, slide: 0.7, wave: "sawtooth", volume: 0.5 },
  coin: { notes: [1175, 1760], seconds: 0.05, wave: "square", volume: 0.16 },
  heart: { notes: [440, 587, 880], seconds: 0.07, wave: "sine" },
  level: { notes: [587, 740, 880, 1175], seconds: 0.07, wave: "triangle" },
  relit: { notes: [392, 587, 784, 1175], seconds: 0.1, wave: "sine" },
  beetle: { notes: [160, 90], seconds: 0.07, slide: 0.6, wave: "square", volume: 0.3 },
  queen: { notes: [700, 400, 200], seconds: 0.35, slide: 0.4, wave: "noise" },
};
/** Embers climb this scale as the next level nears. */
const CHIMES = [587, 698, 784, 880, 1047, 1175, 1397, 1568];

const BURSTS: Record<string, q.Burst> = {
  mite: { tint: 0xa565d8, count: 3, size: 0.125, gravity: 12 },
  moth: { tint: 0xd9d2f7, count: 3, size: 0.125, speed: 3 },
  beetle: { tint: 0x3fb4d8, count: 18, size: 0.19, speed: 9, gravity: 14 },
  queen: { sprite: "art/coin", count: 160, size: 0.6, speed: 14, seconds: 2.5 },
  heart: { sprite: "art/heart", count: 6, size: 0.5, speed: 3, gravity: -6 },
  hurt: { tint: COLORS.wax, count: 10, size: 0.19, gravity: 16 },
  relit: { tint: COLORS.gold, count: 40, size: 0.19, speed: 8, gravity: -4 },
  level: { tint: COLORS.ember, count: 30, size: 0.125, speed: 10 },
};
/** Online, these are heard and felt only by the player whose hero they happen to. */
const PERSONAL = ["swing", "dash", "flare", "hurt"];
const SHAKES: Record<string, number> = { hurt: 0.3, flare: 0.1, beetle: 0.1, queen: 1 };

export function feedback(world: q.World, effects: q.Effects): void {
  // A hundred foes may fall in a tick, and one sound does for them all.
  const sounds = new Set<q.Sound>(), heroes = ownHeroes(world);
  for (const { what, ...at } of world.events(Happened)) {
    if (what in BURSTS) effects.burst(at, BURSTS[what]);
    if (PERSONAL.includes(what) && !heroes.includes(heroNear(world, at))) continue;
    if (what in SHAKES) effects.shake(SHAKES[what]);
    if (what === "queen") effects.flash(COLORS.wax);
    if (what !== "ember") sounds.add(SOUNDS[what] ?? POP);
    else sounds.add({ ...TICK, notes: [CHIMES[world.get(Purse).embers % CHIMES.length]] });
  }
  if (world.events(q.MenuMoved).length > 0) sounds.add(TICK);
  if (world.events(q.MenuChosen).length > 0) sounds.add(SOUNDS.heart);
  for (const sound of sounds) effects.play(sound);
}
