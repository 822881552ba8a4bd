import { checkKeys, describe } from "../../core/describe.ts";
import { realClock } from "../clock.ts";
import { ROOM_NAME } from "../room_name.ts";
import { type RelayLimits, resolveLimits } from "./limits.ts";
import { originCheck } from "./origins.ts";
import { Rooms } from "./rooms.ts";

/** Where a relay answers, and whom. */
export interface RelayOptions {
  /** It takes the WebSockets under this path, and `PATH/health`. The default is `"/"`. */
  readonly path?: string;
  /**
   * The sites whose pages may connect, such as `"https://example.com"`, or `"self"` for this
   * server's. The default is any. A program that is not a browser has no origin, and is let in.
   */
  readonly origins?: readonly string[];
  /** Replaces some of the default limits. */
  readonly limits?: Partial<RelayLimits>;
}

/** A relay for online play, as part of a server. {@link createRelay} makes one. */
export interface Relay {
  /** Answers a request that is for the relay. For any other it returns `undefined`. */
  handle(request: Request): Response | undefined;
  /** Closes the rooms and tells every client. It waits for them to hang up, for a second at most. */
  stop(): Promise<void>;
}

/** Deno cuts a socket that has been silent for twice this. Nothing else ends one that ignores a close. */
const IDLE_SECONDS = 10;
const HANG_UP_MS = 1000;

function prefixOf(path: string): string {
  if (typeof path !== "string" || !/^\/(?!\/)[^?#\\]*$/.test(path)) {
    throw new Error(`A relay's path must be like "/relay", not ${describe(path)}`);
  }
  return new URL(path, "http://host").pathname.replace(/\/*$/, "/");
}

/** Makes a relay for `Deno.serve`. It knows no game, so one serves them all. */
export function createRelay(options: RelayOptions = {}): Relay {
  checkKeys("relay option", options, ["path", "origins", "limits"]);
  const prefix = prefixOf(options.path ?? "/"), isAllowed = originCheck(options.origins);
  const rooms = new Rooms({
    limits: resolveLimits(options.limits),
    clock: realClock,
    randomWord: () => crypto.getRandomValues(new Uint32Array(1))[0],
  });

  let sockets = 0, onLastClose: (() => void) | undefined, stopping: Promise<void> | undefined;

  function health(): Response {
    const { stopped, count, connections } = rooms;
    return Response.json({ ok: !stopped, rooms: count, connections }, {
      status: stopped ? 503 : 200,
      headers: { "cache-control": "no-store" },
    });
  }

  function upgrade(request: Request, name: string): Response {
    if (!isAllowed(request)) {
      return new Response("This relay does not serve pages from that origin\n", { status: 403 });
    }
    if (!ROOM_NAME.test(name)) {
      return new Response("A room's name is up to 64 letters, digits, - and _\n", { status: 404 });
    }
    try {
      const { socket, response } = Deno.upgradeWebSocket(request, { idleTimeout: IDLE_SECONDS });
      socket.addEventListener("open", () => {
        sockets++;
        socket.addEventListener("close", () => --sockets === 0 && onLastClose?.(), { once: true });
        rooms.accept(socket, name);
      });
      return response;
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      return new Response("That is not a WebSocket's handshake\n", { status: 400 });
    }
  }

  async function stop(): Promise<void> {
    rooms.stop();
    if (sockets === 0) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    const cancel = realClock.after(HANG_UP_MS, onLastClose = resolve);
    await promise;
    cancel();
  }

  return {
    handle(request): Response | undefined {
      const path = URL.parse(request.url)?.pathname;
      if (!path?.startsWith(prefix)) return undefined;
      if (request.headers.get("upgrade")?.toLowerCase() === "websocket") {
        return upgrade(request, path.slice(path.lastIndexOf("/") + 1));
      }
      return path === `${prefix}health` ? health() : undefined;
    },
    stop: () => stopping ??= stop(),
  };
}
