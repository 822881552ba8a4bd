import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { decode } from "fast-png";
import type { BrowserContextOptions } from "playwright-core";
import { launchChromium } from "./chromium.ts";
import { startDev } from "../tools/dev_server.ts";
import { find } from "../render/pixels.ts";

export const PHONE = {
  viewport: { width: 390, height: 760 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

interface Options {
  gpu?: "software" | "none";
  entry?: string;
  cwd?: string;
  context?: BrowserContextOptions;
  /** The console errors that the test provokes on purpose. */
  allow?: RegExp;
}

/** A page in a browser profile of its own. */
export async function openTab(
  url: string,
  browser: Awaited<ReturnType<typeof launchChromium>>,
  options: Options,
) {
  const context = await browser.newContext({
    viewport: { width: 900, height: 640 },
    ...options.context,
  });
  context.setDefaultTimeout(Number(Deno.env.get("PAGE_TIMEOUT") ?? 30_000));
  const page = await context.newPage(), errors: string[] = [];
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.on("weberror", (error) => errors.push(String(error.error())));

  /** Evaluates an expression with `run` as the arcade's current run, and `main` as the entry module. */
  const read = (expression: string) =>
    page.evaluate(`import("/main.js").then(async (main) => {
      const run = (main.page?.playing ?? await main.playing)?.run;
      return ${expression};
    })`);
  async function until(check: () => Promise<unknown>, what = String(check)) {
    for (let tries = 0; !await check(); tries++) {
      assert.ok(tries < 600, `Gave up waiting for ${what}`);
      await page.waitForTimeout(50);
    }
  }
  const pixels = async (selector = "canvas.q-screen") => {
    const clip = (await page.locator(selector).boundingBox())!;
    const { width, height, data, channels } = decode(await page.screenshot({ clip }));
    const rgba = new Uint8Array(width * height * 4);
    for (let i = 0; i < width * height; i++) {
      for (let c = 0; c < 3; c++) rgba[i * 4 + c] = data[i * channels + c];
    }
    return { width, height, data: rgba };
  };
  async function dropAll(files: Record<string, Uint8Array | string>) {
    const encoded = Object.entries(files).map(([name, bytes]) => ({
      name,
      data: Buffer.from(bytes).toString("base64"),
    }));
    const dataTransfer = await page.evaluateHandle((encoded) => {
      const transfer = new DataTransfer();
      for (const { name, data } of encoded) {
        transfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
      }
      return transfer;
    }, encoded);
    await page.dispatchEvent(".q-shell", "drop", { dataTransfer });
  }
  return {
    page,
    url,
    errors,
    read,
    until,
    pixels,
    /** Waits until the page has had this many frames, in which something would have happened. */
    frames: (count: number) =>
      page.evaluate(async (count) => {
        for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
      }, count),
    go: (route = "") => page.goto(url + route),
    screen: (name: string) => page.waitForSelector(`[data-screen=${name}]`),
    click: (name: string | RegExp) =>
      page.getByRole("button", { name, exact: true }).last().click(),
    when: (expression: string) => until(() => read(expression), expression),
    colored: async (color: number) => find(await pixels(), color),
    async keys(...codes: string[]) {
      for (const code of codes) await page.keyboard.press(code);
    },
    dropAll,
    drop: (name: string, bytes: Uint8Array | string) => dropAll({ [name]: bytes }),
    /** The name and the text of the file that `act` downloads. */
    async downloaded(act: () => Promise<unknown>) {
      const [download] = await Promise.all([page.waitForEvent("download"), act()]);
      return {
        name: download.suggestedFilename(),
        text: await Deno.readTextFile(await download.path()),
      };
    },
    notice: (text: string | RegExp) => page.getByRole("alert").getByText(text).waitFor(),
  };
}

export type Tab = Awaited<ReturnType<typeof openTab>>;

/** By entry. No test edits the checkout, so a file's tests share each of its servers, and its build. */
const servers = new Map<string | undefined, ReturnType<typeof startDev>>();
Deno.test.afterAll(async () => {
  for (const dev of servers.values()) await (await dev).stop();
});

/** Opens a page under `dev`, runs `play`, and fails if the console showed an error. */
export async function withPage(options: Options, play: (tab: Tab) => Promise<void>) {
  const { entry, cwd } = options, start = () => startDev(entry ? [entry] : [], { cwd });
  await using own = cwd ? await start() : undefined;
  const dev = own ?? await (servers.get(entry) ?? servers.set(entry, start()).get(entry)!);
  const browser = await launchChromium(options.gpu);
  try {
    const tab = await openTab(dev.url, browser, options);
    await play(tab);
    assert.deepEqual(tab.errors.filter((error) => !options.allow?.test(error)), []);
  } finally {
    await browser.close();
  }
}

export function browserTest(name: string, options: Options, play: (tab: Tab) => Promise<void>) {
  Deno.test(name, () => withPage(options, play));
}
