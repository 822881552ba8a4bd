import type { Bidi } from "bidi-js";
import bidiFactory from "bidi-js/dist/bidi.mjs";
import { LEFTWARD } from "./face.ts";

/**
 * What is shaped by itself, and so can be used again in other lines: a digit, a Chinese or Japanese
 * character, a space, or what lies between those.
 */
const PIECE = /[\p{Nd}\u3000-\u9fff ][\p{M}\u{e0100}-\u{e01ef}]*|[^\p{Nd}\u3000-\u9fff ]+/gu;

let library: Bidi | undefined;

function bidi(): Bidi {
  return library ??= bidiFactory() as unknown as Bidi;
}

/** A piece's text, with its brackets turned as a browser turns them, and whether it runs leftward. */
export function forShaper(piece: string): [string, boolean] {
  if (!piece.startsWith(LEFTWARD)) return [piece, false];
  return [
    piece.slice(1, -1).replace(/./gu, (sign) => bidi().getMirroredCharacter(sign) ?? sign),
    true,
  ];
}

/** A line's pieces, from left to right. The line takes its direction from its first letter. */
export function visualOrder(line: string): string[] {
  const { levels } = bidi().getEmbeddingLevels(line);
  const pieces: { text: string; level: number }[] = [];
  let start = 0, highest = 0;
  for (let end = 0; end < line.length;) {
    const level = levels[start];
    end += line.codePointAt(end)! > 0xffff ? 2 : 1;
    if (levels[end] === level) continue;
    // The marks of direction have done their work.
    const run = line.slice(start, end).replace(/\p{Bidi_Control}/gu, "");
    for (const text of run.match(PIECE) ?? []) pieces.push({ text, level });
    highest = Math.max(highest, level);
    start = end;
  }
  // Rule L2 of Unicode's bidirectional algorithm: reverse each stretch at or above each level.
  for (let level = highest; level > 0; level--) {
    for (let first = 0, end = 0; first < pieces.length; first = ++end) {
      while (pieces[end]?.level >= level) end++;
      pieces.slice(first, end).forEach((piece, i) => pieces[end - 1 - i] = piece);
    }
  }
  return pieces.map(({ text, level }) =>
    level % 2 && text !== " " ? LEFTWARD + text + LEFTWARD : text
  );
}
