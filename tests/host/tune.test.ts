import assert from "node:assert/strict";
import { musicFile, tune, type TuneVoice } from "@quadrille/core";
import { readScore } from "../../src/host/sound/score.ts";
import { renderScore } from "../../src/host/sound/synthesizer.ts";

const RATE = 16000;
/** Each step lasts a second. */
const render = (...voices: TuneVoice[]) => renderScore(readScore(voices, 60, 1), RATE);

/** How much of one pitch there is in one second. */
function strength(samples: Float32Array, second: number, hertz: number) {
  let real = 0, imaginary = 0;
  samples.subarray(second * RATE, (second + 1) * RATE).forEach((sample, i) => {
    real += sample * Math.cos(2 * Math.PI * hertz * i / RATE);
    imaginary += sample * Math.sin(2 * Math.PI * hertz * i / RATE);
  });
  return 2 * Math.hypot(real, imaginary) / RATE;
}

Deno.test("notes, chords, holds, rests and a repeating voice sound when they are written", async () => {
  const pitches = [110, 261.63, 277.18, 440, 466.16];
  for (const wave of ["sine", "square", "triangle", "sawtooth"] as const) {
    const samples = await render(
      { notes: "A4 - | C#4+Bb4 . |\n B#3 Db4", wave },
      { notes: "A2 . .", wave: "sine" },
    );
    assert.equal(samples.length, 6 * RATE);
    assert.deepEqual(
      [0, 1, 2, 3, 4, 5].map((at) =>
        pitches.filter((hertz) => strength(samples, at, hertz) > 0.05)
      ),
      [[110, 440], [440], [277.18, 466.16], [110], [261.63], [277.18]],
    );
    assert.ok(samples[0] === 0 && samples.at(-1) === 0, "the loop joins in silence");
  }
});

Deno.test("a note decays, and loud voices do not clip", async () => {
  const peak = (samples: Float32Array) => Math.max(...samples.map(Math.abs));
  const drum = await render({ notes: "C7", wave: "noise", decay: 0.1 });
  assert.ok(peak(drum) > 0.03 && peak(drum.subarray(RATE / 10)) < 0.005);
  assert.equal(peak(await render(...Array(8).fill({ notes: "A3", volume: 1 }))), 1);
});

Deno.test("a mistake in a track is refused with its place and its cause", () => {
  const voices = (...all: object[]) => () => tune({ tempo: 120, voices: all as TuneVoice[] });
  const song = new URL("file:///song.mp3");
  for (
    const [make, message] of [
      [
        voices({ notes: "C4" }, { notes: "| C4 D4 | E4 H4" }),
        /Voice 2.*bar 2, step 2: "H4" is not/,
      ],
      [voices({ notes: "- C4" }), /step 1: "-" has no note to hold/],
      [voices({ notes: "C4+" }), /"C4\+" is not a note/],
      [voices({ notes: " | " }), /has no notes/],
      [voices({ notes: "C4 . . ." }, { notes: "C4 . ." }), /Voice 2 .* 3 steps, .* the 4 of/],
      [voices({ notes: "C4 ".repeat(1201) }), /300 s at most, not 301 s/],
      [voices({ notes: "C4", wave: "saw" }), /saw/],
      [voices({ notes: "C4", volume: 11 }), /volume must be a number from 0 to 1, not 11/],
      [voices({ notes: [440] }), /needs notes/],
      [voices(), /1 to 16 voices/],
      [() => tune({ voices: [{ notes: "C4" }] } as never), /tempo of a tune must be a number/],
      [() => musicFile("song.mp3" as never), /takes a URL/],
      [() => musicFile(song, { loopStart: 4, loopEnd: 2 }), /loopEnd of \/song.mp3/],
      [() => musicFile(song, { loopstart: 4 } as never), /loopStart/],
      [() => musicFile(song).since(NaN), /begins at a tick/],
    ] as const
  ) assert.throws(make, message);
});
