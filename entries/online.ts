/**
 * Plays a game of several players over the internet, with rollback. It needs no shell and no page.
 *
 * @module
 */
export type { MatchOptions } from "../src/net/client/hello.ts";
export { joinMatch, type Match } from "../src/net/client/match.ts";
export { DesyncError, MatchError, type MatchErrorCode } from "../src/net/client/match_error.ts";
export type { MatchPlayer, MatchState } from "../src/net/client/match_state.ts";
export type { Socket } from "../src/net/socket.ts";
export { randomRoomName } from "../src/net/names.ts";
