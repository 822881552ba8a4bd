import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { encode } from "fast-png";
import { withPage } from "../support/browser/page.ts";
import { DOT_GAME, project } from "../support/tools/project.ts";

Deno.test("dev plays an outside project's game, shows its build errors, and reloads on an edit", async () => {
  await using dir = await project({ "game.ts": DOT_GAME });
  await withPage(
    { entry: "game.ts", cwd: dir.path },
    async ({ page, go, screen, keys, colored, until }) => {
      await go();
      await screen("title");
      await keys("Enter");
      await until(async () => (await colored(0x41a6f6)).count > 0);

      await dir.write("game.ts", DOT_GAME.replace("systems:", "systems"));
      assert.match(await page.locator("#build-errors").innerText(), /game\.ts:9/);
      await dir.write("game.ts", DOT_GAME.replace('"dot"', '"mended"'));
      await page.getByRole("heading", { name: "mended", level: 1 }).waitFor();
      assert.equal(await page.locator("#build-errors").count(), 0);
    },
  );
});

/** A tenth of a second of silence, as 8-bit mono. */
function wave() {
  const bytes = Buffer.alloc(44 + 800, 128);
  bytes.write("RIFF....WAVEfmt ....................data....");
  for (
    const [at, word] of [[4, 836], [16, 16], [20, 0x10001], [24, 8000], [28, 8000], [32, 0x80001], [
      40,
      800,
    ]]
  ) bytes.writeUInt32LE(word, at);
  return bytes;
}

Deno.test("an author's PNG sheet is drawn, their sound file plays, and their WGSL mistake is named", async () => {
  const source = `
    import { defineGame, pngSheet, Position, Sprite } from "@quadrille/core";
    const PING = { file: new URL("./ping.wav", import.meta.url) };
    export default defineGame({
      name: "assets", field: { width: 2, height: 1 }, systems: [],
      sprites: [pngSheet(new URL("./art.png", import.meta.url), { width: 1, height: 1, sprites: { dot: 1 } })],
      setup: (world) => void world.spawn(Position(), Sprite("dot")),
      feedback: (world, effects) => world.tick % 10 || effects.play(PING),
    });`;
  await using dir = await project({ "game.ts": source });
  await Deno.writeFile(
    dir.file("art.png"),
    encode({ width: 2, height: 1, channels: 3, data: Uint8Array.of(0, 0, 0, 1, 200, 3) }),
  );
  await Deno.writeFile(dir.file("ping.wav"), wave());
  await withPage(
    { entry: "game.ts", cwd: dir.path, allow: /WebGPU/ },
    async ({ page, go, click, colored, until, when }) => {
      await page.addInitScript(
        `AudioBufferSourceNode.prototype.start = function () { globalThis.heard = this.buffer.duration; }`,
      );
      await go();
      await click("Play");
      await until(async () => (await colored(0x01c803)).count > 1000);
      await when("Math.abs(globalThis.heard - 0.1) < 0.01");
      await dir.write(
        "game.ts",
        source.replace(
          "systems: []",
          'systems: [], passes: () => [{ wgsl: "fn shade(at: vec2f) -> vec4f { return scen(at); }" }]',
        ),
      );
      await page.getByText("unresolved call target 'scen'").waitFor();
    },
  );
});
