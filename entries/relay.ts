/**
 * The relay for online play, to go in your own `Deno.serve`.
 *
 * @module
 */
export type { RelayLimits } from "../src/net/relay/limits.ts";
export { createRelay, type Relay } from "../src/net/relay/relay.ts";
export type { RelayOptions } from "../src/net/relay/service.ts";
