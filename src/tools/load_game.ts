import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { unknownName } from "../core/describe.ts";
import { type Game, isGame } from "../host/game.ts";
import { readFile } from "./disk.ts";

/** A game by its name among `games`, or from the module at a path. */
export async function loadGame(nameOrPath: string, games: readonly Game[]): Promise<Game> {
  const named = games.find(({ name }) => name === nameOrPath);
  if (named) return named;
  if (!/[./\\]/.test(nameOrPath)) {
    throw unknownName("game", nameOrPath, [
      ...games.map(({ name }) => name),
      "or the path of a module",
    ]);
  }
  await readFile(nameOrPath);
  const { default: subject } = await import(pathToFileURL(resolve(nameOrPath)).href);
  const game = subject?.game ?? subject;
  if (isGame(game)) return game;
  throw new Error(
    `${nameOrPath} must have a game or a cabinet as its default export: export default defineGame({ ... })`,
  );
}
