/**
 * A page of cards for several games. It is apart from the shell, which it fetches only when a game
 * is opened.
 *
 * @module
 */
export {
  type Arcade,
  arcade,
  type ArcadeOptions,
  type ArcadePage,
  type LazyCabinet,
} from "../src/shell/lobby/arcade.ts";
export type { Poster } from "../src/shell/lobby/lobby.tsx";
