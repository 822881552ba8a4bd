// Text between two boards may be the notes of one or the heading of the other. SOK gives the last
// line to the next board if it stands alone. Older sets have longer headings, which are told by where
// they touch a board, by how they begin, and by what the file does at its first and last boards.
import {
  CREDIT_KEYS,
  hasKey,
  isComment,
  isKey,
  isMoves,
  SOLUTION_LABEL,
  type TextLine,
  valueOf,
} from "./text_lines.ts";

type Lines = readonly TextLine[];

/** What a whole file shows of its layout. */
interface Layout {
  /** Whether `Title:` lines come before their boards. */
  readonly titlesLead: boolean;
  /** Whether every board has text before it, and the last has none after it. */
  readonly textLeads: boolean;
}

const NUMBER = /^[*#=\s-]*((level|puzzle|maze|stage|no)[\s.:#]*)?\d+[.:]?[*#=\s-]*$/i;
const QUOTED = /^(['"]).*\1$/;
const BYLINE = /^(by\s|\(c\)|©)/i;
/** After a number, a longer line is a note and no name. */
const LONGEST_NAME = 40;

export const isTitle = hasKey("title");
const isAboutSet = hasKey(`collection|set|${CREDIT_KEYS}`);
const isBlank = ({ kind }: TextLine): boolean => kind === "blank";
const isNumber = ({ text, kind }: TextLine): boolean => kind === "text" && NUMBER.test(text);

function holdsMoves({ text, kind }: TextLine): boolean {
  return kind === "moves" ||
    kind === "text" && SOLUTION_LABEL.test(text) && isMoves(text.split(":")[1] ?? "");
}

/** The last paragraph of a gap, after any solution. `floor` is where the text after that begins. */
function lastParagraph(gap: Lines): { floor: number; start: number; end: number } {
  const floor = gap.findLastIndex(holdsMoves) + 1;
  const end = Math.max(floor, gap.findLastIndex((line) => !isBlank(line)) + 1);
  return { floor, start: Math.max(floor, gap.slice(0, end).findLastIndex(isBlank) + 1), end };
}

/** Goes back over a blank, to a number or a `Title:` that the heading began with. */
function withOpening(gap: Lines, floor: number, start: number, { titlesLead }: Layout): number {
  const rest = gap.slice(start), earlier = gap.slice(floor, start);
  if (rest.some(isNumber)) return start;
  const title = titlesLead && !rest.some(isTitle) ? earlier.findLastIndex(isTitle) : -1;
  const from = title < 0 ? start : floor + earlier.slice(0, title).findLastIndex(isBlank) + 1;
  const before = gap.slice(0, from).findLastIndex((line) => !isBlank(line));
  return before >= floor && isNumber(gap[before]) && (before === 0 || isBlank(gap[before - 1]))
    ? before
    : from;
}

/** Where the next board's heading starts, in the gap between two boards. */
function startBetween(gap: Lines, layout: Layout): number {
  const { floor, start, end } = lastParagraph(gap), paragraph = gap.slice(start, end);
  if (paragraph.length === 0) return gap.length;
  const [first] = paragraph, touchesLast = start === floor, touchesNext = end === gap.length;
  const isHeading = paragraph.some(isTitle)
    ? layout.titlesLead || touchesNext && !touchesLast
    : paragraph.length === 1 && !isKey(first) ||
      (touchesLast
        ? touchesNext && (layout.textLeads || isNumber(first))
        : touchesNext || layout.textLeads || isNumber(first) || isComment(first) && !isKey(first) ||
          layout.titlesLead && gap.slice(floor).some(isTitle));
  const number = paragraph.findIndex(isNumber);
  if (touchesLast && number > 0 && !layout.titlesLead) return start + number;
  if (!isHeading) return gap.length;
  const opening = withOpening(gap, floor, start, layout);
  // A number that touches the last board is that board's own.
  return opening === 0 && !layout.textLeads ? start : opening;
}

/** The first heading may run on from the set's description, so it is taken to be like the `second`. */
function startOfFirst(gap: Lines, second: Lines | undefined, layout: Layout): number {
  const { end, start: top } = lastParagraph(gap);
  const start = Math.max(top, gap.slice(0, end).findLastIndex(isAboutSet) + 1);
  const paragraph = gap.slice(start, end), last = paragraph.at(-1);
  if (!last) return gap.length;
  const number = paragraph.findIndex(isNumber), title = paragraph.findIndex(isTitle);
  if (number >= 0 && (title < 0 || number < title || !layout.titlesLead)) return start + number;
  const like = second?.filter((line) => !isBlank(line)).length;
  if (layout.titlesLead && title >= 0) {
    const from = Math.max(start, Math.min(start + title, end - (like ?? end)));
    return from === top ? withOpening(gap, 0, from, layout) : from;
  }
  if (isKey(last) && !(like! > 1)) return gap.length;
  if (start === top && (paragraph.length <= (like || 1) || !second && end === gap.length)) {
    return withOpening(gap, 0, start, layout);
  }
  return like || isComment(last) ? Math.max(start, end - (like || 1)) : gap.length;
}

function layoutOf(gaps: readonly Lines[]): Layout {
  const head = gaps[0], tail = gaps.at(-1)!, between = gaps.slice(1, -1);
  const hasText = (gap: Lines): boolean => {
    const { start, end } = lastParagraph(gap);
    return end > start;
  };
  const firstTitled = between.find((gap) => gap.some(isTitle));
  // With no title at either end of the file, the first one goes with the board that it is nearer to.
  const leansOn = (gap: Lines): boolean =>
    !isBlank(gap.at(-1)!) && isBlank(gap[0]) ||
    head.some(isTitle) && (isBlank(gap[0]) || !isBlank(gap.at(-1)!));
  return {
    titlesLead: !tail.some(isTitle) && (firstTitled ? leansOn(firstTitled) : between.length === 0),
    textLeads: !hasText(tail) && gaps.slice(0, -1).every(hasText),
  };
}

/** Takes each board's heading out of `gaps`, which are the lines before, between and after the boards. */
export function takeHeadings(gaps: readonly TextLine[][]): Lines[] {
  const after = gaps.slice(1);
  // A comment between two boards could title either. It titles the one before only if all do.
  if (after.every(([first]) => first && isComment(first))) {
    return after.map((gap) => gap.splice(0, 1));
  }
  const layout = layoutOf(gaps);
  const later = after.slice(0, -1).map((gap) => gap.splice(startBetween(gap, layout)));
  return [gaps[0].splice(startOfFirst(gaps[0], later[0], layout)), ...later];
}

/** A heading's title, which is its first line with any name that follows, and its other lines. */
export function readHeading(heading: Lines): { title?: string; notes: Lines } {
  const lines = heading.filter((line) => !isBlank(line)), given = valueOf(lines.find(isTitle));
  if (given) {
    const repeats = (line: TextLine): boolean => isNumber(line) || line.text.slice(1, -1) === given;
    return { title: given, notes: lines.filter((line) => !repeats(line)) };
  }
  const [first, ...rest] = lines.filter((line) => line.kind === "text" && !isKey(line));
  // Several lines of comment are a note, but a name may have its author under it.
  const isLone = (line: TextLine): boolean =>
    line === rest[0] && rest.slice(1).every(({ text }) => BYLINE.test(text));
  const name = rest.find(({ text }) => QUOTED.test(text)) ??
    rest.find((line) =>
      isNumber(first) && line.text.length <= LONGEST_NAME &&
      (!isComment(line) || isComment(first) && isLone(line))
    );
  return {
    title: first && (name ? `${first.text} ${name.text}` : first.text),
    notes: lines.filter((line) => line !== first && line !== name),
  };
}
