import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { IMAGE_FILE, mapProject, tilesPng } from "../support/tools/content.ts";
import { ROOT } from "../support/tools/dev_server.ts";
import { withPage } from "../support/browser/page.ts";
import { deno } from "../support/tools/project.ts";

const GAME = `
  import { defineGame } from "@quadrille/core";
  import { drawMaps, loadMap } from "@quadrille/core/maps";
  const level = await loadMap(new URL("./maps/one.tmx", import.meta.url));
  export default defineGame({
    name: "mapped", field: level.field, sprites: [level.sheet], tiles: drawMaps(level), systems: [],
    setup: (world) => void level.place(world),
  });`;

/** Serves a site under a sub-path. Its large files stop half way until `release`, or are not found. */
function serveSlowly(site: string) {
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  const state = { missing: false };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const name = new URL(request.url).pathname.split("/play/")[1];
    const isLarge = name?.startsWith("file-");
    if (name === undefined || isLarge && state.missing) return new Response("", { status: 404 });
    const bytes = await Deno.readFile(join(site, name || "index.html"));
    const headers = {
      "content-type": isLarge ? "image/png" : name ? "text/javascript" : "text/html",
      "cache-control": "no-store",
    };
    if (!isLarge) return new Response(bytes, { headers });
    async function* halves() {
      yield bytes.subarray(0, bytes.length >> 1);
      await released;
      yield bytes.subarray(bytes.length >> 1);
    }
    return new Response(ReadableStream.from(halves()), { headers });
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}/play/`,
    state,
    release,
    [Symbol.asyncDispose]: () => (release(), server.shutdown()),
  };
}

Deno.test("a map shows under dev as it is saved, from a site with progress, and from one file", async () => {
  await using dir = await mapProject({ "game.ts": GAME });
  const build = async (...flags: string[]) => {
    const { code, err } = await deno(
      ["run", "-A", `${ROOT}main.ts`, "build", "game.ts", ...flags],
      dir.path,
    );
    assert.equal(code, 0, err);
  };
  await Promise.all([build(), build("--single-file", "--out", "one")]);
  await using site = serveSlowly(dir.file("dist"));
  await withPage(
    { entry: "game.ts", cwd: dir.path, gpu: "none", allow: /404|cannot be read/ },
    async ({ page, go, click, colored, until }) => {
      const shows = async (color: number) => {
        await click("Play");
        await until(async () => (await colored(color)).count > 1000);
      };
      await go();
      await shows(0x01c803);
      await dir.put(IMAGE_FILE, tilesPng(0xc80103));
      await page.waitForEvent("load");
      await until(async () => (await colored(0xc80103)).count > 1000);

      await page.goto(site.url, { waitUntil: "commit" });
      const bar = page.getByRole("progressbar", { name: "Loading" });
      await until(async () =>
        Math.abs(await bar.evaluate((each: HTMLProgressElement) => each.value) - 0.5) < 0.01
      );
      site.release();
      await shows(0x01c803);
      assert.equal(await bar.count(), 0);

      site.state.missing = true;
      await page.reload();
      await until(() =>
        page.evaluate(() =>
          /tile sets\/art\/100% gräs\.png cannot be read: the server answered 404/.test(
            document.body.innerText + document.querySelector("main")!.dataset.hint,
          )
        )
      );

      await page.goto(pathToFileURL(dir.file("one/index.html")).href);
      await shows(0x01c803);
    },
  );
});
