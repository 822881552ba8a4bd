// The shell's own sounds, and the changes of state that set them off.
import { computed, effect, untracked } from "@preact/signals";
import type { Tone } from "../../host/sound/audio.ts";
import type { Games } from "./games.ts";
import type { Stage } from "./stage.ts";

export const SOUNDS = {
  move: { notes: [587], seconds: 0.04, wave: "sine", volume: 0.25 },
  choose: { notes: [587, 880], seconds: 0.05, wave: "triangle", volume: 0.3 },
  back: { notes: [494, 370], seconds: 0.05, wave: "triangle", volume: 0.3 },
  sample: { notes: [660] },
  beat: { notes: [440], seconds: 0.09, wave: "triangle", volume: 0.35 },
  rewindStart: { notes: [140], seconds: 0.22, wave: "triangle", slide: 6, volume: 0.45 },
  tapeHiss: { notes: [2400], seconds: 0.24, wave: "noise", slide: 1.5, volume: 0.1 },
  tapeChatter: {
    notes: [1050, 760, 1240, 880],
    seconds: 0.035,
    wave: "triangle",
    slide: 1.5,
    volume: 0.16,
  },
} satisfies Record<string, Tone>;

export type SoundName = keyof typeof SOUNDS;

/** The tape sounds once for each stretch of the game that is this long, so it stops at the start. */
const TAPE_SECONDS = 0.25;

/** Sounds the count-in and the rewind. Returns a function that stops it. */
export function followSounds(
  stage: Stage,
  games: Games,
  play: (name: SoundName) => void,
): () => void {
  const beat = computed(() => stage.screen.value.countIn);
  const stretch = computed(() =>
    stage.screen.value.rewinding ? Math.floor(games.secondsRewound / TAPE_SECONDS) : -1
  );
  const sound = (...names: SoundName[]): void =>
    untracked(() => names.forEach((name) => play(name)));
  const stops = [
    effect(() => void (beat.value && sound("beat"))),
    effect(() => {
      if (stretch.value >= 0) sound("tapeHiss", stretch.value ? "tapeChatter" : "rewindStart");
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
