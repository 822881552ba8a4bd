/**
 * Checks for a game's tests.
 *
 * @module
 */
export { checkPurity, PurityError, type PurityOptions } from "../src/time/purity.ts";
export { assertFrame, type FrameOptions } from "../src/host/assert_frame.ts";
export {
  type SimulatedClient,
  type SimulatedMatch,
  type SimulatedMatchOptions,
  simulateMatch,
} from "../src/net/simulation/simulate_match.ts";
