import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { ROOT } from "../support/dev_server.ts";
import { deno, project } from "../support/project.ts";

const pages = [
  "README.md",
  ...[...Deno.readDirSync(`${ROOT}docs`)].map(({ name }) => `docs/${name}`),
]
  .filter((path) => path.endsWith(".md"))
  .map((path) => ({ path, text: Deno.readTextFileSync(ROOT + path) }));

Deno.test("every example in the docs type-checks and runs, in a project outside the checkout", async () => {
  const examples = pages.flatMap(({ path, text }) =>
    [...text.matchAll(/```ts\n([^]*?)```/g)].map((
      [, code],
      i,
    ) => [`${path.replace(/\W/g, "_")}_${i}.test.ts`, code])
  );
  assert.ok(examples.length > 10);
  await using dir = await project(Object.fromEntries(examples));
  // The maps and pictures that the examples load.
  if (existsSync(`${ROOT}docs/samples`)) {
    cpSync(`${ROOT}docs/samples`, dir.path, { recursive: true });
  }
  const { code, out, err } = await deno(["test", "--allow-read=."], dir.path);
  assert.equal(code, 0, out + err);
  assert.doesNotMatch(out + err, /Assertion failed/);
});

Deno.test("every link between pages leads somewhere", () => {
  for (const { path, text } of pages) {
    for (const [, link] of text.matchAll(/\]\((?!https:)([^)#]+)/g)) {
      assert.ok(Deno.statSync(new URL(link, `file://${ROOT}${path}`)).isFile);
    }
  }
});
