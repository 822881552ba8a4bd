import { basename } from "node:path";
import * as esbuild from "esbuild";
import { createRelay } from "../net/relay/relay.ts";
import { bundleOptions, pageHtml } from "./bundler/bundle.ts";
import { mediaTypeOf, type SeparateFiles } from "./bundler/file_store.ts";
import { reportErrors, reportWarnings } from "./bundler/messages.ts";
import { addressesOf, answersTo } from "./dev_hosts.ts";
import { relayTag } from "./relay_tag.ts";
import reloadClient from "./reload_client.js" with { type: "text" };

/** A running dev server. */
export interface DevServer {
  /** Where to open it: on this machine, and then from others. */
  readonly urls: readonly string[];
  close(): Promise<void>;
}

export interface DevOptions {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  /** Hears of each build: its errors and warnings, if any. */
  onBuild(errors: string): void;
}

const RELAY_PATH = "/relay";

function respond(body: BodyInit, type: string, status = 200): Response {
  return new Response(body, {
    status,
    headers: { "content-type": `${type}; charset=utf-8`, "cache-control": "no-store" },
  });
}

/** Serves a page for `entry`, rebuilt on each edit. It serves the bundle and a relay, never the disk. */
export async function startDevServer(
  entry: string,
  { host, port, onBuild }: DevOptions,
): Promise<DevServer> {
  const listeners = new Set<ReadableStreamDefaultController<Uint8Array>>();
  const firstBuild = Promise.withResolvers<void>();
  let files = new Map<string, string | Uint8Array>(), news = new Uint8Array();
  const separate: SeparateFiles = new Map();
  const relay = createRelay({ path: RELAY_PATH, origins: ["self"] });

  async function publish(
    { errors, warnings, outputFiles = [] }: esbuild.BuildResult,
  ): Promise<void> {
    const report = await reportErrors(errors);
    const scripts = outputFiles.map(({ path, text }) => [basename(path), text] as const);
    if (!report) files = new Map<string, string | Uint8Array>([...scripts, ...separate]);
    separate.clear();
    news = new TextEncoder().encode(
      `data: ${JSON.stringify({ build: crypto.randomUUID(), errors: report })}\n\n`,
    );
    for (const listener of listeners) listener.enqueue(news);
    onBuild(report + await reportWarnings(warnings));
    firstBuild.resolve();
  }

  function events(): ReadableStream<Uint8Array> {
    let own: ReadableStreamDefaultController<Uint8Array>;
    return new ReadableStream({
      start(controller): void {
        listeners.add(own = controller);
        controller.enqueue(news);
      },
      cancel: () => void listeners.delete(own),
    });
  }

  const server = Deno.serve({ hostname: host, port, onListen(): void {} }, async (request) => {
    const { hostname, pathname } = new URL(request.url);
    if (!answersTo(host, hostname)) return respond("Unknown host", "text/plain", 403);
    const relayed = relay.handle(request);
    if (relayed) return relayed;
    await firstBuild.promise;
    if (pathname === "/") {
      const scripts =
        `<script type="module">${reloadClient}</script><script type="module" src="main.js"></script>`;
      return respond(pageHtml(relayTag(RELAY_PATH) + scripts), "text/html");
    }
    if (pathname === "/events") return respond(events(), "text/event-stream");
    const file = files.get(pathname.slice(1));
    if (file === undefined) return respond("Not found", "text/plain", 404);
    if (typeof file !== "string") {
      const headers = { "content-type": mediaTypeOf(pathname) };
      return new Response(file as Uint8Array<ArrayBuffer>, { headers });
    }
    return respond(file, pathname.endsWith(".map") ? "application/json" : "text/javascript");
  });

  const options = bundleOptions(entry, { devTools: true, shell: true, separate });
  const plugins = [...options.plugins!, {
    name: "reload",
    setup: (build: esbuild.PluginBuild) => build.onEnd(publish),
  }];
  const context = await esbuild.context({ ...options, sourcemap: "linked", plugins });
  await context.watch();
  await firstBuild.promise;

  return {
    urls: addressesOf(host, server.addr.port),
    async close(): Promise<void> {
      // The streams go first, or the server would wait on them for ever.
      for (const listener of listeners) listener.close();
      listeners.clear();
      await relay.stop();
      await server.shutdown();
      await context.dispose();
      await esbuild.stop();
    },
  };
}
