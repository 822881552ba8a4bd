/** What a room may be called. */
export const ROOM_NAME = /^[\w-]{1,64}$/;

/** A name for a new room that nobody can guess: 128 random bits, in 25 letters and digits. */
export function randomRoomName(): string {
  const [high, low] = crypto.getRandomValues(new BigUint64Array(2));
  return (high << 64n | low).toString(36).padStart(25, "0");
}
