import { checkKeys, describe } from "../../core/describe.ts";
import { realClock } from "../clock.ts";
import type { Socket } from "../socket.ts";
import { ROOM_NAME } from "../names.ts";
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

const HANG_UP_MS = 1000;

function prefixOf(path: string): string {
  if (typeof path !== "string" || !/^\/(?!\/)[^?#\\]*$/.test(path)) {
    throw new Error(`A relay's path must be like "/relay", not ${describe(path)}`);
  }
  return new URL(path, "http://host").pathname.replace(/\/*$/, "/");
}

/** A relay's routes and rooms, for whichever server opens its sockets. */
export class RelayService {
  readonly limits: RelayLimits;
  readonly #prefix: string;
  readonly #isAllowed: (request: Request) => boolean;
  readonly #rooms: Rooms;
  /** With those that have been told to close, and have yet to. */
  #sockets = 0;
  #onLastClose: (() => void) | undefined;
  #stopping: Promise<void> | undefined;

  constructor(options: RelayOptions) {
    checkKeys("relay option", options, ["path", "origins", "limits"]);
    this.#prefix = prefixOf(options.path ?? "/");
    this.#isAllowed = originCheck(options.origins);
    this.#rooms = new Rooms({
      limits: this.limits = resolveLimits(options.limits),
      clock: realClock,
      randomWord: () => crypto.getRandomValues(new Uint32Array(1))[0],
    });
  }

  /** The answer; or the name of the room that it should have a socket to; or nothing, if it is not ours. */
  route(request: Request): Response | string | undefined {
    const path = URL.parse(request.url)?.pathname;
    if (!path?.startsWith(this.#prefix)) return undefined;
    if (request.headers.get("upgrade")?.toLowerCase() !== "websocket") {
      return path === `${this.#prefix}health` ? this.#health() : undefined;
    }
    if (!this.#isAllowed(request)) {
      return new Response("This relay does not serve pages from that origin\n", { status: 403 });
    }
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (ROOM_NAME.test(name)) return name;
    return new Response("A room's name is up to 64 letters, digits, - and _\n", { status: 404 });
  }

  /** Serves a socket that is open. */
  accept(socket: Socket, name: string): void {
    this.#sockets++;
    socket.addEventListener("close", () => --this.#sockets === 0 && this.#onLastClose?.());
    this.#rooms.accept(socket, name);
  }

  stop(): Promise<void> {
    this.#rooms.stop();
    return this.#stopping ??= new Promise((resolve) => {
      if (this.#sockets === 0) return resolve();
      const cancel = realClock.after(HANG_UP_MS, resolve);
      this.#onLastClose = () => (cancel(), resolve());
    });
  }

  #health(): Response {
    const { stopped, count, connections } = this.#rooms;
    return Response.json({ ok: !stopped, rooms: count, connections }, {
      status: stopped ? 503 : 200,
      headers: { "cache-control": "no-store" },
    });
  }
}
