// A world's checksums as they travel: for each part, a few characters of its name's hash and of its sum.
import { checksumParts } from "../../core/checksum.ts";
import { Hasher } from "../../core/hash.ts";
import { STATE } from "../../core/state.ts";
import type { World } from "../../core/world.ts";

const NAME_DIGITS = 3, SUM_DIGITS = 4;

function shorten(hash: string, digits: number): string {
  return (parseInt(hash.slice(0, 8), 16) % 36 ** digits).toString(36).padStart(digits, "0");
}

const shortName = (name: string): string => shorten(new Hasher().add(name).finish(), NAME_DIGITS);

export function writeChecksums(world: World): string {
  return [...checksumParts(world)].map(([name, sum]) => shortName(name) + shorten(sum, SUM_DIGITS))
    .join("");
}

/** The components, and the world's own parts in brackets, on which two clients disagree. */
export function differingParts(world: World, checksums: readonly string[]): string[] {
  const [ours, theirs] = checksums.map((text): string[] =>
    text.match(new RegExp(`.{${NAME_DIGITS + SUM_DIGITS}}`, "g")) ?? []
  );
  const odd = [...ours, ...theirs].filter((part) => !ours.includes(part) || !theirs.includes(part));
  const components = world[STATE].registry.stores.map(({ definition }) => definition.name);
  return [...new Set([...checksumParts(world).keys(), ...components])]
    .filter((name) => odd.some((part) => part.startsWith(shortName(name))));
}
