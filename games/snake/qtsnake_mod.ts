/**
 * qtSnake: the game, for `mount` and `simulate`, and its cabinet, for `play` and `arcade`.
 *
 * @module
 */
export { default } from "./qtsnake.ts";
export { cabinet } from "./qtsnake_cabinet.ts";
export type { QtSnakeSettings } from "./settings.ts";
