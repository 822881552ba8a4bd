import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));

/** Runs `dev` as a user would, and waits for the address that it prints. */
export async function startDev(args: string[] = [], { cwd = ROOT, cli = `${ROOT}main.ts` } = {}) {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", cli, "dev", "--port", "0", ...args],
    cwd,
    stdout: "piped",
    stderr: "null",
  }).spawn();
  let printed = "";
  for await (const chunk of child.stdout) {
    printed += new TextDecoder().decode(chunk);
    if (printed.includes("\n")) break;
  }
  const url = printed.match(/http:\S+/)?.[0];
  if (!url) throw new Error(`dev printed no address: ${printed}`);
  let stopped: Promise<Deno.CommandStatus> | undefined;
  const stop = () => stopped ??= (child.kill("SIGINT"), child.status);
  return { url, stop, [Symbol.asyncDispose]: async () => void await stop() };
}
