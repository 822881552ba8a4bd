// The names of rooms and of players.

/** What a room may be called. */
export const ROOM_NAME = /^[\w-]{1,64}$/;

/** A name for a new room that nobody can guess: 128 random bits, in 25 letters and digits. */
export function randomRoomName(): string {
  const [high, low] = crypto.getRandomValues(new BigUint64Array(2));
  return (high << 64n | low).toString(36).padStart(25, "0");
}

/** The longest name of a player, in UTF-16 units. */
export const MAX_NAME_LENGTH = 32;

/** A player's name as the others see it: with no control codes, and cut between whole characters. */
export function cleanName(typed: string): string {
  const cut = typed.replace(/\p{Cc}/gu, "").trimStart().slice(0, MAX_NAME_LENGTH);
  return cut.replace(/\p{Cs}/gu, "").trim();
}
