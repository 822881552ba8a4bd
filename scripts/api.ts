/**
 * `deno task api` writes docs/api.txt: a line for each public name, member, command and flag.
 *
 * @module
 */
import ts from "typescript";
import config from "../deno.json" with { type: "json" };
import { commands } from "../games/commands/all.ts";
import { writeFile } from "../src/tools/disk.ts";
import { installed } from "../src/tools/installation.ts";

const FORMAT = ts.TypeFormatFlags.NoTruncation |
  ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
/** How a parameter is taken apart is no concern of the caller. */
const UNPACKED = /(?<=\(|, )\{ [\w,. ]+ \}(?=\??:)/g;
const ENTRIES = Object.entries(config.exports).map((
  [name, path],
) => [config.name + name.slice(1), installed(path)]);

function isHidden(node: ts.Node): boolean {
  const { name } = node as ts.NamedDeclaration;
  return ts.getJSDocTags(node).some(({ tagName }) => tagName.text === "internal") ||
    (!!name && (ts.isPrivateIdentifier(name) || ts.isComputedPropertyName(name))) ||
    !!(ts.getCombinedModifierFlags(node as ts.Declaration) & ts.ModifierFlags.Private);
}

const isOurs = (node: ts.Node): boolean => node.getSourceFile().fileName.startsWith(installed("."));

function linesFor(
  checker: ts.TypeChecker,
  symbol: ts.Symbol,
  name: string,
  asValue: boolean,
): string[] {
  const show = (type: ts.Type): string => checker.typeToString(type, undefined, FORMAT);
  const signatures = (type: ts.Type, kind: ts.SignatureKind): string[] =>
    checker.getSignaturesOfType(type, kind).filter(({ declaration }) =>
      !declaration || !isHidden(declaration)
    )
      .map((signature) => checker.signatureToString(signature, undefined, FORMAT));
  const [declaration] = symbol.declarations!;
  const generics = (declaration as ts.InterfaceDeclaration).typeParameters?.map((each) =>
    each.getText()
  ).join(", ");
  const head = generics ? `${name}<${generics}>` : name;
  if (ts.isTypeAliasDeclaration(declaration)) {
    return [`type ${head} = ${declaration.type.getText()}`];
  }
  if (ts.isFunctionDeclaration(declaration)) {
    return signatures(checker.getTypeOfSymbol(symbol), ts.SignatureKind.Call).map((text) =>
      `function ${name}${text}`
    );
  }
  if (!ts.isClassDeclaration(declaration) && !ts.isInterfaceDeclaration(declaration)) {
    const type = checker.getTypeOfSymbol(symbol);
    // A table grows from release to release, so each of its entries is a line.
    return (declaration as ts.VariableDeclaration).type ||
        !(type.symbol?.flags & ts.SymbolFlags.ObjectLiteral)
      ? [`const ${name}: ${show(type)}`]
      : [`const ${name}`, ...type.getProperties().map((entry) => `${name}.${entry.name}`).sort()];
  }
  const type = checker.getDeclaredTypeOfSymbol(symbol),
    isClass = asValue && ts.isClassDeclaration(declaration);
  const members = type.getProperties().filter(({ declarations = [] }) =>
    declarations.some((each) => isOurs(each) && !isHidden(each))
  );
  return [
    `${isClass ? "class" : "interface"} ${head}`,
    ...isClass
      ? signatures(checker.getTypeOfSymbol(symbol), ts.SignatureKind.Construct).map((text) =>
        `new ${name}${text}`
      )
      : [],
    ...signatures(type, ts.SignatureKind.Call).map((text) => name + text),
    ...members.map((member) => {
      const optional = member.flags & ts.SymbolFlags.Optional,
        held = checker.getTypeOfSymbol(member);
      const fixed = member.flags & ts.SymbolFlags.Method
        ? true
        : member.flags & ts.SymbolFlags.GetAccessor
        ? !(member.flags & ts.SymbolFlags.SetAccessor)
        : ts.getCombinedModifierFlags(member.declarations![0]) & ts.ModifierFlags.Readonly;
      const text = show(held).replace(
        /^\((.*)\) \| undefined$|(.*) \| undefined$/,
        optional ? "$1$2" : "$&",
      );
      return `${name}.${member.name}${optional ? "?" : ""}: ${text}${
        fixed || !ts.isClassDeclaration(declaration) ? "" : " (writable)"
      }`;
    }).sort(),
  ];
}

/** The listing, and the exports that lack a doc comment. */
export function listApi(): { text: string; undocumented: string[] } {
  const program = ts.createProgram(ENTRIES.map(([, path]) => path), {
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    jsx: ts.JsxEmit.Preserve,
    paths: Object.fromEntries(ENTRIES.map(([name, path]) => [name, [path]])),
  });
  const checker = program.getTypeChecker(),
    seen = new Set<ts.Symbol>(),
    undocumented: string[] = [];
  const resolve = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const sections: [string, string[]][] = [];

  for (const [entry, path] of ENTRIES) {
    const exported = checker.getExportsOfModule(
      checker.getSymbolAtLocation(program.getSourceFile(path)!)!,
    );
    sections.push([
      entry,
      exported.sort(byName).flatMap((alias) => {
        const symbol = resolve(alias);
        seen.add(symbol);
        if (symbol.getDocumentationComment(checker).length === 0) {
          undocumented.push(`${entry} ${alias.name}`);
        }
        return linesFor(
          checker,
          symbol,
          alias.name,
          !ts.isTypeOnlyExportDeclaration(alias.declarations![0]),
        );
      }),
    ]);
  }

  // A type that is not exported still binds us, if one that is mentions it.
  const named = seen.size;
  function follow(node: ts.Node): void {
    if (
      isHidden(node) || ts.isBlock(node) ||
      (ts.isExpression(node) && !ts.isExpressionWithTypeArguments(node))
    ) return;
    const name = ts.isTypeReferenceNode(node)
      ? node.typeName
      : ts.isExpressionWithTypeArguments(node) && node.expression;
    const found = name && checker.getSymbolAtLocation(name), symbol = found && resolve(found);
    if (
      symbol && !(symbol.flags & ts.SymbolFlags.TypeParameter) && symbol.declarations?.every(isOurs)
    ) seen.add(symbol);
    node.forEachChild(follow);
  }
  for (const symbol of seen) symbol.declarations!.forEach(follow);
  const mentioned = [...seen].slice(named).sort(byName);
  sections.push([
    "Types that those mention",
    mentioned.flatMap((symbol) => linesFor(checker, symbol, symbol.name, false)),
  ]);

  sections.push([
    "Command line",
    Object.entries(commands()).flatMap(([name, { subject, flags }]) => [
      `${name} ${subject}`,
      ...Object.entries(flags).map(([flag, [value]]) => `${name} --${flag} ${value}`),
    ]),
  ]);
  const text = sections.filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) =>
      [
        `# ${title}`,
        ...lines.map((line) => line.replace(/\s+/g, " ").replace(UNPACKED, "_").trim()),
        "",
      ].join("\n")
    );
  return { text: text.join("\n"), undocumented };
}

function byName(a: ts.Symbol, b: ts.Symbol): number {
  return a.name < b.name ? -1 : 1;
}

if (import.meta.main) await writeFile(installed("docs/api.txt"), listApi().text);
