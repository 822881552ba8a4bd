// Clients that speak the relay's protocol with no game, and relays on real sockets.
import assert from "node:assert/strict";
import type { Match } from "@quadrille/core/online";
import type { Socket } from "../../../src/net/socket.ts";
import { type Hello, PROTOCOL, type RelayMessage } from "../../../src/net/protocol.ts";
import { ROOT } from "../tools/dev_server.ts";

export const terms = (seats = 2, turnBased = false) => ({ settings: "{}", seats, turnBased });

export const HELLO: Hello = {
  ...{ protocol: PROTOCOL, game: "g", version: 1, build: "b", settings: null, create: terms() },
  ...{ name: "", role: "either", secret: null, resume: null },
};

type Body<Kind> = Extract<RelayMessage, { 0: Kind }>;

/** It answers pings, and keeps all that it hears. */
export class WireClient {
  readonly heard: RelayMessage[] = [];
  closed = false;

  constructor(readonly socket: Socket) {
    socket.addEventListener("close", () => this.closed = true);
    socket.addEventListener("message", (event) => {
      const message = JSON.parse((event as MessageEvent).data);
      this.heard.push(message);
      if (message[0] === "ping") this.say("pong");
    });
  }

  say(...message: unknown[]) {
    this.socket.send(JSON.stringify(message));
    return this;
  }

  greet(hello: Partial<Hello> = {}) {
    return this.say("hello", { ...HELLO, ...hello });
  }

  last<Kind extends RelayMessage[0]>(kind: Kind) {
    return this.heard.findLast((message) => message[0] === kind) as Body<Kind> | undefined;
  }

  get welcome() {
    return this.last("welcome")![1];
  }

  get entries() {
    return this.heard.flatMap((message) => message[0] === "entries" ? message[1] : []);
  }

  /** Its code and its words, as one line. */
  get refusal() {
    return this.last("refused")?.slice(1).join(": ") ?? "";
  }
}

export async function until(isDone: () => unknown, limit = 60_000) {
  for (const end = performance.now() + limit; !await isDone();) {
    assert.ok(performance.now() < end, `It never happened: ${isDone}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

/** Gives the matches frames in real time, until `isDone`. */
export function playUntil(matches: readonly Match[], isDone: () => unknown) {
  let last = performance.now();
  return until(() => {
    const elapsed = Math.min(250, performance.now() - last);
    last = performance.now();
    for (const match of matches) match.advance(elapsed);
    return isDone();
  });
}

export async function connect(address: string) {
  const socket = new WebSocket(address), client = new WireClient(socket);
  await until(() => socket.readyState !== WebSocket.CONNECTING);
  assert.equal(socket.readyState, WebSocket.OPEN);
  return client;
}

/** A WebSocket's handshake on a plain connection, which can name any origin, and need not read. */
export async function handshake(address: string, headers: Record<string, string> = {}) {
  const { host, hostname, port, pathname } = new URL(address);
  const socket = await Deno.connect({ hostname, port: +port });
  const write = async (bytes: Uint8Array) => {
    for (let at = 0; at < bytes.length;) at += await socket.write(bytes.subarray(at));
  };
  const lines = Object.entries({
    ...{ host, upgrade: "websocket", connection: "upgrade", "sec-websocket-version": "13" },
    ...{ "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==", ...headers },
  }).map(([name, value]) => `${name}: ${value}\r\n`).join("");
  await write(new TextEncoder().encode(`GET ${pathname} HTTP/1.1\r\n${lines}\r\n`));
  const reply = new Uint8Array(12);
  await socket.read(reply);
  return {
    status: +new TextDecoder().decode(reply).slice(9),
    /** Sends a frame. The default `first` byte makes it a whole message of text. */
    async send(text: string, first = 0x81) {
      const bytes = new TextEncoder().encode(text), { length } = bytes;
      const size = length < 126
        ? [0x80 | length]
        : length < 65_536
        ? [0xfe, length >> 8, length]
        : [0xff, 0, 0, 0, 0, length >> 24, length >> 16, length >> 8, length];
      await write(Uint8Array.of(first, ...size, 0, 0, 0, 0));
      await write(bytes);
    },
    readToEnd: () => new Response(socket.readable).text(),
    [Symbol.dispose]: () => socket[Symbol.dispose](),
  };
}

export async function statusOf(address: string, headers: Record<string, string> = {}) {
  using socket = await handshake(address, headers);
  return socket.status;
}

/** Runs `relay` as a user would, and waits for the address that it prints. */
export async function startRelay(...flags: string[]) {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", `${ROOT}main.ts`, "relay", "--port", "0", ...flags],
    stdout: "piped",
  }).spawn();
  let printed = "";
  for await (const chunk of child.stdout) {
    printed += new TextDecoder().decode(chunk);
    if (printed.includes("\n")) break;
  }
  const address = printed.match(/ws:\S+/)?.[0];
  assert.ok(address, `relay printed no address: ${printed}`);
  let stopped: Promise<Deno.CommandStatus> | undefined;
  const stop = (signal: Deno.Signal) => stopped ??= (child.kill(signal), child.status);
  return {
    address,
    stop,
    health: async () => await (await fetch(`${address.replace("ws", "http")}/health`)).json(),
    [Symbol.asyncDispose]: async () => void await stop("SIGKILL"),
  };
}
