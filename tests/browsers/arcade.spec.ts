// The built arcade in the browsers that the other tests do not use. SCREENSHOTS names a folder to
// keep what they showed.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { extname, join } from "node:path";
import { type Bitmap, replay } from "@quadrille/core";
import { decode } from "fast-png";
import { linkTo } from "../../src/shell/files/link.ts";
import { ROOT } from "../support/tools/dev_server.ts";
import {
  Hang,
  launchFirefox,
  launchWebKit,
  type OtherBrowser,
  until,
} from "../support/browser/other_browsers.ts";
import { colorAt } from "../support/render/pixels.ts";
import { deno, folder, quadrille } from "../support/tools/project.ts";
import { FONT_FILES, mismatch } from "../support/render/words.ts";
import { replayOf } from "./replays.ts";

const KEYS = { enter: "\uE007", end: "\uE010", left: "\uE012", up: "\uE013", right: "\uE014" };
const TYPES: Record<string, string> = { ".js": "text/javascript", ".png": "image/png" };
const LINES = [
  ["Größe AVATAR office Ελλάδα Мир", FONT_FILES.dejavu],
  ["مَرْحَبًا (النقاط: 120) لا Bob!", FONT_FILES.dejavu],
  ["中文 OK", `${ROOT}tests/render/text/fonts/pixel.woff2`],
  ["Größe", undefined],
] as const;

/** Put before a page's own scripts. `sounds` counts what Web Audio is told to play. */
const WATCH = `<script>
  const problems = [];
  let sounds = 0;
  addEventListener("error", (event) => problems.push(event.message ?? event.target.src), true);
  addEventListener("unhandledrejection", ({ reason }) => problems.push(String(reason)));
  console.error = console.warn = (...said) => problems.push(said.join(" "));
  for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    const { start } = prototype;
    prototype.start = function (...given) { start.apply(this, given); sounds++; };
  }
</script>`;

const built = await folder();
addEventListener("unload", () => Deno.removeSync(built.path, { recursive: true }));
for (const [out, ...entry] of [["arcade"], ["features", "tests/browsers/features_page.ts"]]) {
  const { code, err } = await quadrille("build", ...entry, "--out", built.file(out));
  assert.equal(code, 0, err);
}

function serve() {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async ({ url }) => {
    const path = decodeURI(new URL(url).pathname);
    if (path.endsWith("/")) {
      const page = await Deno.readTextFile(join(built.path, path, "index.html"));
      return new Response(page.replace("<script", `${WATCH}<script`), {
        headers: { "content-type": "text/html" },
      });
    }
    const isFont = LINES.some(([, font]) => font === path);
    const bytes = await Deno.readFile(isFont ? path : built.path + path).catch(() => null);
    const headers = { "content-type": TYPES[extname(path)] ?? "application/octet-stream" };
    return new Response(bytes, { headers, status: bytes ? 200 : 404 });
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}/`,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

function bitmapOf(
  png: Uint8Array,
  box?: { x: number; y: number; width: number; height: number },
): Bitmap {
  const whole = decode(png), { x, y, width, height } = box ?? { ...whole, x: 0, y: 0 };
  const data = new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) {
    const from = ((y + Math.floor(i / width)) * whole.width + x + i % width) * whole.channels;
    data.set(whole.data.subarray(from, from + 3), i * 4);
  }
  return { width, height, data };
}

/** Of the pixels that are not the commonest colour, the share that has no like one near it in `shown`. */
function shareMissing(expected: Bitmap, shown: Bitmap) {
  const { width, height, data } = expected, counts = new Map<number, number>();
  const colors = Array.from({ length: width * height }, (_, i) => colorAt(expected, i, 0));
  for (const color of colors) counts.set(color, (counts.get(color) ?? 0) + 1);
  const [[commonest, count]] = [...counts].sort((a, b) => b[1] - a[1]);
  assert.ok(colors.length - count > 2000);
  const near = [0, -1, 1].flatMap((y) => [0, -1, 1].map((x) => y * width + x));
  const alike = (a: number, b: number) =>
    [0, 1, 2].every((c) => Math.abs(data[a * 4 + c] - shown.data[b * 4 + c]) <= 6);
  const missing = colors.filter((color, i) =>
    color !== commonest && !near.some((step) => alike(i, i + step))
  );
  return missing.length / (colors.length - count);
}

function drive(browser: OtherBrowser, label: string) {
  /** Evaluates an expression with `run` as the arcade's current run. */
  const read = (expression: string) =>
    browser.evaluate(`import(document.querySelector("script[src]").src).then(({ page }) => {
      const run = page?.playing?.run, find = (selector) => document.querySelector(selector);
      return ${expression};
    })`);
  const when = (expression: string) =>
    until(async () => {
      const [problems, found] = await read(`[problems, ${expression}]`);
      assert.deepEqual(problems, []);
      return found;
    }, expression);
  const frames = () =>
    browser.evaluate(
      `(async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame); })()`,
    );
  const key = (type: string, value: string) =>
    browser.act({ type: "key", id: "keys", actions: [{ type, value }] });
  return {
    read,
    when,
    frames,
    key,
    screen: (name: string) => when(`!!find("[data-screen=${name}]")`),
    press: async (value: string) => (await key("keyDown", value), await key("keyUp", value)),
    async click(element: string) {
      const { x, y, width, height } = await read(
        `((${element}).scrollIntoView({ block: "center" }), (${element}).getBoundingClientRect())`,
      );
      const to = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
      const actions = [{ type: "pointerMove", ...to }, { type: "pointerDown", button: 0 }, {
        type: "pointerUp",
        button: 0,
      }];
      await browser.act({
        type: "pointer",
        id: "mouse",
        parameters: { pointerType: "mouse" },
        actions,
      });
    },
    async shoot(name: string) {
      await frames();
      const png = await browser.screenshot(), kept = Deno.env.get("SCREENSHOTS");
      if (kept) await Deno.writeFile(join(kept, `${label} ${name}.png`), png);
      return png;
    },
  };
}

/** Names a part of a test in its error. */
const step = (name: string, work: () => Promise<void>) =>
  work().catch((error) =>
    Promise.reject(Object.assign(error, { message: `${name}: ${error.message}` }))
  );

async function playArcade(
  label: string,
  browser: OtherBrowser,
  url: string,
  renderer: string,
) {
  const { read, when, screen, key, press, click, shoot, frames } = drive(browser, label);
  await browser.go(url);
  await when(`!!find(".q-card canvas[data-renderer]")`);
  const names: string[] = await read(
    `[...document.querySelectorAll(".q-card a")].map((a) => a.hash.slice(2))`,
  );
  assert.ok(names.length >= 6, names.join());
  await shoot("lobby");

  const pictures: (Bitmap & { name: string })[] = [];
  for (const name of names) {
    await step(
      `${name} is played by keys, and its replay reaches its hash`,
      async () => {
        const { game, replayText, hash } = await replayOf(name);
        await read(`(problems.length = 0, location.hash = "/${name}?seed=3")`);
        await when(`!!find("[data-screen=title]") && !find(".q-viewer")`);
        assert.equal(await read(`find("canvas.q-screen").dataset.renderer`), renderer);
        await press(KEYS.enter);
        await screen("playing");
        const action = Object.keys(game.actions).find((name) =>
          game.actions[name].keys?.includes("ArrowRight")
        );
        await read(
          `(globalThis.heard = [], void run.observe({ afterTick: () => heard.push(...run.world.input.events) }))`,
        );
        await key("keyDown", KEYS.right);
        await when(`heard.some(({ action }) => action === "${action}")`);
        await key("keyUp", KEYS.right);
        await when(`run.tick >= ${game.turnBased ? 1 : 20} || run.status !== "playing"`);
        await shoot(`${name} played`);
        const [recording, reached] = await read("[run.record(), run.hash()]");
        assert.equal(replay(game, recording).hash(), reached);

        // Leaving the window pauses the game, so that a slow GPU has nothing left to draw.
        await read(`dispatchEvent(new Event("blur"))`);
        await frames();
        const { hash: link } = new URL(await linkTo(url, name, replayText));
        await read(`location.hash = "${link}"`);
        await when(
          `!!find(".q-viewer input") && document.activeElement === find(".q-viewer input")`,
        );
        await press(KEYS.end);
        await when("run.tick === run.length");
        assert.equal(await read("run.hash()"), hash);
        const png = await shoot(`${name} replayed`);
        const box = await read(`((canvas, { x, y } = canvas.getBoundingClientRect()) =>
        ({ x: Math.round(x), y: Math.round(y), width: canvas.width, height: canvas.height }))(find("canvas.q-screen"))`);
        assert.ok(box.width > 800 && box.height > 300, "the field fills the window");
        pictures.push({ name, ...bitmapOf(png, box) });
        assert.deepEqual(await read("problems"), []);
      },
    );
  }

  await step("each replay's last frame is the one that Deno draws", async () => {
    const asked = JSON.stringify(pictures, ["name", "width", "height"]);
    const { code, out, err } = await deno(["run", "-R", "tests/browsers/replays.ts", asked]);
    assert.equal(code, 0, err);
    for (const [i, png] of JSON.parse(out).entries()) {
      const missing = shareMissing(bitmapOf(Buffer.from(png, "base64")), pictures[i]);
      assert.ok(missing < 0.02, `${pictures[i].name}: ${missing}`);
    }
  });

  await step("a real click copies a link, and sound has been played", async () => {
    await click(
      `[...document.querySelectorAll(".q-viewer button")].find((each) => /Copy link/.test(each.outerHTML))`,
    );
    assert.match(
      await when(
        `/copied/i.exec(document.body.innerText)?.[0] ?? (find("[role=dialog]") && "refused")`,
      ),
      /copied/i,
    );
    assert.ok(await read("sounds") > 0);
  });
}

let headless: ReturnType<typeof deno> | undefined;

async function tryFeatures(
  browser: OtherBrowser,
  url: string,
  renderer: string,
) {
  await browser.go(url);
  await until(() => browser.evaluate("!!globalThis.features"), "the page");
  await step("every look and tile layer is drawn as its model is", async () => {
    const faults = await browser.evaluate(
      `features.${renderer === "webgpu" ? "gpu" : "canvas"}Faults()`,
    );
    assert.ok(Object.keys(faults).length > 3);
    assert.deepEqual(Object.entries<string[]>(faults).filter(([, found]) => found.length > 0), []);
    if (renderer === "webgpu") return;
    const frames: { wrong: number }[] = await browser.evaluate("features.compare(1, 10)");
    assert.deepEqual(frames.map(({ wrong }) => wrong), Array(10).fill(0));
  });

  await step("fonts are drawn as in Deno, and the system's draw the rest", async () => {
    const pictureOf = ({ pixels }: { pixels: string }) => {
      const data = Buffer.from(pixels, "base64"), height = Math.sqrt(data.length / 4 * 3 / 16);
      return { width: height * 16 / 3, height, data };
    };
    const inPage = async (text: string, font?: string) =>
      pictureOf(
        await browser.evaluate(
          `features.draw(...${JSON.stringify([renderer, text, font ?? "", 2])})`,
        ),
      );
    const { code, out, err } = await (headless ??= deno([
      "run",
      "-R",
      "tests/render/text/text_headless.ts",
      JSON.stringify(LINES),
    ]));
    assert.equal(code, 0, err);
    for (const [i, expected] of JSON.parse(out).entries()) {
      const [text, font] = LINES[i],
        wrong = mismatch(await inPage(text, font), pictureOf(expected));
      // Each browser has its own hinting, and WebKit differs by 3% in Arabic.
      assert.ok(wrong < 0.05, `${text}: ${wrong}`);
    }
    // Boxes would all look alike.
    assert.ok(mismatch(await inPage("蛇"), await inPage("一")) > 0.3);
  });

  await step("a recording is decoded", async () => {
    assert.ok(Math.abs(await browser.evaluate("features.soundSeconds()") - 0.5) < 0.01);
    assert.deepEqual(await browser.evaluate("problems"), []);
  });
}

for (
  const [name, renderer, launch] of [
    ["Firefox on WebGPU", "webgpu", () => launchFirefox({ webgpu: true })],
    ["Firefox on Canvas 2D", "canvas2d", () => launchFirefox({ webgpu: false })],
    ["WebKit", "canvas2d", launchWebKit],
  ] as const
) {
  Deno.test(`${name} plays every game of the built arcade, and draws every feature`, async () => {
    await using site = serve();
    // A browser that stops answering is tried again, and says so. A wrong answer fails at once.
    for (let tries = 1;; tries++) {
      await using browser = await launch();
      try {
        await tryFeatures(browser, `${site.url}features/`, renderer);
        return await playArcade(name, browser, `${site.url}arcade/`, renderer);
      } catch (error) {
        if (!(error instanceof Hang) || tries === 3) throw error;
        console.log(`${name} has hung, and is started again: ${error.message}`);
      }
    }
  });
}
