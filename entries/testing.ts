/**
 * Checks for a game's tests.
 *
 * @module
 */
export { checkPurity, PurityError, type PurityOptions } from "../src/time/purity.ts";
export { assertFrame, type FrameOptions } from "../src/host/assert_frame.ts";
