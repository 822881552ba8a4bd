import assert from "node:assert/strict";
import { ROOT } from "../support/tools/dev_server.ts";
import { dirname, join } from "node:path";

/** From the bottom up: each may import from those before it, and from itself. */
const LAYERS = [
  "src/core/",
  "src/space/",
  "src/time/",
  "src/render/",
  "src/maps/",
  "src/host/",
  "src/net/",
  "src/tools/",
  ...["cabinet", "storage", "state", "files", "editor", "online", "views", "inspector", "lobby"]
    .map((name) => `src/shell/${name}/`),
  "components/",
  ...["drawing", "logic", "tiles", "grid", "collision", "motion", "paths", "maps", "menus", "rooms"]
    .map((name) => `systems/${name}/`),
  "entries/",
  "mod.ts",
  "games/shared/",
  ...["skline", "snake", "sokoban", "hitbricks"].map((name) => `games/${name}/`),
  "examples/wick/",
  "games/arcade/",
  "games/commands/",
  "main.ts",
];
const ENTRIES: Record<string, string> = {
  "@quadrille/core": "mod.ts",
  "@quadrille/core/shell": "entries/shell.ts",
  "@quadrille/core/maps": "entries/maps.ts",
  "@quadrille/core/arcade": "entries/arcade.ts",
  "@quadrille/core/online": "entries/online.ts",
  "@quadrille/core/relay": "entries/relay.ts",
};

function filesIn(path: string): string[] {
  if (!path.endsWith("/")) return /\.tsx?$/.test(path) ? [path] : [];
  return [...Deno.readDirSync(ROOT + path)].flatMap(({ name, isDirectory }) =>
    filesIn(path + name + (isDirectory ? "/" : ""))
  );
}

const SOURCE = [
  "src/",
  "components/",
  "systems/",
  "entries/",
  "games/",
  "examples/wick/",
  "mod.ts",
  "main.ts",
]
  .flatMap(filesIn);

const imports = new Map(
  SOURCE.map((file) => {
    const written = [...Deno.readTextFileSync(ROOT + file).matchAll(/(?:from |import\()"([^"]+)"/g)]
      .map(([, path]) => path);
    const local = written.flatMap((path) =>
      ENTRIES[path] ?? (/^\..*\.tsx?$/.test(path) ? join(dirname(file), path) : [])
    );
    return [file, local];
  }),
);
const layerOf = (file: string) => LAYERS.findIndex((layer) => file.startsWith(layer));
const edges = [...imports].flatMap(([file, targets]) => targets.map((target) => [file, target]));

Deno.test("each layer imports only from those below it", () => {
  assert.ok(edges.length > 200);
  assert.deepEqual(
    edges.filter(([file, target]) => layerOf(target) > layerOf(file) || layerOf(target) < 0),
    [],
  );
});

Deno.test("every file is in a layer, and no folder but src/core holds more than 20", () => {
  assert.deepEqual(SOURCE.filter((file) => layerOf(file) < 0), []);
  const crowded = [...Map.groupBy(SOURCE, dirname)].filter(([, files]) => files.length > 20);
  assert.deepEqual(crowded.map(([folder]) => folder), ["src/core"]);
});

Deno.test("games and the arcade use only the public entries", () => {
  const isPrivate = (file: string) => layerOf(file) < layerOf("entries/");
  assert.deepEqual(
    edges.filter(([file, target]) =>
      /^(games|examples)\/(?!commands)/.test(file) && isPrivate(target)
    ),
    [],
  );
});

Deno.test("there is no import circle", () => {
  const clear = new Set<string>();
  const visit = (file: string, path: string[]) => {
    assert.ok(!path.includes(file), [...path, file].join(" -> "));
    if (!clear.has(file)) imports.get(file)!.forEach((target) => visit(target, [...path, file]));
    clear.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
});
