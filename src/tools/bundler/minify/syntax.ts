import { resolve } from "node:path";
import { type AnyNode, parse, type Program } from "acorn";

/** The comment that esbuild puts above each module of a bundle that is not minified. */
const MODULE_START = /^(?=\/\/ (?:.+\.[cm]?[jt]sx?|remote:.+|[^\s.]+)$)/im;

/** One module's stretch of a bundled script. */
export interface Section {
  /** The module's file, if it is on this machine. */
  readonly path: string | undefined;
  readonly code: string;
}

/** A bundled script, parsed. */
export interface Script {
  readonly code: string;
  readonly program: Program;
  /** The file that a node came from. */
  pathOf(node: AnyNode): string | undefined;
}

export function sectionsOf(script: string): Section[] {
  return script.split(MODULE_START).map((code) => ({
    path: code.startsWith("// remote:")
      ? undefined
      : resolve(code.slice("// ".length, code.indexOf("\n"))),
    code,
  }));
}

export function parseScript(code: string): Script {
  let end = 0;
  const ends = sectionsOf(code).map(({ path, code }) => ({ path, end: end += code.length }));
  return {
    code,
    program: parse(code, { ecmaVersion: "latest", sourceType: "module" }),
    pathOf: ({ start }) => ends.find(({ end }) => start < end)?.path,
  };
}

/** A script with other text in place of some of its nodes, of which none is inside another. */
export function edited(script: Script, edits: readonly [node: AnyNode, text: string][]): Script {
  if (edits.length === 0) return script;
  return parseScript(
    edits.toSorted(([a], [b]) => b.start - a.start).reduce(
      (code, [{ start, end }, text]) => code.slice(0, start) + text + code.slice(end),
      script.code,
    ),
  );
}

/** A node, and where it stands. */
export interface Place {
  readonly node: AnyNode;
  readonly parent?: Place;
}

/** A node and all that is inside it, in no fixed order. It leaves out those that `skip` picks. */
export function* within(node: AnyNode, skip?: (node: AnyNode) => boolean): Generator<Place> {
  const waiting: Place[] = [{ node }];
  for (let place; (place = waiting.pop());) {
    yield place;
    for (const child of Object.values(place.node).flat()) {
      if (child?.type && !skip?.(child)) waiting.push({ node: child, parent: place });
    }
  }
}

/** The name of the property that a node reads, writes or defines, unless it is computed or private. */
export function propertyAt(node: AnyNode): string | undefined {
  if (!("computed" in node) || node.computed) return undefined;
  const name = node.type === "MemberExpression" ? node.property : node.key;
  return name.type === "Identifier" ? name.name : undefined;
}
