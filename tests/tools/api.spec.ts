import assert from "node:assert/strict";
import listed from "../../docs/api.txt" with { type: "text" };
import { listApi } from "../../scripts/api.ts";

const { text, undocumented } = listApi();

/** Each line with the heading that it stands under. */
function entries(listing: string) {
  let heading = "";
  return new Set(
    listing.split(/\r?\n/).filter(Boolean).map((line) =>
      line.startsWith("#") ? heading = line : `${heading}: ${line}`
    ),
  );
}

Deno.test("nothing has left the public API, or changed", () => {
  assert.ok(entries(listed).size > 500);
  assert.deepEqual(
    [...entries(listed).difference(entries(text))],
    [],
    "Programs written against a release must keep working",
  );
});

Deno.test("all that is public is listed", () => {
  assert.deepEqual(
    [...entries(text).difference(entries(listed))],
    [],
    "If these are to be kept for good, run deno task api",
  );
});

Deno.test("every export has a doc comment", () => assert.deepEqual(undocumented, []));
