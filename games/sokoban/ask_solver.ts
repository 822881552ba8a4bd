import type { Task } from "@quadrille/core/shell";
import { counted, type Rows } from "./board.ts";
import type { Solution } from "./solver/solve.ts";

const SECONDS = 60;

/** Solves a board in a Worker, so that the page stays alive. Cancelling ends the Worker. */
export function askSolver(rows: Rows, { signal, progress }: Task): Promise<Solution> {
  signal.throwIfAborted();
  const worker = new Worker(new URL("./solver_worker.ts", import.meta.url), { type: "module" });
  return new Promise<Solution>((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = ({ message }) =>
      reject(new Error(`The solver stopped: ${message ?? "it could not start"}`));
    worker.onmessage = ({ data }) => {
      if (data.result) return resolve(data.result);
      const { positions, seconds } = data.progress;
      progress(
        `${positions.toLocaleString()} positions in ${Math.floor(seconds)} of ${SECONDS} seconds`,
      );
    };
    worker.postMessage({ rows, seconds: SECONDS });
  }).finally(() => worker.terminate());
}

/** A verdict in words. */
export function describeSolution(result: Solution): string {
  switch (result.verdict) {
    case "solved":
      return `It can be solved, in ${counted(result.solution.length, "move")} and ${
        counted(result.solution.replace(/[lurd]/g, "").length, "push", "pushes")
      }.`;
    case "unsolvable":
      return "It cannot be solved from here: every way has been ruled out.";
    case "timeout":
      return `The solver ran out of ${result.limit}. It may still be possible.`;
    case "invalid":
      return `It cannot be played: ${result.reason}.`;
  }
}
