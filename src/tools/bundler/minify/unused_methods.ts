// esbuild keeps a class whole. Where only the engine holds a mount and its run, the methods that the
// engine never calls can go, and with them the writing of replays and saves, seeking and undo.
import type { AnyNode, MethodDefinition } from "acorn";
import { installed } from "../../installation.ts";
import { isInside } from "../../paths.ts";
import { edited, type Place, type Script, within } from "./syntax.ts";

/** An author reaches the classes here only through a mount or a run, and the engine only by name. */
const BEHIND_MOUNT = [
  "src/time/",
  "src/host/mount.ts",
  "src/host/pacer.ts",
  "src/host/input/controls.ts",
].map(installed);

/** The code that is handed those classes. The layers below it, and the author's code, never are. */
const HOLDERS = ["src/time/", "src/host/"].map(installed);

const WRITERS = ["AssignmentExpression", "AssignmentPattern", "ForInStatement", "ForOfStatement"];

interface Code {
  readonly node: AnyNode;
  readonly script: Script;
}

/** Code that runs only if other code has its `key`: `name`, `.name` or, for a setter, `.name=`. */
interface Callable extends Code {
  readonly key: string;
}

function comesFrom(places: readonly string[], { node, script }: Code): boolean {
  const path = script.pathOf(node);
  return !!path && places.some((place) => isInside(place, path));
}

function propertyKey(name: AnyNode): string | undefined {
  if (name.type === "PrivateIdentifier") return `.#${name.name}`;
  return name.type === "Identifier" ? `.${name.name}` : undefined;
}

function methodKey({ key, kind, computed }: MethodDefinition): string | undefined {
  const name = computed || kind === "constructor" ? undefined : propertyKey(key);
  return name && kind === "set" ? `${name}=` : name;
}

/** A script's functions, and the methods that may be removed. */
function callablesOf(script: Script): Callable[] {
  return script.program.body.flatMap((node): Callable[] => {
    if (node.type === "FunctionDeclaration") return [{ key: node.id.name, node, script }];
    if (node.type !== "VariableDeclaration" || !comesFrom(BEHIND_MOUNT, { node, script })) {
      return [];
    }
    return node.declarations
      .flatMap(({ init }) =>
        init?.type === "ClassExpression" && !init.superClass ? init.body.body : []
      )
      .flatMap((member) => {
        const key = member.type === "MethodDefinition" && methodKey(member);
        return key ? [{ key, node: member, script }] : [];
      });
  });
}

function mayBeWritten({ node, parent }: Place): boolean {
  const user = parent!.node;
  if (WRITERS.includes(user.type)) return Reflect.get(user, "left") === node;
  return ["UpdateExpression", "ArrayPattern", "RestElement"].includes(user.type) ||
    user.type === "Property" && parent!.parent!.node.type === "ObjectPattern";
}

/** The keys of what a node may call. Namesakes are not told apart, so all of them are kept. */
function keysAt(place: Place): (string | undefined)[] {
  const { node, parent } = place;
  if (node.type === "MemberExpression" && !node.computed) {
    const key = propertyKey(node.property);
    return mayBeWritten(place) ? [key, `${key}=`] : [key];
  }
  if (node.type === "Property" && parent!.node.type === "ObjectPattern") {
    return [propertyKey(node.key)];
  }
  return node.type === "Identifier" ? [node.name] : [];
}

/** The scripts without the methods and functions that nothing can call. */
export function dropUnusedMethods(scripts: readonly Script[]): Script[] {
  const callables = scripts.flatMap(callablesOf),
    nodes = new Set(callables.map(({ node }) => node));
  const unused = Map.groupBy(callables, ({ key }): string | undefined => key);
  const running: Code[] = scripts.flatMap((script) =>
    script.program.body.filter((node) => !nodes.has(node)).map((node) => ({ node, script }))
  );
  for (const code of running) {
    const isHolder = comesFrom(HOLDERS, code);
    for (const place of within(code.node, (node) => nodes.has(node))) {
      for (const key of keysAt(place)) {
        if (key?.startsWith(".") && !isHolder) continue;
        running.push(...unused.get(key) ?? []);
        unused.delete(key);
      }
    }
  }
  const cuts = [...unused.values()].flat();
  return scripts.map((script) =>
    edited(script, cuts.filter((cut) => cut.script === script).map(({ node }) => [node, ""]))
  );
}
