import { resolve } from "node:path";
import { type AnyNode, type Comment, parse, type Program } from "acorn";

/** One module's stretch of a bundled script. */
interface Section {
  /** The module's file, if it is on this machine. */
  readonly path: string | undefined;
  readonly code: string;
  /** Where in the script it ends. */
  readonly end: number;
}

/** A bundled script, parsed. */
export interface Script {
  readonly code: string;
  readonly program: Program;
  readonly sections: readonly Section[];
  /** The file that a node came from. */
  pathOf(node: AnyNode): string | undefined;
}

/** Above each module of a bundle that is not minified, esbuild names it in a comment at the margin. */
function sectionsOf(code: string, comments: readonly Comment[]): Section[] {
  const marks = comments.filter(({ type, start }) =>
    type === "Line" && (start === 0 || code[start - 1] === "\n")
  );
  const ends = [...marks.map(({ start }) => start), code.length];
  return ends.map((end, i) => {
    const name = marks[i - 1]?.value.slice(" ".length);
    const path = name && !name.startsWith("remote:") ? resolve(name) : undefined;
    return { path, code: code.slice(ends[i - 1] ?? 0, end), end };
  });
}

export function parseScript(code: string): Script {
  const comments: Comment[] = [];
  const program = parse(code, { ecmaVersion: "latest", sourceType: "module", onComment: comments });
  const sections = sectionsOf(code, comments);
  const pathOf = ({ start }: AnyNode): string | undefined =>
    sections.find(({ end }) => start < end)?.path;
  return { code, program, sections, pathOf };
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
