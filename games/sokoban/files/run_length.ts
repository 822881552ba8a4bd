const MAX_DEPTH = 32;

/** Expands `3r` and `2(dd2u)`. It throws rather than make more than `limit` characters. */
export function expandRuns(text: string, limit: number): string {
  const open: { before: string; times: number }[] = [];
  let current = "", held = 0;
  const append = (part: string, times: number): void => {
    if (held + current.length + part.length * times > limit) {
      throw new Error(`it expands to more than ${limit} characters`);
    }
    current += part && part.repeat(times);
  };
  for (const [, digits, letter] of text.matchAll(/(\d*)(\D|$)/g)) {
    const times = digits ? Math.min(Number(digits), limit + 1) : 1;
    if (digits && (letter === "" || letter === ")")) {
      throw new Error(`nothing follows the count ${digits.slice(0, 12)}`);
    }
    if (letter === "(") {
      if (open.push({ before: current, times }) > MAX_DEPTH) {
        throw new Error(`brackets nest deeper than ${MAX_DEPTH}`);
      }
      held += current.length;
      current = "";
    } else if (letter === ")") {
      const group = open.pop(), inner = current;
      if (!group) throw new Error("a ) has no (");
      held -= group.before.length;
      current = group.before;
      append(inner, group.times);
    } else append(letter, times);
  }
  if (open.length > 0) throw new Error("a ( is never closed");
  return current;
}
