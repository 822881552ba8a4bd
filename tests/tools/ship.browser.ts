import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { decode } from "fast-png";
import type { Page } from "playwright-core";
import { launchChromium } from "../support/browser/chromium.ts";
import { ROOT, startDev } from "../support/tools/dev_server.ts";
import { manualBlock, MEADOW, packInto, sh, startVite } from "../support/tools/installing.ts";
import { deno, DOT_GAME, folder, project } from "../support/tools/project.ts";

const HERO = 0x41a6f6, HAZARD = 0xff5a6e;
const SUB_PATH = "/some/sub%20path/";
const GAMES = ["skline", "snakefop", "qtsnake", "sokoban", "hitbricks"];

async function denoOk(cwd: string, ...args: string[]) {
  const { code, out, err } = await deno(args, cwd);
  assert.equal(code, 0, `deno ${args.join(" ")}\n${out}${err}`);
  return out;
}

/** Each gets ready what the manual's lines start from, and runs them in `home`. */
const ROUTES = {
  async "the tarball"(home: string) {
    await packInto(home);
    await sh(home, manualBlock("From the tarball", "sh"));
  },
  async "a git URL"(home: string) {
    // A commit of a copy, so that edits which are not yet committed are tested too.
    await using origin = await folder();
    const listed = await sh(ROOT, "git ls-files -z -co --exclude-standard");
    const deleted = (await sh(ROOT, "git ls-files -z --deleted")).split("\0");
    for (const path of listed.split("\0").filter((path) => path && !deleted.includes(path))) {
      await Deno.mkdir(dirname(origin.file(path)), { recursive: true });
      await Deno.copyFile(ROOT + path, origin.file(path));
    }
    const author = "-c user.name=Test -c user.email=test@example.invalid -c commit.gpgsign=false";
    await sh(origin.path, `git init && git add . && git ${author} commit -qm Copy`);
    const url = pathToFileURL(origin.path).href;
    await sh(home, manualBlock("From a git URL", "sh").replace("URL", url));
  },
};

/** A plain file server that has nothing outside the sub-path. */
function serveUnderSubPath(site: string) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const name = new URL(request.url).pathname.split(SUB_PATH)[1];
    if (name === undefined) return new Response("Not found", { status: 404 });
    const headers = { "content-type": /^$|\.html$/.test(name) ? "text/html" : "text/javascript" };
    return new Response(await Deno.readFile(join(site, name || "index.html")), { headers });
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}${SUB_PATH}`,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

async function inChromium(play: (page: Page) => Promise<void>, gpu?: "none") {
  const browser = await launchChromium(gpu);
  try {
    const context = await browser.newContext({ viewport: { width: 720, height: 520 } });
    const errors: string[] = [];
    context.setDefaultTimeout(60_000);
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("weberror", (error) => errors.push(String(error.error())));
    await play(await context.newPage());
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
  }
}

async function until(what: string, check: () => Promise<boolean>) {
  const deadline = Date.now() + 60_000;
  while (!await check()) assert.ok(Date.now() < deadline, `Gave up waiting for ${what}`);
}

async function pixelsOf(page: Page, color: number) {
  const clip = (await page.locator("canvas.q-screen").boundingBox())!;
  const { data, channels } = decode(await page.screenshot({ clip }));
  let count = 0;
  for (let at = 0; at < data.length; at += channels) {
    if ((data[at] << 16 | data[at + 1] << 8 | data[at + 2]) === color) count++;
  }
  return count;
}

async function start(page: Page, url: string, renderer = "webgpu") {
  await page.goto(url);
  await page.waitForSelector(`[data-screen=title] canvas.q-screen[data-renderer=${renderer}]`);
  await page.keyboard.press("Enter");
  await page.waitForSelector("[data-screen=playing]");
}

async function takeCoin(page: Page, url: string, renderer?: string) {
  await start(page, url, renderer);
  await until(
    "a hero and no hazard",
    async () => await pixelsOf(page, HERO) > 100 && await pixelsOf(page, HAZARD) === 0,
  );
  await page.keyboard.press("ArrowRight");
  await until("the hazard that a coin lets loose", async () => await pixelsOf(page, HAZARD) > 50);
}

async function solveByHints(page: Page) {
  await until("hints to solve the level", async () => {
    await page.keyboard.press("KeyH");
    await page.getByRole("dialog", { name: "Thinking" }).waitFor({ state: "hidden" });
    return await page.locator("[data-screen=results]").count() > 0;
  });
}

const FIVE_GAMES = `
import { type Game, mount } from "@quadrille/core";
import { type Cabinet, play } from "@quadrille/core/shell";
import type { SokobanSettings } from "@quadrille/core/games/sokoban";
${GAMES.map((name) => `import * as ${name} from "@quadrille/core/games/${name}";`).join("\n")}

export const typed: [Cabinet<SokobanSettings>, unknown] = [sokoban.cabinet, play];
for (const entry of [${GAMES}]) {
  const game: Game = entry.default, canvas = document.createElement("canvas");
  document.querySelector("main")!.append(canvas);
  await mount(game, canvas, { paused: true });
  if (entry.cabinet.game === game) canvas.id = game.name;
}`;

for (const [route, install] of Object.entries(ROUTES)) {
  Deno.test(`installed from ${route}, a new game is checked, tested, built and played`, async () => {
    await using home = await folder();
    await install(home.path);
    // One project holds the installation, and the other lies beside it.
    const name = route === "a git URL" ? "." : "my-game", cwd = home.file(name);
    if (name !== ".") {
      await denoOk(home.path, "run", "-A", "vendor/quadrille/main.ts", "new", name);
    }
    await denoOk(cwd, "lint");
    await denoOk(cwd, "fmt", "--check");
    assert.match(await denoOk(cwd, "test"), /ok \| 3 passed \| 0 failed/);
    await Deno.writeTextFile(join(cwd, "five.ts"), FIVE_GAMES);
    await denoOk(cwd, "check");
    await denoOk(cwd, "task", "quadrille", "build", "five.ts", "--out", "five");

    await inChromium(async (page) => {
      await using site = serveUnderSubPath(home.file("dist"));
      await takeCoin(page, site.url);

      await using five = serveUnderSubPath(join(cwd, "five"));
      await page.goto(five.url);
      for (const game of GAMES) await page.waitForSelector(`#${game}[data-renderer=webgpu]`);

      await using dev = await startDev(["game.ts"], { cwd, cli: "@quadrille/core/cli" });
      await start(page, dev.url);

      await using arcade = await startDev([], { cwd, cli: "@quadrille/core/cli" });
      await start(page, `${arcade.url}#/sokoban`);
      await page.close();
    });
  });
}

/** More pages for Vite. Those that await at the top would hang if a part imported their script. */
const VITE_PAGES = {
  sokoban: `import { play } from "@quadrille/core/shell";
    import { cabinet } from "@quadrille/core/games/sokoban";
    play(cabinet, document.querySelector("main"));`,
  ...Object.fromEntries(
    ["meadow", "dot"].map((name) => [
      name,
      `import { mount } from "@quadrille/core";
    import game from "./${name}.js";
    const canvas = document.querySelector("main").appendChild(document.createElement("canvas"));
    canvas.className = "q-screen";
    await mount(game, canvas);
    canvas.id = "mounted";`,
    ]),
  ),
};

Deno.test("installed with npm, games are served and built by Vite, and played", async () => {
  const html = manualBlock("With npm and Vite", "html");
  await using home = await folder({
    "index.html": html,
    "game.ts": Deno.readTextFileSync(`${ROOT}src/tools/template/game.ts.txt`).replace(
      "{{name}}",
      "a",
    ),
    "meadow.js": MEADOW,
    "dot.js": DOT_GAME,
  });
  cpSync(`${ROOT}docs/samples`, home.file("public"), { recursive: true });
  cpSync(`${ROOT}docs/samples/pixel.ttf`, home.file("pixel.ttf"));
  await packInto(home.path);
  await sh(home.path, manualBlock("With npm and Vite", "sh"));
  for (const [name, code] of Object.entries(VITE_PAGES)) {
    await home.write(`${name}.html`, html.replace(/(?<="module">)[^]*(?=<\/script>)/, code));
  }
  await home.write(
    "build.js",
    `import { build } from "vite";
    for (const name of ${JSON.stringify(Object.keys(VITE_PAGES))}) {
      await build({ base: "./", build: { outDir: "dist/" + name, rolldownOptions: { input: name + ".html" } } });
    }`,
  );
  assert.doesNotMatch(await sh(home.path, "node build.js 2>&1"), /externalized|warn/i);
  const scriptsOf = (name: string) =>
    [...Deno.readDirSync(home.file(`dist/${name}/assets`))]
      .map((file) => Deno.readTextFileSync(home.file(`dist/${name}/assets/${file.name}`))).join("");
  assert.ok(!scriptsOf("meadow").includes("GSUB"), "fontkit is left out");
  assert.ok(!/q-shell|TriggerEnter/.test(scriptsOf("dot")), "what is not used is left out");
  const { length } = gzipSync(scriptsOf("dot"));
  assert.ok(length < 70_000, `${length} bytes gzipped, with the parts that are fetched on need`);

  // Canvas 2D is one of the parts that are fetched on need.
  await inChromium(async (page) => {
    await using site = serveUnderSubPath(home.file("dist"));
    await using vite = await startVite(home.path);
    for (const url of [site.url, vite.url]) {
      const pageOf = (name: string) => `${url}${url === site.url ? `${name}/` : ""}${name}.html`;
      await takeCoin(page, url, "canvas2d");
      await start(page, pageOf("sokoban"), "canvas2d");
      await solveByHints(page);
      for (const [name, color] of [["dot", HERO], ["meadow", 0xff00ff]] as const) {
        await page.goto(pageOf(name));
        await page.waitForSelector("#mounted");
        await until(`${name} to be drawn`, async () => await pixelsOf(page, color) > 20);
      }
    }
    await page.close();
  }, "none");
});

Deno.test("the arcade's Worker gives Sokoban hints, from one file on disk and from a site", async () => {
  await using dir = await folder();
  await denoOk(ROOT, "task", "build", "--out", dir.file("one"), "--single-file");
  await denoOk(ROOT, "task", "build", "--out", dir.file("site"));
  await using site = serveUnderSubPath(dir.file("site"));
  await inChromium(async (page) => {
    for (const url of [pathToFileURL(dir.file("one/index.html")).href, site.url]) {
      await start(page, `${url}#/sokoban`);
      await solveByHints(page);
    }
  });
});

Deno.test("one file keeps code that looks like HTML, and its sounds can be fetched", async () => {
  const markups = ["<!-- alone", "<!--<script>", "</script></SCRIPT >"];
  await using dir = await project({ "beep.wav": "RIFF" });
  await inChromium(async (page) => {
    for (const markup of markups) {
      await dir.write(
        "page.ts",
        `const sound = await fetch(new URL("./beep.wav", import.meta.url));
        document.querySelector("main")!.textContent = String.raw\`é${markup}\` + await sound.text();`,
      );
      await denoOk(
        dir.path,
        "run",
        "-A",
        "@quadrille/core/cli",
        "build",
        "page.ts",
        "--single-file",
      );
      await page.goto(pathToFileURL(dir.file("dist/index.html")).href);
      assert.equal(await page.locator("main:not(:empty)").textContent(), `é${markup}RIFF`);
    }
  });
});

/** A hero on the edge of a field that wraps. A click brings a crowd, and a key takes him away. */
const BARE_PAGE = `
import { defineGame, mount, Position, Sprite } from "@quadrille/core";
const canvas = document.querySelector("main").appendChild(document.createElement("canvas"));
canvas.className = "q-screen";
canvas.style.cssText = "width: 256px; height: 128px";
mount(defineGame({
  name: "bare",
  field: { width: 4, height: 2, wrap: true },
  actions: { crowd: { mouse: "left" }, leave: { keys: ["KeyX"] } },
  setup: (world) => void world.spawn(Position.at(3.5, 0), Sprite("square", { tint: ${HERO} })),
  systems: [(world) => {
    for (let i = 0; i < 300 && world.input.pressed("crowd"); i++) {
      world.spawn(Position.at(1, 1.5), Sprite("square", { tint: ${HAZARD} }));
    }
    if (world.input.pressed("leave")) world.despawn([...world.each(Sprite)][0]);
  }],
}), canvas, { renderer: "webgpu" });`;

Deno.test("a built page with only a mount plays, and fetches the list of copies for a crowd", async () => {
  await using dir = await project({ "page.js": BARE_PAGE });
  await denoOk(dir.path, "run", "-A", "@quadrille/core/cli", "build", "page.js");
  await using site = serveUnderSubPath(dir.file("dist"));
  await inChromium(async (page) => {
    const shows = (color: number, pixels: number) =>
      until(`${pixels} pixels of ${color}`, async () => await pixelsOf(page, color) === pixels);
    await page.goto(site.url);
    await page.waitForSelector("canvas[tabindex]");
    await page.locator("canvas").evaluate((canvas) => canvas.style.outline = "none");
    await shows(HERO, 64 * 64);
    const fetched = page.waitForEvent("requestfinished");
    await page.locator("canvas").click();
    await fetched;
    await shows(HAZARD, 64 * 64);
    await page.keyboard.press("KeyX");
    await shows(HERO, 0);
    await shows(HAZARD, 64 * 64);
  });
});
