import { fileURLToPath, pathToFileURL } from "node:url";
import { pathKey } from "../paths.ts";

/** A module in what `deno info --json` prints. */
export interface GraphModule {
  readonly specifier: string;
  readonly error?: string;
  /** Its file, which for a remote module is in Deno's cache. */
  readonly local?: string;
  readonly mediaType?: string;
  readonly npmPackage?: string;
  readonly dependencies?: readonly {
    readonly specifier: string;
    readonly code?: { readonly specifier?: string; readonly error?: string };
  }[];
}

export interface NpmPackage {
  readonly name: string;
  readonly version: string;
  readonly localPath: string;
  readonly dependencies: readonly string[];
}

interface Info {
  readonly modules: readonly GraphModule[];
  readonly redirects: Readonly<Record<string, string>>;
  /** Absent where the project keeps its own node_modules folder. */
  readonly npmPackages?: Readonly<Record<string, NpmPackage>>;
}

/** Whether a module's or a file's place is an address. Otherwise it is a path. */
export function isRemote(place: string): boolean {
  return /^(https?|data|npm|jsr):/i.test(place);
}

export function urlOf(place: string): URL {
  return isRemote(place) ? new URL(place) : pathToFileURL(place);
}

export function placeOf(url: URL): string {
  return url.protocol === "file:" ? fileURLToPath(url) : url.href;
}

/** Files go by their paths, since Deno and Node escape different characters in a file's URL. */
function keyOf(address: string): string {
  return address.startsWith("file:") ? pathKey(fileURLToPath(address)) : address;
}

/** Where Deno says that imports lead. */
export class DenoGraph {
  readonly packages: Readonly<Record<string, NpmPackage>>;
  readonly #redirects: Info["redirects"];
  readonly #modules: ReadonlyMap<string, GraphModule>;

  private constructor({ modules, redirects, npmPackages = {} }: Info) {
    this.packages = npmPackages;
    this.#redirects = redirects;
    this.#modules = new Map(modules.map((module) => [keyOf(module.specifier), module]));
  }

  /** The graph of all that `roots` import, by the settings of `project`. Deno fetches what it lacks. */
  static async read(roots: readonly string[], project: string): Promise<DenoGraph> {
    const imports = roots.map((root) => `import ${JSON.stringify(urlOf(root))};`).join("");
    const mayImport = Deno.permissions.querySync({ name: "import" }).state === "granted";
    const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: [
        "info",
        "--json",
        "--quiet",
        ...mayImport ? ["--allow-import"] : [],
        `data:text/javascript,${encodeURIComponent(imports)}`,
      ],
      cwd: project,
      env: { NO_COLOR: "1", RUST_BACKTRACE: "0" },
    }).output();
    if (!success) throw new Error(new TextDecoder().decode(stderr).replace(/^error: /, "").trim());
    return new DenoGraph(JSON.parse(new TextDecoder().decode(stdout)));
  }

  /** The module at an address, after any redirects. */
  module(address: string): GraphModule | undefined {
    const seen = new Set<string>();
    for (; this.#redirects[address] && !seen.has(address); address = this.#redirects[address]) {
      seen.add(address);
    }
    return this.#modules.get(keyOf(address));
  }
}
