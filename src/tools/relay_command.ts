import { describe } from "../core/describe.ts";
import { DEFAULT_LIMITS, type RelayLimits } from "../net/relay/limits.ts";
import type { RelayServer } from "../net/relay/server.ts";
import { RelayService } from "../net/relay/service.ts";
import type { Subcommand } from "./command.ts";
import { addressesOf, hostOf } from "./dev_hosts.ts";
import { reasonOf } from "./disk.ts";
import { onStopSignal } from "./signals.ts";

const DEFAULT_PORT = 8100;

function readLimits(pairs: readonly string[]): Partial<RelayLimits> {
  return Object.fromEntries(pairs.map((pair) => {
    const [, name, value] = /^(\w+)=(\d+)$/.exec(pair) ?? [];
    if (name) return [name, Number(value)];
    throw new Error(`--limit takes NAME=N, such as rooms=100, not ${describe(pair)}`);
  }));
}

async function serve(service: RelayService, host: string, port: number): Promise<RelayServer> {
  // Loaded here, because merely importing ws needs permissions that other commands do not.
  const { serveRelay } = await import("../net/relay/server.ts");
  try {
    return await serveRelay(service, host, port);
  } catch (error) {
    throw new Error(
      (error as { code?: string }).code === "EADDRINUSE"
        ? `Port ${port} is in use: choose another with --port, or any free one with --port 0`
        : `Cannot serve on ${host}: ${reasonOf(error)}`,
    );
  }
}

export const relayCommand: Subcommand = {
  summary: "Runs the relay for online play, which serves any game.\n" +
    "The limits, with their defaults:" +
    Object.entries(DEFAULT_LIMITS).map(([name, value]) => `\n  ${name}=${value}`).join(""),
  subject: "",
  flags: {
    port: ["N", `the port; 0 is any; the default is ${DEFAULT_PORT}`],
    host: ["H", "the address to listen on; 0.0.0.0 is every one; the default is 127.0.0.1"],
    origin: ["ORIGIN", "a site whose pages may connect; repeat it for more; the default is any"],
    limit: ["NAME=N", "replaces a limit; repeat it for more"],
  },
  async run(args): Promise<void> {
    if (args.text("host") === "") throw new Error("--host needs a value: H");
    const host = hostOf(args.text("host"));
    const service = new RelayService({
      origins: args.has("origin") ? args.list("origin") : undefined,
      limits: readLimits(args.list("limit")),
    });
    const server = await serve(service, host, args.integer("port", 0, 65535) ?? DEFAULT_PORT);
    const stopped = Promise.withResolvers<void>();
    onStopSignal(stopped.resolve);
    const [own, ...others] = addressesOf(host, server.port)
      .map((address) => address.replace(/^http(.*)\/$/, "ws$1"));
    const lines = others.map((address) => `On the same network, it is at ${address}`);
    console.log([`The relay is at ${own} (Ctrl-C stops)`, ...lines].join("\n"));
    await stopped.promise;
    await server.stop();
  },
};
