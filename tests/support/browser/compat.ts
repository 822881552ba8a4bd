// Finds what scripts and styles use that is newer than the oldest browsers, by MDN's data.
import data from "@mdn/browser-compat-data" with { type: "json" };
import ts from "typescript";

/** As docs/browsers.md states them. */
export const OLDEST = { chrome: "112", firefox: "125", safari: "16.5" };

// deno-lint-ignore no-explicit-any
type Feature = any;
const { api, css, javascript: { builtins } } = data as Feature;

const order = (version: string) => {
  const [major, minor = 0] = version.replace("≤", "").split(".").map(Number);
  return Number.isNaN(major) ? Infinity : major * 100 + minor;
};

/** Which of the oldest browsers lack a feature, with the first version that has it. */
function lacking(feature: Feature, prefix?: string): string[] {
  if (!feature?.__compat) return [];
  return Object.entries(OLDEST).flatMap(([browser, oldest]) => {
    const since = [feature.__compat.support[browser]].flat()
      .filter((way) => way.version_added && !way.flags && !way.alternative_name)
      .filter((way) => !way.prefix || way.prefix === prefix)
      .filter((way) => !way.version_removed || order(way.version_removed) > order(oldest))
      .map((way) => way.version_added).sort((a, b) => order(a) - order(b))[0];
    return since && order(since) <= order(oldest) ? [] : `${browser} ${since ?? "never"}`;
  });
}

export interface Use {
  readonly feature: string;
  readonly place: string;
  readonly needs: string[];
}

const own = (table: Feature, key: string) => table && Object.hasOwn(table, key) && table[key];

/** MDN's entry for a member of one of TypeScript's interfaces. */
function memberOf(type: string, member: string): [string, Feature] | undefined {
  const isStatic = type.endsWith("Constructor") || type.startsWith("typeof ");
  const owner = type.replace(/^Readonly|^typeof |Constructor$/g, "")
    .replace(/^(Big)?(Ui|I)nt\d+(Clamped)?Array$|^Float\d+Array$/, (name) => {
      return own(builtins[name], member) ? name : "TypedArray";
    })
    .replace(/^\w*Iterator(Object)?$/, "Iterator");
  const entry = own(builtins, owner) || own(builtins.Intl, owner) || own(api, owner);
  const feature = isStatic && own(entry, `${member}_static`) || own(entry, member) ||
    member.startsWith("on") && own(entry, `${member.slice(2)}_event`);
  return feature ? [`${owner}.${member}`, feature] : undefined;
}

const globalOf = (name: string): Feature =>
  own(builtins, name) || own(api, name) || own(api.Window, name);

/** The uses in our own files, whose types say what each member belongs to. */
export function usesInProgram(program: ts.Program, isOurs: (file: string) => boolean): Use[] {
  const checker = program.getTypeChecker(), uses: Use[] = [];
  const isBuiltIn = (symbol?: ts.Symbol) =>
    symbol?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
  const namesOf = (type: ts.Type): string[] => {
    if (type.isUnionOrIntersection()) return type.types.flatMap(namesOf);
    const { symbol } = checker.getApparentType(type);
    if (!symbol) return [];
    if (symbol.name === "__type") {
      const { parent } = symbol.declarations?.[0] ?? {};
      return parent && ts.isVariableDeclaration(parent) ? [`typeof ${parent.name.getText()}`] : [];
    }
    const declared = checker.getDeclaredTypeOfSymbol(symbol);
    return [symbol.name, ...(declared.getBaseTypes() ?? []).flatMap(namesOf)];
  };
  function note(node: ts.Node, feature: string, entry: Feature) {
    const file = node.getSourceFile(), needs = lacking(entry);
    const { line } = file.getLineAndCharacterOfPosition(node.getStart());
    if (needs.length > 0) uses.push({ feature, place: `${file.fileName}:${line + 1}`, needs });
  }
  function noteMember(node: ts.Node, owner: ts.Type, name: string) {
    const type = checker.getNonNullableType(owner);
    const symbol = checker.getPropertyOfType(checker.getApparentType(type), name);
    if (!isBuiltIn(symbol)) return;
    const declarers = symbol!.declarations!.flatMap(({ parent }) =>
      ts.isInterfaceDeclaration(parent) ? parent.name.text : []
    );
    for (const each of [...declarers, ...namesOf(type)]) {
      const found = each === "globalThis" ? [name, globalOf(name)] : memberOf(each, name);
      if (found) return note(node, found[0], found[1]);
    }
  }
  function visit(node: ts.Node) {
    if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
    if (ts.isPropertyAccessExpression(node)) {
      noteMember(node, checker.getTypeAtLocation(node.expression), node.name.text);
      return visit(node.expression);
    }
    if (ts.isObjectBindingPattern(node)) {
      for (const { name, propertyName = name } of node.elements) {
        noteMember(node, checker.getTypeAtLocation(node), propertyName.getText());
      }
    } else if (ts.isCallExpression(node) && node.expression.getText() === "Object.assign") {
      const [target, ...sources] = node.arguments.map((each) => checker.getTypeAtLocation(each));
      for (const { name } of sources.flatMap((type) => type.getProperties())) {
        noteMember(node, target, name);
      }
    } else if (ts.isForOfStatement(node) && node.awaitModifier) {
      if (namesOf(checker.getTypeAtLocation(node.expression)).includes("ReadableStream")) {
        note(node, "for await over a stream", api.ReadableStream["@@asyncIterator"]);
      }
    } else if (ts.isIdentifier(node) && globalOf(node.text)) {
      const symbol = checker.getSymbolAtLocation(node);
      const isGlobal = symbol && symbol.flags & (ts.SymbolFlags.Variable | ts.SymbolFlags.Function);
      if (isGlobal && isBuiltIn(symbol)) note(node, node.text, globalOf(node.text));
    }
    node.forEachChild(visit);
  }
  for (const file of program.getSourceFiles()) if (isOurs(file.fileName)) visit(file);
  return uses;
}

/**
 * The uses in a library's script, which has no types: the members of globals, what is constructed,
 * and calls of the language's methods whose names nothing older has.
 */
export function usesInScript(script: string, place: string): Use[] {
  const uses = new Map<string, Use>();
  function note(feature: string, entry: Feature) {
    if (lacking(entry).length > 0) uses.set(feature, { feature, place, needs: lacking(entry) });
  }
  for (const [, owner, member] of script.matchAll(/(?<![\w$.])([A-Z]\w+)\.(\w+)/g)) {
    const found = memberOf(`typeof ${owner}`, member);
    if (found) note(...found);
  }
  const called = (pattern: RegExp) => new Set(Array.from(script.matchAll(pattern), (m) => m[1]));
  const declared = called(/\b(?:class|function|var|let|const) ([\w$]+)/g);
  for (const name of called(/\bnew (\w+)/g)) if (!declared.has(name)) note(name, globalOf(name));
  const defined = called(/^\s*(?:static |async )*(\w+)\(.*\) \{$/gm);
  const owners = ["Array", "TypedArray", "Uint8Array", "ArrayBuffer", "String", "Set", "Map"];
  for (const name of called(/(?<!\b[A-Z]\w+)\.(\w+)\(/g)) {
    const all = owners.map((owner) => own(builtins[owner], name)).filter(Boolean);
    if (!defined.has(name) && all.every((each) => lacking(each).length > 0)) {
      note(`.${name}()`, all[0]);
    }
  }
  return [...uses.values()];
}

/** The properties, values, functions, units, selectors and rules of a style sheet. */
export function usesInStyles(styles: string, place: string): Use[] {
  const text = styles.replace(/\/\*[^]*?\*\/|"[^"]*"/g, ""), uses = new Map<string, Use>();
  function note(feature: string, entry: Feature, prefix?: string) {
    const needs = lacking(entry, prefix);
    if (needs.length > 0) uses.set(feature, { feature, place, needs });
  }
  const findIn = (table: Feature, key: string): Feature =>
    own(table, key) ||
    Object.entries(table).filter(([name]) => name !== "__compat")
      .map(([, inner]) => own(inner, key)).find(Boolean);
  const open: string[] = [];
  let lastName = "";
  for (const [, piece, end, rest] of text.matchAll(/([^{};]*)([{};])(?=([^{}]*))/g)) {
    const words = piece.trim();
    if (end === "{") {
      const rule = words.match(/^@([\w-]+)/)?.[1];
      // Until Chrome 120 and Safari 17.2, a nested selector could not begin with a letter.
      const isNested = open.some((outer) => !outer.startsWith("@"));
      if (isNested && /(^|,)\s*[a-z]/.test(words.replace(/\((?:[^()]|\([^()]*\))*\)/g, ""))) {
        uses.set(words, { feature: `nested "${words}"`, place, needs: ["an & before it"] });
      }
      open.push(words);
      if (rule === "supports") continue;
      if (rule) note(`@${rule}`, css["at-rules"][rule]);
      for (const [, name] of words.matchAll(rule ? /\(([a-z-]+)/g : /:([a-z][\w-]*)/g)) {
        note(`${rule ?? ""}:${name}`, own(rule ? css["at-rules"][rule] : css.selectors, name));
      }
      continue;
    }
    const [, name, value] = words.match(/^([\w-]+):([^]*)/) ?? [];
    const isGuarded = open.some((outer) => outer.startsWith("@supports")) || name === lastName;
    if (end === "}") open.pop();
    lastName = end === ";" ? name : "";
    // A browser that does not know a value keeps the one before it.
    if (!name || isGuarded || name.startsWith("-webkit-")) continue;
    const property = own(css.properties, name);
    note(name, property, rest.includes(`-webkit-${name}:`) ? "-webkit-" : undefined);
    for (const [, word, call] of value.matchAll(/(?<![\w#-])([a-z][a-z-]*)(\()?/g)) {
      if (call) note(`${word}()`, findIn(css.types, word));
      else if (lacking(property).length === 0) note(`${name}: ${word}`, own(property, word));
    }
    for (const [, unit] of value.matchAll(/\b\d+([a-z]+)\b/g)) {
      note(unit, own(css.types.length, unit));
    }
  }
  return [...uses.values()];
}
