import type { Shell } from "../state/shell.ts";

const SLOW_FRAME_MS = 200;
/** Fewer in a row may be a hiccup, or the return from another tab. */
const SLOW_FRAMES_IN_A_ROW = 4;

/** Tells the player, once a game, when Canvas 2D cannot keep up. */
export function warnOfSlowFrames(shell: Shell): void {
  const warned = new WeakSet<object>(), { stage, notices } = shell;
  let last = 0, slow = 0;
  function frame(now: number): void {
    if (shell.life.aborted) return;
    requestAnimationFrame(frame);
    const { run, paused } = stage.display.peek()!;
    slow = stage.inGame && !paused && now - last > SLOW_FRAME_MS ? slow + 1 : 0;
    last = now;
    if (slow < SLOW_FRAMES_IN_A_ROW || warned.has(run) || notices.message.peek()) return;
    warned.add(run);
    notices.say(shell.word("slowFrames"));
  }
  requestAnimationFrame(frame);
}
