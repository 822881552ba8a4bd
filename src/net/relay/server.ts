// The relay as a server of its own. It uses `ws`, since Deno's sockets read a message of any size whole.
import { once } from "node:events";
import { createServer, type IncomingMessage, STATUS_CODES } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { WebSocket, WebSocketServer } from "ws";
import type { RelayMessage } from "../protocol.ts";
import { tooLarge } from "./read_message.ts";
import type { RelayService } from "./service.ts";

/** The code with which `ws` closes a socket whose message passes `maxPayload`. */
const TOO_BIG = 1009;
/** A client that is told to close is cut off after this long. */
const CLOSE_MS = 5000;
const NO_PAGES = "This is a relay for online play. It has /health, and no pages.\n";

export interface RelayServer {
  readonly port: number;
  /** Stops the relay too. */
  stop(): Promise<void>;
}

function routeOf(service: RelayService, message: IncomingMessage): Response | string {
  const { host = "localhost", origin, upgrade } = message.headers;
  try {
    const headers = { ...origin !== undefined && { origin }, ...upgrade && { upgrade } };
    const request = new Request(new URL(message.url!, `http://${host}`), { headers });
    return service.route(request) ?? new Response(NO_PAGES, { status: 404 });
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    return new Response("That request cannot be read\n", { status: 400 });
  }
}

async function answerOn(socket: Duplex, response: Response): Promise<void> {
  const { status } = response, head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}`;
  socket.on("error", () => socket.destroy());
  socket.end(
    `${head}\r\nConnection: close\r\n\r\n${await response.text()}`,
    () => socket.destroy(),
  );
}

function socketServer(maxPayload: number) {
  const { code, message } = tooLarge(maxPayload);
  class Socket extends WebSocket {
    close(status?: number, reason?: string): void {
      if (status === TOO_BIG) {
        super.send(JSON.stringify(["refused", code, message] satisfies RelayMessage));
      }
      super.close(status, reason);
    }
  }
  // Each piece of a message costs memory of its own, however small it is.
  const pieces = Math.max(1024, Math.ceil(maxPayload / 256));
  return new WebSocketServer({
    noServer: true,
    WebSocket: Socket,
    closeTimeout: CLOSE_MS,
    maxPayload,
    maxFragments: pieces,
    maxBufferedChunks: pieces,
  });
}

export async function serveRelay(
  service: RelayService,
  host: string,
  port: number,
): Promise<RelayServer> {
  const sockets = socketServer(service.limits.messageBytes);
  const server = createServer(async (request, reply) => {
    const routed = routeOf(service, request);
    const response = typeof routed === "string" ? new Response(NO_PAGES, { status: 400 }) : routed;
    reply.writeHead(response.status, Object.fromEntries(response.headers));
    reply.end(await response.text());
  });
  server.on("upgrade", (request, connection, head) => {
    const room = routeOf(service, request);
    if (typeof room !== "string") return answerOn(connection, room);
    sockets.handleUpgrade(request, connection, head, (socket: InstanceType<typeof WebSocket>) => {
      // A socket closes after an error, and the relay hears of that.
      socket.on("error", () => {});
      service.accept(socket, room);
    });
  });
  await once(server.listen(port, host), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    async stop(): Promise<void> {
      server.close();
      await service.stop();
      for (const socket of sockets.clients) socket.terminate();
      server.closeAllConnections();
    },
  };
}
