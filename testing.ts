/**
 * Checks for a game's tests.
 *
 * @module
 */
export { checkPurity, PurityError, type PurityOptions } from "./src/time/purity.ts";
