/** Scripts and signs between which a line may break with no space. */
const WIDE =
  /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Yi}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff65]/u;
/** Scripts with no spaces, whose words only a dictionary can find. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const CLOSING =
  /^[\p{Pe}\p{Term}’”»›%％‰°℃…‥·・ー～〜々ゝゞヽヾぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ]/u;
const OPENING = /^[\p{Ps}‘“«‹¿¡$£¥€＄￥]/u;
const SPACE = /^[ \t\u2000-\u2006\u2008-\u200b\u3000]/;
/** After a space or a bracket it opens a quotation, as in French. After a word it closes one, as in German. */
const OPEN_GUILLEMET = /(^|[\s\p{Ps}])[«‹]$/u;
export const SOFT_HYPHEN = "\u00ad";
const GLUE = /[\u00a0\u202f\u2060]/;

/** How good a place is for a break. */
export const BREAK = { lastResort: 0, insideWord: 1, betweenWords: 2 } as const;

/** A place between two characters, as a reader counts them. */
export interface Break {
  readonly at: number;
  readonly kind: number;
}

let segmenters: Record<"grapheme" | "word", Intl.Segmenter> | undefined;

/** Every place where a paragraph can be cut, with its end as the last. */
export function breaksOf(paragraph: string): Break[] {
  segmenters ??= {
    grapheme: new Intl.Segmenter("en"),
    word: new Intl.Segmenter("en", { granularity: "word" }),
  };
  const words = UNSPACED.test(paragraph) ? segmenters.word.segment(paragraph) : [];
  const wordStarts = new Set(Array.from(words, ({ index }) => index));
  const breaks: Break[] = [];
  let before = "", lastSeen = "", seenAt = 0;

  function kindBefore(after: string, at: number): number {
    // After a space, a full stop before a digit starts a number, and » may open a quotation.
    const startsWord = SPACE.test(before) && /^[.,»›][\p{L}\d]/u.test(paragraph.slice(at, at + 3));
    if (CLOSING.test(after) && !startsWord) return BREAK.lastResort;
    if (SPACE.test(before)) {
      const isOpen = /\p{Ps}/u.test(lastSeen) ||
        OPEN_GUILLEMET.test(paragraph.slice(Math.max(0, seenAt - 1), seenAt + 1));
      return isOpen ? BREAK.lastResort : BREAK.betweenWords;
    }
    if (before === SOFT_HYPHEN) return BREAK.betweenWords;
    if (OPENING.test(before) || GLUE.test(before + after)) return BREAK.lastResort;
    const isGap = WIDE.test(before) || WIDE.test(after) ||
      (/[-‐–—]/.test(before) && /\p{L}/u.test(after) && /\S/.test(paragraph[at - 2] ?? "")) ||
      (wordStarts.has(at) && UNSPACED.test(after));
    if (after === "—" && WIDE.test(before)) return BREAK.lastResort;
    return isGap ? BREAK.betweenWords : BREAK.insideWord;
  }

  for (const { segment, index } of segmenters.grapheme.segment(paragraph)) {
    // Spaces and soft hyphens stay with the line before them.
    if (!SPACE.test(segment) && segment !== SOFT_HYPHEN) {
      const kind = lastSeen ? kindBefore(segment, index) : BREAK.lastResort;
      if (index > 0) breaks.push({ at: index, kind });
      [lastSeen, seenAt] = [segment, index];
    }
    before = segment;
  }
  return [...breaks, { at: paragraph.length, kind: BREAK.betweenWords }];
}
