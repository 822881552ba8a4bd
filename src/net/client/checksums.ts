// A world's checksums as they travel: the whole, and then each part's name with the start of its own.
import { checksumParts } from "../../core/checksum.ts";
import { joinParts } from "../../core/hash.ts";
import type { World } from "../../core/world.ts";
import { MAX_CHECKSUMS_LENGTH } from "../protocol.ts";

const WHOLE_DIGITS = 10, PART_DIGITS = 3;

export function writeChecksums(world: World): string {
  const parts = checksumParts(world);
  let text = joinParts(parts).slice(0, WHOLE_DIGITS);
  for (const [name, sum] of parts) {
    const part = `,${name}${sum.slice(0, PART_DIGITS)}`;
    // Parts past the limit go unnamed, and still count in the whole.
    if (text.length + part.length > MAX_CHECKSUMS_LENGTH) break;
    text += part;
  }
  return text;
}

/** The components, and the world's own parts in brackets, on which two clients disagree. */
export function differingParts(checksums: readonly string[]): string[] {
  const [ours, theirs] = checksums.map((text) => text.split(",").slice(1));
  const odd = [...ours, ...theirs].filter((part) => !ours.includes(part) || !theirs.includes(part));
  return [...new Set(odd.map((part) => part.slice(0, -PART_DIGITS)))];
}
