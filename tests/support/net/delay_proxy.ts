import { connect, createServer, type Socket } from "node:net";

/** A way to a server on this machine that holds every byte up by half of `roundTrip`, each way. */
export async function startDelayProxy(target: string, roundTrip: number) {
  const sockets = new Set<Socket>(), timers = new Set<ReturnType<typeof setTimeout>>();
  function later(work: () => void) {
    const timer = setTimeout(() => (timers.delete(timer), work()), roundTrip / 2);
    timers.add(timer);
  }
  function carry(from: Socket, to: Socket) {
    sockets.add(from.setNoDelay());
    from.on("data", (bytes) => later(() => to.writable && to.write(bytes)));
    from.on("error", () => {});
    from.on("close", () => sockets.delete(from) && later(() => to.end()));
  }
  const server = createServer((near) => {
    const far = connect(Number(new URL(target).port), "127.0.0.1");
    carry(near, far);
    carry(far, near);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  /** Drops every connection. New ones are still taken. */
  function cut() {
    for (const socket of sockets) sockets.delete(socket), socket.destroy();
  }
  return {
    url: `http://127.0.0.1:${(server.address() as { port: number }).port}/`,
    cut,
    async [Symbol.asyncDispose]() {
      cut();
      timers.forEach(clearTimeout);
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
