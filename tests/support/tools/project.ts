import { join } from "node:path";
import { ROOT } from "./dev_server.ts";

export async function deno(args: string[], cwd = ROOT) {
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args,
    cwd,
    env: { NO_COLOR: "1" },
  }).output();
  return { code, out: new TextDecoder().decode(stdout), err: new TextDecoder().decode(stderr) };
}

export const quadrille = (...args: string[]) => deno(["run", "-A", `${ROOT}main.ts`, ...args]);

/** A temporary folder of files, outside the checkout. */
export async function folder(files: Record<string, string> = {}) {
  const path = await Deno.realPath(await Deno.makeTempDir());
  const write = (name: string, text: string) => Deno.writeTextFile(join(path, name), text);
  for (const [name, text] of Object.entries(files)) await write(name, text);
  return {
    path,
    write,
    file: (name: string) => join(path, name),
    [Symbol.asyncDispose]: () => Deno.remove(path, { recursive: true }),
  };
}

/** A project that links to this package. */
export const project = (files: Record<string, string>) =>
  folder({ "deno.json": JSON.stringify({ links: [ROOT] }), ...files });

export const DOT_GAME = `
import { defineGame, movement, Position, Sprite, Velocity, wraparound } from "@quadrille/core";
export default defineGame({
  name: "dot",
  field: { width: 4, height: 1, wrap: true },
  setup(world) {
    world.spawn(Position.at(0, 0), Velocity.of(0.1, 0), Sprite("hero"));
  },
  systems: [movement, wraparound],
});
`;
