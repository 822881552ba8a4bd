/**
 * HitBricks: the game, for `mount` and `simulate`, and its cabinet, for `play` and `arcade`.
 *
 * @module
 */
export { default } from "./game.ts";
export { cabinet } from "./cabinet.ts";
export type { HitBricksSettings } from "./settings.ts";
