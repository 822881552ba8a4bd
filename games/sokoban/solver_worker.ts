import type { Rows } from "./board.ts";
import { solve } from "./solver/solve.ts";

addEventListener("message", ({ data }: MessageEvent<{ rows: Rows; seconds: number }>) => {
  const { rows, seconds } = data;
  postMessage({
    result: solve(rows, { seconds, onProgress: (progress) => postMessage({ progress }) }),
  });
});
