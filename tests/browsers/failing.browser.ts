// What a browser may lack, refuse or lose, made to happen in Chromium.
import assert from "node:assert/strict";
import { browserTest, type Tab } from "../support/browser/page.ts";
import { colorAt } from "../support/render/pixels.ts";

const HOST = { entry: "tests/host/host_page.ts" };

/** `gpu.spoil` names a way for the GPU to fail. */
const GPU_MOCK = `{
  const gpu = globalThis.gpu = { spoil: "", devices: [] };
  const wrap = ({ prototype }, name, instead) => {
    const original = prototype[name];
    prototype[name] = function (...given) { return instead(original.bind(this), ...given); };
  };
  wrap(GPU, "requestAdapter", async (real, options) => gpu.spoil === "gone" ? null : real(options));
  wrap(GPUAdapter, "requestDevice", async (real) => {
    if (gpu.spoil === "device") throw new DOMException("No device", "OperationError");
    const device = await real();
    gpu.devices.push(device);
    // As in Safari, only a listener hears of errors.
    Object.defineProperty(device, "onuncapturederror", { set() {} });
    return device;
  });
  wrap(GPUDevice, "createShaderModule", (real, { code }) => real({ code: gpu.spoil === "shader" ? "?" : code }));
  wrap(GPUCanvasContext, "configure", (real, options) => {
    if (gpu.spoil === "context") throw new TypeError("No such format");
    real(options);
    if (gpu.spoil === "flicker") options.device.destroy();
  });
}`;

/** Mounts a paused game as `a`, in place of the last. What it reports goes to `told`. */
const mountAnew = ({ read }: Tab, options = "", game = "main.game") =>
  read(`(async () => {
    globalThis.a?.destroy();
    document.querySelector("#a")?.remove();
    const told = globalThis.told = [];
    globalThis.a = await main.mount(${game}, main.addCanvas("a"), {
      paused: true,
      onError: ({ message }) => told.push("error: " + message),
      onWarning: ({ message }) => told.push("warning: " + message),
      ${options}
    });
  })()`);

/** Waits until the page shows what Chromium showed of the same frame while nothing was wrong. */
async function showsTheGame({ until, pixels }: Tab, expected: Awaited<ReturnType<Tab["pixels"]>>) {
  await until(async () => {
    const { data } = await pixels("#a");
    return expected.data.every((byte, i) => byte === data[i]);
  }, "the picture");
}

async function firstPicture(tab: Tab, options = "") {
  await mountAnew(tab, options);
  await tab.until(async () => colorAt(await tab.pixels("#a"), 100, 70) === 0xff0000, "a picture");
  return tab.pixels("#a");
}

async function playsOn({ read, when }: Tab) {
  await when(`a.run.tick > ${await read("(a.paused = false, a.run.tick)")} + 10 && !a.paused`);
}

browserTest(
  "a GPU that fails, at the start or later, gives way to Canvas 2D",
  HOST,
  async (tab) => {
    const { page, read, when } = tab;
    await page.addInitScript(GPU_MOCK);
    await tab.go();
    const expected = await firstPicture(tab);
    const GIVEN_UP = ["warning: The GPU has stopped working, so the game goes on without it."];
    for (
      const [spoil, later, told] of [
        ["device", "", []],
        ["shader", "", []],
        ["context", "", GIVEN_UP],
        ["flicker", "", GIVEN_UP],
        ["", "shader", GIVEN_UP],
        ["", "gone", GIVEN_UP],
      ] as const
    ) {
      await read(`gpu.spoil = "${spoil}"`);
      await mountAnew(tab);
      if (later) await read(`(gpu.spoil = "${later}", gpu.devices.at(-1).destroy())`);
      await when(
        `a.renderer === "canvas2d" && document.querySelector("#a").dataset.renderer === "canvas2d"`,
      );
      await showsTheGame(tab, expected);
      assert.deepEqual(await read("told"), told, spoil + later);
    }

    // The canvas that stands in follows the first, lets clicks through, and goes with the game.
    await page.evaluate(`document.querySelector("#a").style.margin = "32px 0 0 48px"`);
    await showsTheGame(tab, expected);
    await playsOn(tab);
    await page.click("#a", { position: { x: 160, y: 80 } });
    await when(`JSON.stringify(a.run.world.input.point("aim")) === '{"x":10,"y":5}'`);
    await read("a.destroy()");
    assert.equal(await page.locator("canvas").count(), 1);

    // A driver's error is a loss, from which the GPU may come back.
    await read(`gpu.spoil = ""`);
    await mountAnew(tab);
    const devices = await read("gpu.devices.length");
    await read(`gpu.devices.at(-1).dispatchEvent(
    new GPUUncapturedErrorEvent("uncapturederror", { error: new GPUOutOfMemoryError("Full") }))`);
    await when(`gpu.devices.length > ${devices}`);
    await showsTheGame(tab, expected);
    assert.deepEqual(await read("[a.renderer, told]"), ["webgpu", []]);

    // A mount that insists on WebGPU is told, and so is the author of a bad pass.
    await mountAnew(tab, `renderer: "webgpu"`);
    await read(`(gpu.spoil = "gone", gpu.devices.at(-1).destroy())`);
    await when(`/^error: .*no WebGPU adapter/.test(told)`);
    await read(`gpu.spoil = ""`);
    await mountAnew(tab, "", `{ ...main.game, passes: () => [{ wgsl: "fn shade( {" }] }`);
    await when(`/^error: WebGPU: /.test(told)`);
  },
);

browserTest("the shell plays on by keys when the GPU has gone, and says so", {}, async (tab) => {
  const { page, read, when, keys, colored, until } = tab;
  await page.addInitScript(GPU_MOCK);
  await tab.go("#/sokoban");
  await tab.screen("title");
  await keys("Enter");
  await tab.screen("playing");
  await until(async () => (await colored(0x41a6f6)).count > 0, "the keeper");
  const before = (await colored(0x41a6f6)).box!;
  await read(`(gpu.spoil = "gone", gpu.devices.at(-1).destroy())`);
  await page.getByText("the game goes on without it").waitFor();
  await keys("ArrowRight");
  await when("run.tick === 1");
  await until(async () => (await colored(0x41a6f6)).box?.[0]! > before[2], "the keeper to move");
  await keys("KeyP");
  await tab.click("Resume");
  await tab.screen("playing");
});

browserTest(
  "Canvas 2D draws again when its canvases have been wiped",
  { ...HOST, gpu: "none" },
  async (tab) => {
    await tab.page.addInitScript(`{
    const all = globalThis.contexts = new Set(), { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (...given) {
      const context = getContext.apply(this, given);
      return context && all.add(context), context;
    };
  }`);
    await tab.go();
    const expected = await firstPicture(tab);
    const wipe = (which: string) =>
      tab.read(`[...contexts].filter(({ canvas }) => ${which}).forEach((context) => {
      context.reset();
      context.canvas.dispatchEvent(new Event("contextrestored"));
    })`);
    for (const which of ["true", "!canvas.isConnected"]) {
      await wipe(which);
      await tab.frames(3);
      await showsTheGame(tab, expected);
      await tab.read("a.draw()");
      await showsTheGame(tab, expected);
    }

    // A pass may ask for more than any canvas holds.
    await mountAnew(
      tab,
      "",
      `{ ...main.game, passes: () => [{
    wgsl: "",
    source: { x: 0, y: 0, width: 5000, height: 20 },
    fallback: (_, drawScene) => drawScene(...Array(2).fill({ x: 0, y: 0, width: 20, height: 15 })),
  }] }`,
    );
    await tab.until(async () => colorAt(await tab.pixels("#a"), 75, 68) === 0xff0000, "the pass");
  },
);

browserTest("a game plays without sound, gamepads, or the code for them", {
  ...HOST,
  gpu: "none",
  allow: /Failed to load|ERR_FAILED/,
}, async (tab) => {
  const { page, read, keys } = tab;
  await tab.go();
  const throws = `function () { throw new DOMException("Refused", "NotSupportedError"); }`;
  for (const name of ["OscillatorNode", "GainNode", "AudioContext"]) {
    await read(`void (${name} = navigator.getGamepads = ${throws})`);
    await mountAnew(tab, "paused: false");
    await tab.until(async () => (await keys("ArrowUp"), read("told.length")), "a warning");
    await playsOn(tab);
    assert.deepEqual(await read("told"), ["warning: Sound cannot be played: Refused"]);
  }

  await page.reload();
  await read(
    "void (await main.mount({ ...main.game, actions: {}, feedback: undefined }, main.addCanvas())).destroy()",
  );
  // The renderer has been fetched, and from here on nothing can be.
  await page.route(/\.js$/, (route) => route.abort());
  await read(
    `void (navigator.getGamepads = () => [{ mapping: "standard", axes: [], buttons: [] }])`,
  );
  await mountAnew(tab, "paused: false");
  await tab.when("told.length === 3");
  assert.match(String(await read("told.join()")), /^(warning: Failed to fetch[^,]*,?){3}$/);
  await page.focus("#a");
  await page.keyboard.down("ArrowUp");
  await tab.when(`a.run.world.input.held("up")`);
});

browserTest("saving outlasts a closed connection, and a link is copied within the click", {
  gpu: "none",
}, async (tab) => {
  const { page, read, keys, click, when } = tab;
  await page.addInitScript(`{
    globalThis.asked = 0;
    navigator.storage.persist = () => (asked++, Promise.reject(new Error("No")));
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
      // Closed behind the page's back, with no event, after each use.
      const begun = transaction.apply(this, given);
      return this.close(), begun;
    };
    const inClick = (work) => async (what) => {
      if (globalThis.refuses || globalThis.event?.type !== "click") throw new DOMException("", "NotAllowedError");
      globalThis.copied = await work(what);
    };
    navigator.clipboard.write = inClick(async ([item]) => (await item.getType("text/plain")).text());
    navigator.clipboard.writeText = inClick((text) => text);
  }`);
  await tab.go("#/sokoban");
  await tab.screen("title");
  await keys("Enter");
  await tab.screen("playing");
  await keys("ArrowRight", "ArrowRight", "ArrowRight");
  await tab.screen("results");
  await click("Watch replay");
  await tab.screen("watching");
  await click("Copy link");
  await when(`/#\\/sokoban\\?replay=./.test(globalThis.copied)`);
  await read("globalThis.refuses = true");
  await click("Copy link");
  assert.match(await page.getByRole("textbox").inputValue(), /#\/sokoban\?replay=[\w-]{50}/);
  await keys("Escape");

  assert.equal(await read("asked"), 0);
  await click("Save replay");
  await page.getByRole("textbox").fill("Kept");
  await click("Save");
  await tab.notice(/Kept/);
  assert.equal(await read("asked"), 1);
  assert.doesNotMatch(await page.innerText("body"), /not (being )?sav|cannot/i);
  await page.reload();
  await tab.screen("title");
  await click(/^Library/);
  await page.getByText("Kept").first().waitFor();
});

browserTest("a game starts though the database never answers", { gpu: "none" }, async (tab) => {
  await tab.page.addInitScript(`{
    indexedDB.open = () => Object.setPrototypeOf(new EventTarget(), IDBOpenDBRequest.prototype);
    const wait = setTimeout;
    globalThis.setTimeout = (work, delay) => wait(work, delay === 10_000 ? 100 : delay);
  }`);
  await tab.go("#/sokoban");
  await tab.screen("title");
  await tab.keys("Enter");
  await tab.screen("playing");
  await tab.keys("ArrowRight");
  await tab.when("run.tick === 1");
});
