/** What a player did not do alone: the game's hints, or moves from a replay that is not theirs. */
export type Help = "hints" | "replay";

/** Which game a run belongs to, through its rewinds, saves and reloads. */
export interface Origin {
  readonly game: string;
  readonly help?: readonly Help[];
}

/** `crypto.randomUUID` is absent on plain HTTP. */
export function freshId(): string {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("");
}

export function newOrigin(...help: Help[]): Origin {
  return { game: freshId(), ...help.length > 0 && { help } };
}

export function withHelp(origin: Origin, help: Help): Origin {
  return origin.help?.includes(help) ? origin : { ...origin, help: [...origin.help ?? [], help] };
}
