// With Mesa, Deno may abort as it exits if several files of one run have requested an adapter.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { ROOT } from "../support/tools/dev_server.ts";

const TESTS = join(ROOT, "tests");
const REQUEST = /\brequestAdapter\(|\.(pixels|png)\(|\bassertFrame\(/;

/** Whether a test file draws, by itself or through the test modules that it imports. */
function draws(file: string, seen = new Set<string>()): boolean {
  if (!file.startsWith(TESTS) || seen.has(file)) return false;
  seen.add(file);
  // A browser tab's pixels are a screenshot.
  const source = Deno.readTextFileSync(file).replaceAll("tab.pixels(", "");
  // An indented import is in the text of a game that the test writes out.
  return REQUEST.test(source) ||
    [...source.matchAll(/^(?:import|\S.* from) "(\.[^"]+\.ts)"/gm)].some(([, path]) =>
      draws(join(dirname(file), path), seen)
    );
}

const drawingIn = (folder: string, ending: string) =>
  [...Deno.readDirSync(join(TESTS, folder))].flatMap(({ name, isDirectory }): string[] => {
    const path = join(folder, name);
    if (isDirectory) return drawingIn(path, ending);
    return name.endsWith(ending) && draws(join(TESTS, path)) ? [path] : [];
  });

Deno.test("in a bare deno test, render.test.ts alone requests an adapter", () => {
  assert.deepEqual(
    drawingIn("", ".test.ts"),
    ["render/render.test.ts"],
    "Put GPU tests in tests/render/, and import them from render.test.ts",
  );
});

Deno.test("at most one of the browser tests, and one of the data tests, requests an adapter", () => {
  for (const ending of [".browser.ts", ".data.ts"]) {
    const files = drawingIn("", ending);
    assert.ok(files.length <= 1, files.join(", "));
  }
});
