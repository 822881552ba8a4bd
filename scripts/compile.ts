/** Turns the source into what Node and bundlers take with no plugin: JavaScript and declarations. */
import { posix } from "node:path";
import ts from "typescript";
import config from "../deno.json" with { type: "json" };
import { installed } from "../src/tools/installation.ts";

/** The compiled files by path, and the npm packages that they import. */
export interface Compiled {
  readonly files: Map<string, string>;
  readonly packages: Set<string>;
}

const OWN_ENTRIES = new Map(
  Object.entries(config.exports).map(([name, path]) => [config.name + name.slice(1), path]),
);
const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Preserve,
  jsx: ts.JsxEmit.ReactJSX,
  jsxImportSource: "preact",
  newLine: ts.NewLineKind.LineFeed,
  strict: true,
};
const IS_CODE = /\.tsx?$/;

/** A text file becomes a module too, named so that no bundler takes it for CSS or the like. */
export function scriptFor(path: string): string {
  return IS_CODE.test(path) ? path.replace(IS_CODE, ".js") : path.replace(/\.(\w+)$/, "_$1.js");
}

export const declarationFor = (path: string): string => path.replace(IS_CODE, ".d.ts");

/** Whether a string names a module: in an import, an export, or the address of a Worker. */
function namesModule(node: ts.StringLiteral): boolean {
  const { parent } = node;
  return ts.isImportDeclaration(parent) || ts.isExportDeclaration(parent) ||
    ts.isCallExpression(parent) && parent.expression.kind === ts.SyntaxKind.ImportKeyword ||
    ts.isLiteralTypeNode(parent) && ts.isImportTypeNode(parent.parent) ||
    ts.isNewExpression(parent) && IS_CODE.test(node.text) &&
      parent.arguments?.[1]?.getText() === "import.meta.url";
}

/** Points a compiled file at its compiled neighbours, and tells `found` of each. */
function relink(name: string, code: string, packages: Set<string>, found: Set<string>): string {
  const folder = posix.dirname(name), edits: [start: number, end: number, text: string][] = [];
  function visit(node: ts.Node): void {
    if (ts.isImportAttributes(node)) return void edits.push([node.pos, node.end, ""]);
    if (!ts.isStringLiteral(node) || !namesModule(node)) return node.forEachChild(visit);
    const target = node.text.startsWith(".")
      ? posix.join(folder, node.text)
      : OWN_ENTRIES.get(node.text)?.slice(2);
    if (!target) return void packages.add(node.text.match(/^(@[^/]+\/)?[^/]+/)![0]);
    found.add(target);
    const way = posix.relative(`/${folder}`, `/${scriptFor(target)}`).replace(/^(?!\.)/, "./");
    edits.push([node.getStart(), node.end, JSON.stringify(way)]);
  }
  visit(ts.createSourceFile(name, code, ts.ScriptTarget.Latest, true));
  return edits.reduceRight(
    (all, [start, end, text]) => all.slice(0, start) + text + all.slice(end),
    code,
  );
}

function javaScriptOf(path: string): string {
  const source = Deno.readTextFileSync(installed(path));
  if (!IS_CODE.test(path)) return `export default ${JSON.stringify(source)};\n`;
  return ts.transpileModule(source, { fileName: path, compilerOptions: OPTIONS }).outputText;
}

function declarer(entries: readonly string[]): (path: string) => string {
  const program = ts.createProgram(entries.map(installed), {
    ...OPTIONS,
    lib: ["lib.esnext.d.ts", "lib.dom.d.ts"],
    types: [],
    declaration: true,
    emitDeclarationOnly: true,
    stripInternal: true,
    allowImportingTsExtensions: true,
    // `deno check` has done that.
    noCheck: true,
    paths: Object.fromEntries([...OWN_ENTRIES].map(([name, path]) => [name, [installed(path)]])),
  });
  return (path) => {
    let text = "";
    const file = program.getSourceFile(installed(path));
    const { diagnostics: [fault] } = program.emit(file, (_, written) => text = written);
    if (fault) {
      throw new Error(`${path}: ${ts.flattenDiagnosticMessageText(fault.messageText, " ")}`);
    }
    return text;
  };
}

/** Compiles these modules, given by their paths in the package, and all that they lead to. */
export function compile(entries: readonly string[]): Compiled {
  const files = new Map<string, string>(), packages = new Set<string>();
  const passes = [[scriptFor, javaScriptOf], [declarationFor, declarer(entries)]];
  for (const [nameFor, textOf] of passes) {
    const found = new Set(entries);
    for (const path of found) {
      files.set(nameFor(path), relink(nameFor(path), textOf(path), packages, found));
    }
  }
  return { files, packages };
}
