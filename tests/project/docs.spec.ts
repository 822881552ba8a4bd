import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { ROOT } from "../support/tools/dev_server.ts";
import { deno, project } from "../support/tools/project.ts";

const pages = [
  "README.md",
  ...[...Deno.readDirSync(`${ROOT}docs`)].map(({ name }) => `docs/${name}`),
]
  .filter((path) => path.endsWith(".md"))
  .map((path) => ({ path, text: Deno.readTextFileSync(ROOT + path) }));

/** Each example as a module, and one test file for the page, since each file loads the engine anew. */
function filesOf(path: string, text: string): [string, string][] {
  const stem = path.replace(/\W/g, "_");
  const examples = [...text.matchAll(/```ts\n([^]*?)```/g)]
    .map(([, code], i): [string, string] => [`${stem}_${i + 1}.ts`, code]);
  const imports = examples.map(([name]) => `await import("./${name}");\n`).join("");
  return imports ? [...examples, [`${stem}.test.ts`, imports]] : [];
}

Deno.test("every example in the docs type-checks and runs, in a project outside the checkout", async () => {
  const files = pages.flatMap(({ path, text }) => filesOf(path, text));
  assert.ok(files.length > 100);
  await using dir = await project(Object.fromEntries(files));
  // The maps and pictures that the examples load.
  cpSync(`${ROOT}docs/samples`, dir.path, { recursive: true });
  const { code, out, err } = await deno(["test", "--allow-read=."], dir.path);
  assert.equal(code, 0, out + err);
  assert.doesNotMatch(out + err, /Assertion failed/);
});

/** What may follow # in a link to a page, by GitHub's rule. */
function anchorsOf(text: string): string[] {
  return [...text.matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
  );
}

Deno.test("every link between pages leads to a file, and to a heading that it has", () => {
  const broken = pages.flatMap(({ path, text }) =>
    [...text.matchAll(/\]\((?!https:)([^)]+)\)/g)].filter(([, link]) => {
      const target = new URL(link, `file://${ROOT}${path}`), anchor = target.hash.slice(1);
      if (!existsSync(target)) return true;
      return anchor !== "" && !anchorsOf(Deno.readTextFileSync(target)).includes(anchor);
    }).map(([, link]) => `${path}: ${link}`)
  );
  assert.deepEqual(broken, []);
});
