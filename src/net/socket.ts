/** Carries text both ways, in order and without loss. A `WebSocket` is one. */
export interface Socket {
  /** The bytes that were sent and have yet to leave. */
  readonly bufferedAmount: number;
  /** Sends one message. It is called only after `open`. */
  send(text: string): void;
  /** Ends the socket, after what was sent. */
  close(): void;
  /** A `message` event has the text as its `data`. After `error` or `close`, the socket is not used. */
  addEventListener(
    type: "open" | "message" | "error" | "close",
    listener: (event: Event) => void,
  ): void;
}
