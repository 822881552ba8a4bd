// Scores a replay by playing it, so no client is taken at its word. It needs no DOM and no GPU.
// The same server gives out the game, built as one file:
//
//   deno task build examples/blocks/mod.ts --single-file
//   deno run --allow-net=127.0.0.1 --allow-read=dist examples/score_server.ts
//
// Post a replay downloaded from the game, or the text of `run.record()`, to /scores.
import { replay } from "@quadrille/core";
import game from "./blocks/mod.ts";

export const MAX_TICKS = 30 * 60 * 60; // Half an hour of play.
export const MAX_BYTES = 1_000_000;

const refuse = (status: number, error: string): Response => Response.json({ error }, { status });

/** Counts as it reads, because a request need not state its length. */
async function readBody(request: Request): Promise<string | undefined> {
  const decoder = new TextDecoder();
  let text = "", bytes = 0;
  for await (const chunk of request.body ?? []) {
    if ((bytes += chunk.length) > MAX_BYTES) return undefined;
    text += decoder.decode(chunk, { stream: true });
  }
  return text;
}

function check(text: string): Response {
  try {
    // Tick 0 opens the replay without playing it, so a long one costs nothing to refuse.
    // Blocks has no settings. A game that has some must check `run.settings` here too.
    const run = replay(game, text, { tick: 0 });
    if (run.length > MAX_TICKS) return refuse(413, `A replay may have ${MAX_TICKS} ticks at most.`);
    return Response.json({ score: run.seek(run.length).score });
  } catch (error) {
    return refuse(400, (error as Error).message);
  }
}

export async function handler(request: Request): Promise<Response> {
  const route = `${request.method} ${new URL(request.url).pathname}`;
  if (route === "GET /") {
    const headers = { "content-type": "text/html; charset=utf-8" };
    return new Response(await Deno.readFile("dist/index.html"), { headers });
  }
  if (route !== "POST /scores") return refuse(404, "Not found.");
  const text = await readBody(request);
  return text === undefined
    ? refuse(413, `A replay may be ${MAX_BYTES} bytes at most.`)
    : check(text);
}

if (import.meta.main) Deno.serve({ hostname: "127.0.0.1", port: 8080 }, handler);
