import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { checkedLevel, type Collection } from "./collection.ts";
import { checkLevelCount, MAX_LINES, MAX_XML_DEPTH } from "./limits.ts";
import { plainRow } from "./text_boards.ts";

function childrenNamed(parent: XmlElement, name: string): XmlElement[] {
  return parent.children.filter((child) =>
    child instanceof XmlElement && child.name === name
  ) as XmlElement[];
}

/** Before parsing, which takes far more time and memory than this does. */
function checkLimits(text: string, fileName: string): void {
  let depth = 0, levels = 0, elements = 0;
  for (const [tag] of text.matchAll(/<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<[^<>]*>/g)) {
    if (tag[1] === "!" || tag[1] === "?") continue;
    if (tag[1] === "/") {
      depth--;
      continue;
    }
    if (/^<Level[\s/>]/.test(tag)) checkLevelCount(++levels, fileName);
    if (++elements > MAX_LINES) {
      throw new Error(`${fileName} has too many elements: the most is ${MAX_LINES}`);
    }
    if (!tag.endsWith("/>") && ++depth > MAX_XML_DEPTH) {
      throw new Error(`${fileName} nests too deep: the most is ${MAX_XML_DEPTH} elements`);
    }
  }
}

function rootOf(text: string, fileName: string): XmlElement {
  checkLimits(text, fileName);
  try {
    // The declaration must come first, so blank lines before it go; a DTD is never fetched.
    return parseXml(text.replace(/^(\s*)(<\?xml[^>]*>)/, "$2$1"), {
      includeOffsets: true,
      ignoreUndefinedEntities: true,
    }).root!;
  } catch (error) {
    const cause = error instanceof RangeError
      ? "its elements nest too deep"
      : (error as Error).message.split("\n")[0];
    throw new Error(`${fileName} is not well-formed XML: ${cause}`);
  }
}

/** Reads the XML format. `text` has `\n` between its lines. */
export function readSlc(text: string, fileName: string): Collection {
  const root = rootOf(text, fileName), sets = childrenNamed(root, "LevelCollection");
  const textOf = (name: string): string => childrenNamed(root, name)[0]?.text.trim() ?? "";
  // Lines are asked for in order, so the count goes on from the last one.
  let line = 1, counted = 0;
  const lineAt = (offset: number): number => {
    for (; counted < offset; counted++) if (text[counted] === "\n") line++;
    return line;
  };

  const levels = sets.flatMap((set) => childrenNamed(set, "Level")).map((level, i) => {
    const rows = childrenNamed(level, "L");
    return checkedLevel({
      title: level.attributes.Id?.trim() || null,
      author: level.attributes.Copyright,
      rows: rows.map((row) => plainRow(row.text)),
      solutions: [],
    }, { fileName, number: i + 1, lineOf: (row) => lineAt((rows[row] ?? level).start) });
  });
  const owners = sets.flatMap(({ attributes }) =>
    attributes.Copyright ? `Copyright: ${attributes.Copyright}` : []
  );
  const credit = [...owners, textOf("Description"), textOf("Email"), textOf("Url")].filter(Boolean)
    .join("\n");
  return { title: textOf("Title") || fileName, credit, levels };
}
