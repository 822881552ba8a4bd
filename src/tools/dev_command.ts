import { resolve } from "node:path";
import { printable, type Subcommand } from "./command.ts";
import { EVERY_ADDRESS, hostOf } from "./dev_hosts.ts";
import type { DevServer } from "./dev_server.ts";
import { readFile, reasonOf } from "./disk.ts";
import { onStopSignal } from "./signals.ts";

const FIRST_PORT = 8000;
const PORTS_TO_TRY = 20;

async function start(entry: string, host: string, ports: readonly number[]): Promise<DevServer> {
  // Loaded here, because merely importing esbuild needs permissions that other commands do not.
  const { startDevServer } = await import("./dev_server.ts");
  const onBuild = (errors: string): void => void (errors && console.error("%s", printable(errors)));
  for (const port of ports) {
    try {
      return await startDevServer(entry, { host, port, onBuild });
    } catch (error) {
      if (error instanceof Deno.errors.AddrInUse) continue;
      throw new Error(`Cannot serve on ${host}: ${reasonOf(error)}`, { cause: error });
    }
  }
  throw new Error(
    `Port ${ports[0]} is in use: choose another with --port, or any free one with --port 0`,
  );
}

export function devCommand(defaultEntry: string): Subcommand {
  return {
    summary: "Serves the arcade, or your game, on 127.0.0.1 with live reload and a relay.\n" +
      "ENTRY's default export is a game or a cabinet; or else ENTRY is the page's own script.",
    subject: "[ENTRY]",
    flags: {
      port: ["N", `the port; 0 is any; the default is the first free one from ${FIRST_PORT}`],
      host: ["[H]", "let others on the network play, at address H; the default is every address"],
    },
    async run(args): Promise<void> {
      const entry = args.subject || defaultEntry, port = args.integer("port", 0, 65535);
      const host = hostOf(args.text("host"));
      await readFile(entry);
      const ports = port === undefined
        ? Array.from({ length: PORTS_TO_TRY }, (_, i) => FIRST_PORT + i)
        : [port];
      const server = await start(resolve(entry), host, ports);
      const stopped = Promise.withResolvers<void>();
      onStopSignal(stopped.resolve);
      const [own, ...others] = server.urls;
      const lines = others.map((url) => `On a phone on the same network, open ${url}`);
      if (host === EVERY_ADDRESS && others.length === 0) {
        lines.push("This machine is on no network");
      }
      console.log([`Play at ${own} (Ctrl-C stops)`, ...lines].join("\n"));
      await stopped.promise;
      await server.close();
    },
  };
}
