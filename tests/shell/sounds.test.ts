import assert from "node:assert/strict";
import { SOUNDS } from "../../src/shell/state/sounds.ts";
import { createTonePlayer } from "../../src/shell/views/sounds.ts";
import { tallyCabinet } from "../support/shell/cabinets.ts";
import { mockAudio } from "../support/browser/mock_audio.ts";
import { openShell } from "../support/shell/shell.ts";

Deno.test("the shell's sounds need no feedback, and obey the mute and the sound volume", async () => {
  await using tab = await openShell(tallyCabinet());
  const { shell, heard } = tab;
  shell.playSound("move");
  await shell.data.volumes.set("sound", 5);
  shell.playSound("choose");
  shell.toggleMuted();
  shell.playSound("back");
  shell.toggleMuted();
  await shell.data.volumes.set("sound", 0);
  shell.playSound("back");
  assert.deepEqual(heard, [[SOUNDS.move, 1], [SOUNDS.choose, 0.25]]);
});

Deno.test("audio that fails costs the shell's sounds and one warning", () => {
  using audio = mockAudio();
  const { warn } = console, warnings: unknown[] = [], life = new AbortController();
  console.warn = (warning) => warnings.push(warning);
  const play = createTonePlayer(life.signal);
  console.warn = warn;
  play(SOUNDS.choose, 1);
  assert.equal(audio.started.length, 2);
  Object.assign(globalThis, { OscillatorNode: undefined });
  play(SOUNDS.move, 1);
  play(SOUNDS.back, 1);
  life.abort();
  assert.deepEqual([audio.started.length, warnings.length, audio.context!.state], [2, 1, "closed"]);
});
