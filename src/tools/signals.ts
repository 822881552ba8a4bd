/** A socket whose other end has gone quiet cannot be cut, and would keep the process alive. */
const LINGER_MS = 2000;

/** Calls `stop` on Ctrl-C or SIGTERM, and ends the process soon after. Returns a function that undoes that. */
export function onStopSignal(stop: () => void): () => void {
  const signals: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"];
  const listener = (): void => {
    Deno.unrefTimer(setTimeout(() => Deno.exit(), LINGER_MS));
    stop();
  };
  for (const signal of signals) Deno.addSignalListener(signal, listener);
  return () => signals.forEach((signal) => Deno.removeSignalListener(signal, listener));
}
