// How quickly, and in how much memory, is for `deno task bench limits` to say.
import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { pngSheet } from "@quadrille/core";
import { inspectCommand } from "../../games/commands/inspect.ts";
import { encodePng } from "../../src/render/art/png.ts";
import { Atlas } from "../../src/render/art/atlas.ts";
import { replayInLink } from "../../src/shell/files/link.ts";
import type { Arguments } from "../../src/tools/command.ts";
import { GAMES } from "../support/games/games.ts";
import { OVERSIZED } from "../support/files/oversized.ts";
import { folder } from "../support/tools/project.ts";

async function refusalOf(text: string) {
  await using dir = await folder({ "the-file": text });
  const args: Arguments = {
    subject: dir.file("the-file"),
    text: () => undefined,
    list: () => [],
    integer: () => undefined,
    has: () => false,
  };
  return await inspectCommand(GAMES).run(args)
    .then((report) => report?.failure ?? "It was accepted", (error) => error.message);
}

Deno.test("a file past a limit is refused by name, with the limit", async () => {
  for (const [name, [make, refusal]] of Object.entries(OVERSIZED)) {
    const message = await refusalOf(make());
    assert.ok(
      refusal.test(message) && message.includes("the-file") && message.length < 400,
      `${name}: ${message.slice(0, 400)}`,
    );
  }
});

Deno.test("an empty, a binary and an unknown file are each called that, and a slip is placed", async () => {
  assert.match(await refusalOf(" \n"), /the-file is empty/);
  assert.match(await refusalOf("PK\x03\x04\0\0"), /the-file is not text: unzip it first/);
  assert.match(
    await refusalOf("Dear diary, today I pushed a box."),
    /is not a file that Quadrille reads/,
  );
  assert.match(
    await refusalOf("5\n-1\n1\n0,2 0,3 0,5\n"),
    /line 4: expected the chance .* found "0,2"/,
  );
  assert.match(await refusalOf('{\n// fast\n"tps": 20}'), /line 2: "\/\/" is not allowed here/);
  assert.match(await refusalOf('{"tps": 20}'), /diff_cfg is missing/);
});

Deno.test("a link, a PNG and an atlas past their limits are refused", async () => {
  const bomb = deflateSync(new Uint8Array(200 * 2 ** 20)).toString("base64url");
  await assert.rejects(replayInLink("a", `#/a?replay=${bomb}`), /unpacks to over 16 MB/);
  const png = await encodePng({ width: 1, height: 1, data: new Uint8Array(4) });
  new DataView(png.buffer).setUint32(16, 100_000);
  await assert.rejects(
    async () => await pngSheet(png, { width: 1, height: 1, sprites: {} })(),
    /100000 by 1 pixels, and a side is 1 to 65535/,
  );
  const strip = { width: 4096, height: 2049, data: new Uint8Array(4096 * 2049 * 4) };
  const strips = Object.fromEntries(Array.from({ length: 16 }, (_, i) => [`s${i}`, { ...strip }]));
  assert.throws(() => new Atlas(strips), /Sprite s15 does not fit.* 8 pages/);
});
