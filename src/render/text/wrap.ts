import { describe } from "../../core/describe.ts";
import { BREAK, breaksOf, SOFT_HYPHEN } from "./breaks.ts";
import { LEFTWARD, remember } from "./face.ts";
import { FONT } from "./font.ts";
import { widthOfLine } from "./measure.ts";
import { linesOf, STARTS_LEFTWARD } from "./text.ts";
import type { Font, TextStyle } from "./text_style.ts";

const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
/** Lets a width that `measureText` gave pass, whatever the rounding. */
const SLACK = 1e-9;

/** The last index from `first` to `last` that fits, or else `first`. It tries near ones first. */
function lastFitting(first: number, last: number, fits: (index: number) => boolean): number {
  let low = first, step = 1;
  for (; low + step <= last && fits(low + step); step *= 2) low += step;
  while ((step >>= 1) > 0) if (low + step <= last && fits(low + step)) low += step;
  return low;
}

function wrapParagraph(paragraph: string, room: number, font: Font | undefined): string[] {
  const breaks = breaksOf(paragraph),
    lines: string[] = [],
    isLeftward = STARTS_LEFTWARD.test(paragraph);
  for (let first = 0, start = 0; first < breaks.length;) {
    const wordsTo = (i: number): string =>
      linesOf(paragraph.slice(start, breaks[i].at))[0].trimEnd();
    const fits = (line: string): boolean => widthOfLine(line, font) <= room;
    const isSoft = (i: number): boolean =>
      i < breaks.length - 1 && paragraph[breaks[i].at - 1] === SOFT_HYPHEN;
    // A soft hyphen is a place to break only where there is room to show it.
    const isCramped = (i: number): boolean => isSoft(i) && !fits(`${wordsTo(i)}-`);
    const kindAt = (i: number): number => isCramped(i) ? BREAK.insideWord : breaks[i].kind;
    const most = lastFitting(first, breaks.length - 1, (i) => fits(wordsTo(i)));
    let best = most;
    for (let i = most; i >= first && kindAt(best) < BREAK.betweenWords; i--) {
      if (kindAt(i) > kindAt(best)) best = i;
    }
    // A line that starts in another script keeps its paragraph's direction, by an unseen mark.
    const line = wordsTo(best) + (isSoft(best) && !isCramped(best) ? "-" : ""),
      turns = STARTS_LEFTWARD.test(line) !== isLeftward && RIGHT_TO_LEFT.test(line);
    // An indent that leaves no room is dropped.
    if (line || breaks.length === 1) {
      lines.push(turns ? (isLeftward ? LEFTWARD : "\u200e") + line : line);
    }
    start = breaks[best].at;
    first = best + 1;
  }
  return lines;
}

/** By font, and then by room and text: a HUD asks for the same in every frame. */
let wrappers: WeakMap<object, (key: string) => string> | undefined;

/**
 * A text with `\n` put in, so that no line is over `width` cells wide in this style. It is for
 * drawing, and not for rules.
 */
export function wrapText(text: string, width: number, { size = 1, font }: TextStyle = {}): string {
  if (!(typeof width === "number" && width > 0 && size > 0)) {
    throw new RangeError(
      `wrapText needs a width and a size above 0, not ${describe([width, size])}`,
    );
  }
  let wrap = (wrappers ??= new WeakMap()).get(font ?? FONT);
  if (!wrap) {
    wrap = remember((key) => {
      const [room, ...paragraphs] = key.normalize().split(/\r?\n/);
      return paragraphs.flatMap((each) => wrapParagraph(each, Number(room), font)).join("\n");
    });
    wrappers.set(font ?? FONT, wrap);
  }
  return wrap(`${width / size + SLACK}\n${text}`);
}
