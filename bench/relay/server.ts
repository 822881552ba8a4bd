// The `relay` command, or a bare echo, as a process that prints its resident bytes for each line of input.
import { runCommands } from "../../src/tools/command.ts";
import { relayCommand } from "../../src/tools/relay_command.ts";
import { bytesInUse } from "../core/heap.ts";

if (Deno.args[0] === "echo") {
  const onListen = ({ port }: Deno.NetAddr): void => console.log(`ws://127.0.0.1:${port}`);
  Deno.serve({ hostname: "127.0.0.1", port: 0, onListen }, (request) => {
    const { socket, response } = Deno.upgradeWebSocket(request, { idleTimeout: 0 });
    socket.onmessage = ({ data }) => socket.send(data);
    return response;
  });
} else {
  const limits = ["--limit", "rooms=100000,connections=200000"];
  runCommands({ relay: relayCommand }, ["relay", "--port", "0", ...limits]);
}

for await (const _ of Deno.stdin.readable) {
  await bytesInUse();
  console.log("%s", Deno.memoryUsage().rss);
}
Deno.exit();
