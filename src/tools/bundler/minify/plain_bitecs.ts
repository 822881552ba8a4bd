import { createHash } from "node:crypto";
import { dirname, join } from "node:path";
import type { Plugin } from "esbuild";
import { installed } from "../../installation.ts";
import { isInside } from "../../paths.ts";

const NAMESPACE = "quadrille-bitecs";
const PATH = "./bitecs/index.mjs";

/** Whether a section of a bundle is the engine's copy. */
export function isPlainBitecs(section: string): boolean {
  return section.startsWith(`// ${NAMESPACE}:${PATH}\n`);
}

/**
 * The engine uses no relations, hierarchies or query modifiers, but bitecs tests for them as it runs,
 * so a bundler keeps all their code: half of the library. These are the tests, and their answers.
 */
const ANSWERS: readonly (readonly [test: string, answer: string])[] = [
  ["if (component[$isPairComponent])", "if (false)"],
  ["if (ctx.entitiesWithRelations.has(currentEid))", "if (false)"],
  ["terms.find(", "false && terms.find("],
  ["if (hierarchyTerm)", "if (false)"],
  ["$hierarchyType in term", "false"],
  ["modifiers.some(", "false && modifiers.some("],
  ["for (const modifier of modifiers)", "if (false)"],
  ["options.buffered", "false"],
];

/** A constant that is made by a call. Without a mark, a bundler keeps it even if it is not used. */
const MADE_BY_CALL = /^var [\w$]+ = (?=(Symbol\.for|getWildcard|getIsA|createOp|createHook)\()/gm;

/** The SHA-256 of the readable build of bitecs 0.4.0. Check the answers again before changing it. */
const KNOWN = "b84b82ba17b8f607051d2ab8670b063305251d539588481499d8fe2f7d02b2e5";

/** That build without its relations. Any other gives nothing, and is then bundled whole. */
function withoutRelations(source: string): string | undefined {
  if (createHash("sha256").update(source).digest("hex") !== KNOWN) return undefined;
  return ANSWERS.reduce((code, [test, answer]) => code.replaceAll(test, answer), source)
    .replace(MADE_BY_CALL, "$&/* @__PURE__ */ ");
}

/** Gives the engine that smaller bitecs. An author who imports the library gets it whole. */
export const plainBitecs: Plugin = {
  name: "bitecs",
  setup(build): void {
    build.onResolve({ filter: /^bitecs$/ }, async ({ path, pluginData, ...from }) => {
      if (pluginData === NAMESPACE || !isInside(installed("src/core"), from.importer)) return;
      const found = await build.resolve(path, { ...from, pluginData: NAMESPACE });
      const source = await Deno.readTextFile(join(dirname(found.path), "index.mjs")).catch(() =>
        ""
      );
      const plain = withoutRelations(source);
      return plain ? { path: PATH, namespace: NAMESPACE, pluginData: plain } : undefined;
    });
    build.onLoad(
      { filter: /^/, namespace: NAMESPACE },
      ({ pluginData }) => ({ contents: pluginData }),
    );
  },
};
