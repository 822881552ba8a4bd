// A parser takes far more time and memory than a scan does, so the limits are checked first.
import { parseXml, type XmlElement } from "@rgrove/parse-xml";
import { checkFileSize } from "../core/decode.ts";
import { messageOf } from "../core/describe.ts";
import { type Budget, JSON_LIMITS, MAX_NESTING, MAX_XML_BYTES } from "./limits.ts";

const QUOTE = 0x22, BACKSLASH = 0x5c, COMMA = 0x2c, COLON = 0x3a;
const OPEN_LIST = 0x5b, CLOSE_LIST = 0x5d, OPEN_OBJECT = 0x7b, CLOSE_OBJECT = 0x7d;

function checkNesting(depth: number, name: string): void {
  if (depth > MAX_NESTING) {
    throw new RangeError(`${name} nests too deep: the most is ${MAX_NESTING}`);
  }
}

/** Gives the line of an offset in `text`, from 1. Offsets must be asked for in order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1, next = text.indexOf("\n");
  return (offset) => {
    for (; next >= 0 && next < offset; next = text.indexOf("\n", next + 1)) line++;
    return line;
  };
}

export function readJson(text: string, name: string): unknown {
  const limit = (what: keyof typeof JSON_LIMITS, count: number): void => {
    if (count <= JSON_LIMITS[what]) return;
    throw new RangeError(`${name} has too many ${what}: the most is ${JSON_LIMITS[what]}`);
  };
  const members = new Uint32Array(MAX_NESTING + 1);
  let depth = 0, containers = 0, values = 0, quoted = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) quoted = !quoted;
    else if (quoted) at += code === BACKSLASH ? 1 : 0;
    else if (code === COMMA) values++;
    else if (code === COLON) limit("members in one object", ++members[depth]);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth = Math.max(0, depth - 1);
    else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      limit("lists and objects", ++containers);
      checkNesting(++depth, name);
      members[depth] = 0;
    }
  }
  limit("values", values);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${name} is not valid JSON: ${messageOf(error).replace(/\s+/g, " ")}`);
  }
}

/** Tiled's oldest encoding has an element for each cell. As text they cost the parser little. */
function cellsAsText(text: string): string {
  const cell = /<tile(?:\s+gid\s*=\s*["'](\d+)["'])?\s*(?:\/>|><\/tile>)/g;
  return text.replace(
    /(<(?:data|chunk)(?:\s[^<>]*)?>)(\s*<tile[^]*?)(?=<\/(?:data|chunk)>|$)/g,
    (_, start: string, cells: string) => {
      // In pieces, since a replacement holds all its matches at once.
      const pieces = [start];
      for (let from = 0, to; from < cells.length; from = to) {
        to = cells.indexOf("<tile", from + 65_536);
        if (to < 0) to = cells.length;
        pieces.push(cells.slice(from, to).replace(cell, (_, gid = "0") => `${gid},`));
      }
      return pieces.join("");
    },
  );
}

/** The root element, and the text that its offsets count in, whose lines are the file's. */
export function readXml(
  source: string,
  name: string,
  budget: Budget,
): { root: XmlElement; text: string } {
  checkFileSize(source.length, name, MAX_XML_BYTES);
  // The declaration must come first, so blank lines before it go.
  const text = cellsAsText(source.replace(/^(\s+)(<\?xml[^>]*>)/, "$2$1"));
  let depth = 0;
  for (const [tag] of text.matchAll(/(?:<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<)[^<]*/g)) {
    for (const _ of tag.matchAll(/=\s*["']|&/g)) {
      budget.spend("XML attributes and escapes", 1, name);
    }
    if (tag[1] === "/") {
      depth--;
      continue;
    }
    budget.spend("XML elements", 1, name);
    if (tag[1] !== "!" && tag[1] !== "?" && !tag.includes("/>")) checkNesting(++depth, name);
  }
  try {
    // A DTD is never fetched, and its entities are not expanded.
    return { root: parseXml(text, { includeOffsets: true }).root!, text };
  } catch (error) {
    throw new Error(`${name} is not well-formed XML: ${messageOf(error).split("\n")[0]}`);
  }
}
