import type { AnyNode, Identifier, Literal } from "acorn";
import { installed } from "../../installation.ts";
import { isInside } from "../../paths.ts";
import { INTERNAL_NAMES } from "./internal_names.ts";
import { isPlainBitecs } from "./plain_bitecs.ts";
import { edited, propertyAt, type Script, within } from "./syntax.ts";

/** Where an internal name has only its internal meaning. */
const INNER = [
  "src/core/",
  "src/time/",
  "src/host/",
  "src/render/",
  "systems/drawing/",
  "systems/motion/",
].map(installed);

/** Of those, the code whose names may be the keys of a file. */
const READS_FILES = ["src/time/format/", "src/render/art/"].map(installed);
const ATLAS = installed("src/render/art/atlas.ts");
/** The fields of components are in hashes and saves. */
const DEFINES_DATA = /(?<!function )\bdefine(Component|Singleton|Event)\d*\(/;

/** In the order that terser likes, so that the same letters recur. */
const LETTERS = [..."tesinrohacludfpgmywvbxqkjzMEASUTICPRXYBLFGNWDOVQKHJZ$_"];

const SHORT = ["", ...LETTERS].flatMap((last) => LETTERS.map((first) => first + last));

function isInner(path: string | undefined, code: string): boolean {
  if (!path || DEFINES_DATA.test(code)) return false;
  const isIn = (place: string): boolean => isInside(place, path);
  return isPlainBitecs(code) || isIn(ATLAS) ||
    INNER.some(isIn) && !READS_FILES.some(isIn);
}

function textOf(node: AnyNode): unknown {
  if (node.type === "Literal") return node.value;
  return node.type === "TemplateElement" ? node.value.cooked : undefined;
}

/**
 * Short names for the engine's internal properties. A name stays as it is if any other code of the
 * page has it too, or if it is in quotes anywhere.
 */
export function shortProperties(scripts: readonly Script[]): Record<string, string> {
  const uses = new Map<string, number>(), kept = new Set<unknown>();
  for (const { sections, program, pathOf } of scripts) {
    const outer = new Set(sections.filter((it) => !isInner(it.path, it.code)).map((it) => it.path));
    for (const statement of program.body) {
      const isOuter = outer.has(pathOf(statement));
      for (const { node } of within(statement)) {
        const name = propertyAt(node);
        if (name) uses.set(name, (uses.get(name) ?? 0) + 1);
        kept.add(name && isOuter ? name : textOf(node));
      }
    }
  }
  const free = SHORT.filter((name) => !uses.has(name) && !kept.has(name));
  const names = INTERNAL_NAMES.filter((name) => uses.has(name) && !kept.has(name))
    .sort((a, b) => uses.get(b)! - uses.get(a)!);
  return Object.fromEntries(names.map((name, i) => [name, free[i]]));
}

/**
 * The scripts, with short names for what they import from each other. `shared` has the files of those
 * that only the others import, and not the page or an `import()`.
 */
export function shortenExports(
  scripts: ReadonlyMap<string, Script>,
  shared: readonly string[],
): Script[] {
  const aliases = new Map<string, string>();
  function aliasOf(name: Identifier | Literal): string {
    const long = name.type === "Identifier" ? name.name : name.raw!;
    if (!aliases.has(long)) aliases.set(long, SHORT[aliases.size] ?? `$${aliases.size}_`);
    return aliases.get(long)!;
  }
  return [...scripts].map(([file, script]) => {
    const text = ({ start, end }: AnyNode): string => script.code.slice(start, end);
    const edits = script.program.body.flatMap((node): [AnyNode, string][] => {
      if (node.type === "ExportNamedDeclaration" && shared.includes(file)) {
        return node.specifiers.map((it) => [it, `${text(it.local)} as ${aliasOf(it.exported)}`]);
      }
      if (node.type !== "ImportDeclaration") return [];
      if (!shared.some((other) => node.source.value === `./${other}`)) return [];
      return node.specifiers.filter((it) => it.type === "ImportSpecifier")
        .map((it) => [it, `${aliasOf(it.imported)} as ${text(it.local)}`]);
    });
    return edited(script, edits);
  });
}
