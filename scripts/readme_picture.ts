// Writes docs/play.webp: four games play for a few seconds, and rewind to where they began. It needs ffmpeg.
import { fileURLToPath } from "node:url";
import { type Game, simulate } from "@quadrille/core";
import wick from "../examples/wick/mod.ts";
import hitbricks from "../games/hitbricks/mod.ts";
import duel from "../games/skline/duel/mod.ts";
import qtsnake from "../games/snake/qtsnake/mod.ts";

/** Twice the size that it is shown at, or small text would lose strokes. */
const PANE = { width: 880, height: 520 };
const FRAMES_A_SECOND = 15, FORWARD_FRAMES = 45, REWIND_STEP = 5;

/** Each game, its settings, and the seconds that its demo player has played by the first frame. */
const SCENES: readonly (readonly [Game, object, number])[] = [
  [duel, { players: 4 }, 5],
  [wick.game, { players: 2 }, 100],
  [hitbricks, { level: 2 }, 6],
  [qtsnake, {}, 40],
];

const forward = Array.from({ length: FORWARD_FRAMES }, (_, frame) => frame);
const frames = [...forward, ...forward.filter((frame) => frame % REWIND_STEP === 1).reverse()];
const runs = SCENES.map(([game, settings, seconds]) => {
  const run = simulate(game, { seed: 3, settings }), { rate } = run.world;
  const tickOf = (frame: number): number => Math.round((seconds + frame / FRAMES_A_SECOND) * rate);
  return { run: run.autoplay(tickOf(FORWARD_FRAMES)), tickOf };
});

// The panes go to ffmpeg one after another, and its tile filter lays out each four.
const ffmpeg = new Deno.Command("ffmpeg", {
  args: [
    ..."-y -loglevel error -f rawvideo -pix_fmt rgba".split(" "),
    ...["-s", `${PANE.width}x${PANE.height}`, "-r", `${FRAMES_A_SECOND * runs.length}`, "-i", "-"],
    ...["-vf", "tile=2x2:padding=8,scale=iw/2:ih/2:flags=area"],
    ..."-c:v libwebp_anim -quality 70 -loop 0".split(" "),
    fileURLToPath(new URL("../docs/play.webp", import.meta.url)),
  ],
  stdin: "piped",
}).spawn();
const input = ffmpeg.stdin.getWriter();
for (const frame of frames) {
  for (const { run, tickOf } of runs) {
    const { data } = await run.seek(tickOf(frame)).pixels(PANE);
    await input.write(new Uint8Array(data));
  }
}
await input.close();
Deno.exitCode = (await ffmpeg.status).code;
