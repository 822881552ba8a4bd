// Where games end up: in another site's sandboxed frame, and on a phone over plain HTTP.
import assert from "node:assert/strict";
import { request } from "node:http";
import type { Frame, Page } from "playwright-core";
import { launchChromium } from "../support/browser/chromium.ts";
import { ROOT, startDev } from "../support/tools/dev_server.ts";
import { PHONE } from "../support/browser/page.ts";
import { deno, project } from "../support/tools/project.ts";

/** It has only one key, so that the other arrows and Space are left to the browser. */
const GAME = `
  import { defineGame, Position, Sprite } from "@quadrille/core";
  export default defineGame({
    name: "framed", field: { width: 4, height: 1 },
    actions: { right: { keys: ["ArrowRight"] } },
    setup: (world) => void world.spawn(Position.at(0, 0), Sprite("hero")),
    systems: [(world) => {
      globalThis.ticks = (globalThis.ticks ?? 0) + 1;
      if (world.input.pressed("right")) globalThis.presses = (globalThis.presses ?? 0) + 1;
    }],
  });`;
const BARE = `
  import { mount } from "@quadrille/core";
  import game from "./game.ts";
  const canvas = document.querySelector("main").appendChild(document.createElement("canvas"));
  canvas.style.cssText = "width: 200px; height: 50px";
  await mount(game, canvas);`;

const SCRIPTS_ONLY = "allow-scripts";
const LIKE_ITCH = "allow-scripts allow-same-origin allow-pointer-lock allow-popups allow-forms";

async function inChromium(options: object, play: (page: Page) => Promise<void>) {
  const browser = await launchChromium("none");
  try {
    const context = await browser.newContext(options), errors: string[] = [];
    context.setDefaultTimeout(Number(Deno.env.get("PAGE_TIMEOUT") ?? 60_000));
    context.on("weberror", (error) => errors.push(String(error.error())));
    await play(await context.newPage());
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
  }
}

const frames = (frame: Frame | Page, count: number) =>
  frame.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  }, count);

Deno.test("a built game plays in a sandboxed frame from the first click, and holds the page still", async (t) => {
  await using dir = await project({ "game.ts": GAME, "bare.ts": BARE });
  for (const entry of ["game", "bare"]) {
    for (const [form, ...flags] of [["site"], ["single", "--single-file"]]) {
      const args = ["build", `${entry}.ts`, "--out", `${entry}-${form}`, ...flags];
      const { code, err } = await deno(["run", "-A", `${ROOT}main.ts`, ...args], dir.path);
      assert.equal(code, 0, err);
    }
  }
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { pathname, searchParams, port } = new URL(request.url);
    const [, host, build, name] = pathname.split("/");
    const headers = {
      "content-type": name?.endsWith(".js") ? "text/javascript" : "text/html",
      ...host === "cors" && { "access-control-allow-origin": "*" },
    };
    if (name) return new Response(Deno.readFileSync(dir.file(`${build}/${name}`)), { headers });
    return new Response(
      `<!doctype html><body style="margin: 0; width: 3000px; height: 3000px"><input>
      <iframe sandbox="${searchParams.get("sandbox")}" width="640" height="400"
        src="http://127.0.0.1:${port}/${host}/${build}/index.html"></iframe>`,
      { headers },
    );
  });

  await inChromium({ viewport: { width: 900, height: 600 } }, async (page) => {
    async function embed(host: string, build: string, sandbox: string) {
      await page.goto(`http://localhost:${server.addr.port}/${host}/${build}?sandbox=${sandbox}`);
      return (await (await page.waitForSelector("iframe")).contentFrame())!;
    }
    for (const entry of ["game", "bare"]) {
      for (
        const [form, host, sandbox] of [
          ["site", "plain", LIKE_ITCH],
          ["site", "cors", SCRIPTS_ONLY],
          ["single", "plain", LIKE_ITCH],
          ["single", "plain", SCRIPTS_ONLY],
        ]
      ) {
        await t.step(`${entry}, ${form}, a ${host} host, ${sandbox}`, async () => {
          const frame = await embed(host, `${entry}-${form}`, sandbox);
          const staysStill = async (...keys: string[]) => {
            for (const key of keys) await page.keyboard.press(key);
            await frames(frame, 10);
            assert.deepEqual(await page.evaluate("[scrollX, scrollY]"), [0, 0], String(keys));
          };
          async function takesKeys(presses: number) {
            await frame.waitForFunction("document.hasFocus()");
            await page.keyboard.press("ArrowRight");
            await frame.waitForFunction(`globalThis.presses === ${presses}`);
            await staysStill("ArrowDown", "Space");
          }
          await frame.waitForSelector(entry === "game" ? "[data-screen=title]" : "[data-renderer]");
          await page.locator("input").click();
          if (entry === "game") {
            await frame.getByRole("button", { name: "Play", exact: true }).click();
            await frame.waitForSelector("[data-screen=playing]");
            await takesKeys(1);
            await page.locator("input").click();
            await frame.waitForSelector("[data-screen=paused]");
            // The toolbar's buttons refuse the focus, which must still come to the frame.
            await frame.locator(".q-toolbar button:enabled").last().click();
            await frame.waitForFunction("document.hasFocus()");
            await staysStill("ArrowRight", "ArrowDown");
          } else {
            await frame.waitForFunction("globalThis.ticks");
            await frame.locator("canvas").click();
            await takesKeys(1);
            await page.locator("input").click();
            await frame.locator("main").click({ position: { x: 500, y: 300 } });
            await takesKeys(2);
          }
        });
      }
    }
    await t.step("a site with no origin and no CORS says what it needs", async () => {
      const frame = await embed("plain", "bare-site", SCRIPTS_ONLY);
      await frame.waitForSelector("main[data-hint*='--single-file']");
    });
  });
});

Deno.test("dev --host plays on a phone that has no secure context, and refuses a foreign name", async () => {
  await using dir = await project({ "game.ts": GAME });
  await using dev = await startDev(["--host", "127.0.0.2", "game.ts"], { cwd: dir.path });
  assert.match(dev.url, /^http:\/\/127\.0\.0\.2:\d+\/$/);
  const status = await new Promise((resolve, reject) =>
    request(dev.url, { headers: { host: "other.example" }, agent: false }, (answer) => {
      answer.resume().on("end", () => resolve(answer.statusCode));
    }).on("error", reject).end()
  );
  assert.equal(status, 403);

  await inChromium(PHONE, async (page) => {
    // Loopback counts as secure, so what a network's address lacks is taken away by hand.
    await page.addInitScript(`
      for (const name of ["gpu", "clipboard", "locks", "storage", "share", "canShare", "wakeLock",
        "serviceWorker", "getGamepads", "keyboard"]) delete Navigator.prototype[name];
      for (const name of ["randomUUID", "subtle"]) delete Crypto.prototype[name];
      for (const name of Object.getOwnPropertyNames(globalThis)) {
        if (/^(GPU|ClipboardItem|AudioWorklet|caches$|ImageDecoder)/.test(name)) delete globalThis[name];
      }
      Object.defineProperty(globalThis, "isSecureContext", { value: false });`);
    const tap = (name: string | RegExp) => page.getByRole("button", { name }).last().tap();
    await page.goto(dev.url);
    await tap(/^Play$/);
    await page.waitForSelector("[data-screen=playing] [data-renderer=canvas2d]");
    await page.keyboard.press("ArrowRight");
    await page.waitForFunction("globalThis.presses === 1");
    await page.keyboard.press("Escape");
    await page.waitForSelector("[data-screen=paused]");
    await tap("Save game");
    await tap(/^Save$/);
    await page.getByText(/library/i).first().waitFor();
    await tap("Watch replay");
    await tap("Copy link");
    assert.match(await page.getByRole("textbox").inputValue(), /127\.0\.0\.2.*replay=/);
    await dir.write("game.ts", `${GAME} globalThis.edited = true;`);
    await page.waitForFunction("globalThis.edited");
  });
});
