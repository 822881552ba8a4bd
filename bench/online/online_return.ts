// The worker of the benchmark online-return: it answers with the milliseconds that catching up took.
import duel from "@quadrille/core/games/skline-duel";
import { joinMatch } from "@quadrille/core/online";

addEventListener("message", async (event) => {
  const { messages, ticks } = event.data as { messages: string[]; ticks: number };
  const socket = Object.assign(new EventTarget(), { bufferedAmount: 0, send() {}, close() {} });
  const start = performance.now();
  const match = joinMatch(duel, "ws://recorded/room", { connect: () => socket });
  for (const data of messages) socket.dispatchEvent(new MessageEvent("message", { data }));
  // A page has a frame between the slices of catching up.
  for (; match.confirmedTick < ticks; await new Promise((resolve) => setTimeout(resolve, 16))) {
    if (match.error) throw match.error;
    match.advance(16);
  }
  postMessage(performance.now() - start);
});
