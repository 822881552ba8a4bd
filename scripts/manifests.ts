/** The tarball's deno.json and package.json. Both come from the repository's deno.json. */
import config from "../deno.json" with { type: "json" };
import { declarationFor, scriptFor } from "./compile.ts";

/** The folder of the compiled files. */
export const LIB = "lib";
/** The command line needs Deno, so npm's users get neither it nor esbuild and terser. */
export const NPM_ENTRIES: [name: string, path: string][] = Object.entries(config.exports)
  .filter(([name]) => name !== "./cli").map(([name, path]) => [name, path.slice(2)]);

const REPOSITORY_ONLY = /^(@mdn\/.*|axe-core|fast-check|playwright-core|tar|typescript)$/;
/** Only a run with no page loads this, and fontkit with it. */
const HEADLESS_ONLY = "src/render/text/shaper.ts";

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

export function denoJson(): string {
  const { dev, build, quadrille } = config.tasks;
  return json({
    ...config,
    tasks: { dev, build, quadrille },
    imports: Object.fromEntries(
      Object.entries(config.imports).filter(([name]) => !REPOSITORY_ONLY.test(name)),
    ),
    exclude: [...config.exclude, LIB],
    // With a package.json beside it, Deno would otherwise look for a node_modules.
    nodeModulesDir: "none",
  });
}

function versionOf(name: string): string {
  const version = Reflect.get(config.imports, name)?.match(/^npm:.+@(\d+\.\d+\.\d+)$/)?.[1];
  if (!version) throw new Error(`${name} is imported, but deno.json pins no npm version of it`);
  return version;
}

export function packageJson(packages: Iterable<string>): string {
  const { name, version, license } = config;
  return json({
    name,
    version,
    description: "An ECS framework for 2D games, which are functions of their seed and inputs",
    license,
    type: "module",
    engines: { node: ">=20.16" },
    exports: Object.fromEntries(NPM_ENTRIES.map(([name, path]) => [name, {
      types: `./${LIB}/${declarationFor(path)}`,
      default: `./${LIB}/${scriptFor(path)}`,
    }])),
    browser: { [`./${LIB}/${scriptFor(HEADLESS_ONLY)}`]: false },
    sideEffects: [`./${LIB}/**/*_worker.js`],
    dependencies: Object.fromEntries([...packages].sort().map((name) => [name, versionOf(name)])),
  });
}
