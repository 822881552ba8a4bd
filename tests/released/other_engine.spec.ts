import assert from "node:assert/strict";
import * as esbuild from "esbuild";
import { atan2, cos, sin } from "@quadrille/core";
import { denoResolver } from "../../src/tools/bundler/deno_resolver.ts";
import { FAR_SAVES } from "../replays/engine/far_saves.ts";
import { ENGINE_FILES } from "../replays/engine/stored.ts";
import { STORED } from "../replays/stored.ts";
import { ROOT } from "../support/dev_server.ts";
import { folder } from "../support/project.ts";

Deno.test("JavaScriptCore replays every stored file to the same hash, and agrees on trigonometry", async () => {
  const entry = `${ROOT}tests/replays/print_hashes.ts`;
  const { outputFiles } = await esbuild.build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    plugins: [denoResolver([entry], ROOT)],
    logLevel: "error",
  });
  await esbuild.stop();
  await using dir = await folder({ "replays.js": outputFiles[0].text });
  const { stdout, stderr } = await new Deno.Command(Deno.env.get("JSC") ?? "jsc", {
    args: [dir.file("replays.js")],
  }).output();
  const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  assert.ok(out.startsWith("{"), out + err);
  assert.equal(STORED.length, 5);
  assert.deepEqual(JSON.parse(out), {
    hashes: STORED.map(({ hash }) => [hash, hash]),
    outcomes: [...ENGINE_FILES, ...FAR_SAVES].map(({ outcome }) => outcome),
    angles: Array.from(
      { length: 500 },
      (_, i) => [sin(i * 0.37), cos(i * 0.37), atan2(i - 250.5, 7)],
    ),
  });
});
