import { type RelayOptions, RelayService } from "./service.ts";

/** A relay for online play, as part of a server. {@link createRelay} makes one. */
export interface Relay {
  /** Answers a request that is for the relay. For any other it returns `undefined`. */
  handle(request: Request): Response | undefined;
  /** Closes the rooms and tells every client. It waits for them to hang up, for a second at most. */
  stop(): Promise<void>;
}

/** Deno cuts a socket that has been silent for twice this. Nothing else ends one that ignores a close. */
const IDLE_SECONDS = 10;

/** Makes a relay for `Deno.serve`. It knows no game, so one serves them all. */
export function createRelay(options: RelayOptions = {}): Relay {
  const service = new RelayService(options);
  return {
    handle(request): Response | undefined {
      const room = service.route(request);
      if (typeof room !== "string") return room;
      try {
        const { socket, response } = Deno.upgradeWebSocket(request, { idleTimeout: IDLE_SECONDS });
        socket.addEventListener("open", () => service.accept(socket, room));
        return response;
      } catch (error) {
        if (!(error instanceof TypeError)) throw error;
        return new Response("That is not a WebSocket's handshake\n", { status: 400 });
      }
    },
    stop: () => service.stop(),
  };
}
