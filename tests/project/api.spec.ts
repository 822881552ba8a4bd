import assert from "node:assert/strict";
import listed from "../../docs/api.txt" with { type: "text" };
// A release's listing is never written again: `deno task api` writes only docs/api.txt.
import first from "../released/api-1.txt" with { type: "text" };
import second from "../released/api-2.txt" with { type: "text" };
import { listApi } from "../../scripts/api.ts";

const { text, undocumented } = listApi();

/** TypeScript prints a union's names in the order that it first met them anywhere, which means nothing. */
const sortUnions = (line: string) =>
  line.replace(/"[^"]*"( \| "[^"]*")+/g, (union) => union.split(" | ").sort().join(" | "));

/** Each line with the heading that it stands under. */
function entries(listing: string) {
  let heading = "";
  return new Set(
    listing.split(/\r?\n/).filter(Boolean).map((line) =>
      line.startsWith("#") ? heading = line : `${heading}: ${sortUnions(line)}`
    ),
  );
}

Deno.test("nothing that was released has left the public API, or changed", () => {
  for (const released of [first, second].map(entries)) {
    assert.ok(released.size > 500);
    assert.deepEqual(
      [...released.difference(entries(text))],
      [],
      "Programs written against a release must keep working",
    );
  }
});

Deno.test("docs/api.txt lists what is public, no more and no less", () => {
  assert.deepEqual(
    [...entries(text).symmetricDifference(entries(listed))],
    [],
    "If these are to be kept for good, run deno task api",
  );
});

Deno.test("every export has a doc comment", () => assert.deepEqual(undocumented, []));
