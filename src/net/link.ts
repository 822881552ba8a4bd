/** Carries text both ways, in order and without loss. A `WebSocket` is one. */
export interface Link {
  /** The bytes that were sent and have yet to leave. */
  readonly bufferedAmount: number;
  /** Sends one message. It is called only after `open`. */
  send(text: string): void;
  /** Ends the link, after what was sent. */
  close(): void;
  /** A `message` event has the text as its `data`. After `error` or `close`, the link is not used. */
  addEventListener(
    type: "open" | "message" | "error" | "close",
    listener: (event: Event) => void,
  ): void;
}
