/** A value as an error message shows it: quoted if it is text, and never long. */
export function describe(value: unknown): string {
  const text = typeof value === "string" || typeof value === "object"
    ? JSON.stringify(value)
    : String(value);
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

/** What a caught value has to say. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Puts the place in front of an error's cause. */
export function failAt(place: string, error: unknown): never {
  throw new Error(`${place}: ${messageOf(error)}`, { cause: error });
}

/** The error for a name that is not one of `known`. */
export function unknownName(what: string, name: unknown, known: Iterable<string>): Error {
  const names = [...known].join(", ");
  return new Error(
    `Unknown ${what} ${describe(name)}: ${names ? `use ${names}` : "there are none"}`,
  );
}

/** The three of `known` that the fewest changes of a letter turn into `name`, nearest first. */
export function nearest(name: string, known: Iterable<string>): string[] {
  const letters = [...name.slice(0, 60)];
  const distance = (other: string): number => {
    let costs = [0, ...letters].map((_, i) => i);
    for (const letter of other) {
      let last = Infinity;
      costs = costs.map((cost, i) =>
        last = Math.min(last + 1, cost + 1, i ? costs[i - 1] + +(letter !== letters[i - 1]) : last)
      );
    }
    return costs[letters.length];
  };
  return [...known].map((each) => [distance(each), each] as const)
    .sort(([a], [b]) => a - b).slice(0, 3).map(([, each]) => each);
}

/** Throws for a key of `options` that is not one of `known`. */
export function checkKeys(what: string, options: object, known: readonly string[]): void {
  for (const key in options) if (!known.includes(key)) throw unknownName(what, key, known);
}

export function checkInteger(what: string, value: unknown, min: number, max: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) {
    return value + 0;
  }
  throw new RangeError(
    `${what} must be a whole number from ${min} to ${max}, not ${describe(value)}`,
  );
}
