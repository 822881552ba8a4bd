/**
 * SnakeFoP: the game, for `mount` and `simulate`, and its cabinet, for `play` and `arcade`.
 *
 * @module
 */
export { default } from "./snakefop.ts";
export { cabinet } from "./snakefop_cabinet.ts";
export type { SnakeFopSettings } from "./settings.ts";
