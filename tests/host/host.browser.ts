import assert from "node:assert/strict";
import { simulate } from "@quadrille/core";
import { colorAt } from "../support/render/pixels.ts";
import { browserTest, type Tab } from "../support/browser/page.ts";
import { game } from "./host_page.ts";

const HOST = { entry: "tests/host/host_page.ts" };

const mountAs = ({ read }: Tab, id: string, options = "{}") =>
  read(
    `void (globalThis.${id} = await main.mount(main.game, main.addCanvas("canvas-${id}"), ${options}))`,
  );

async function differingPixels({ pixels, frames }: Tab, id: string, settings = {}) {
  await frames(5);
  const [shown, expected] = [
    await pixels(`#canvas-${id}`),
    await simulate(game, { settings }).pixels({ scale: 16 }),
  ];
  let count = 0;
  for (let y = 0; y < 240; y++) {
    for (let x = 0; x < 320; x++) count += +(colorAt(shown, x, y) !== colorAt(expected, x, y));
  }
  return count;
}

browserTest(
  "WebGPU and Canvas 2D in the page draw the pixels that Deno does, myopia included",
  HOST,
  async (tab) => {
    await tab.go();
    for (const renderer of ["webgpu", "canvas2d"]) {
      for (const shortSighted of [false, true]) {
        const id = renderer + shortSighted;
        await mountAs(
          tab,
          id,
          JSON.stringify({ renderer, paused: true, settings: { shortSighted } }),
        );
        assert.equal(await differingPixels(tab, id, { shortSighted }), 0, id);
      }
    }
  },
);

browserTest(
  "the buffer follows the pixel ratio, and a click lands on the same cell",
  HOST,
  async (tab) => {
    await tab.go();
    await mountAs(tab, "a");
    const devtools = await tab.page.context().newCDPSession(tab.page);
    for (const [ratio, size, y] of [[1.25, "400,300", 120], [2, "640,480", 60]] as const) {
      await devtools.send("Emulation.setDeviceMetricsOverride", {
        width: 900,
        height: 640,
        deviceScaleFactor: ratio,
        mobile: false,
      });
      await tab.when(
        `[document.querySelector("canvas")].map((c) => [c.width, c.height]).join() === "${size}"`,
      );
      await tab.page.mouse.click(160, y);
      await tab.when(`JSON.stringify(a.run.world.input.point("aim")) === '{"x":10,"y":${y / 16}}'`);
    }
  },
);

browserTest("a canvas with no CSS size keeps its size on a dense screen", {
  ...HOST,
  context: { deviceScaleFactor: 2 },
}, async (tab) => {
  await tab.go();
  await tab.page.evaluate(
    `document.querySelector("main").innerHTML = '<canvas width="400" height="300"></canvas>'`,
  );
  await tab.read(`void await main.mount(main.game, document.querySelector("canvas"))`);
  await tab.frames(20);
  assert.deepEqual(
    await tab.read(
      `[document.querySelector("canvas")].flatMap((c) => [c.clientWidth, c.clientHeight, c.width])`,
    ),
    [400, 300, 800],
  );
});

browserTest("a hidden tab plays no ticks", HOST, async (tab) => {
  await tab.go();
  await mountAs(tab, "a", "{ onHidden: () => globalThis.told = true }");
  await tab.when("a.run.tick > 0");
  const tick = await tab.page.evaluate(`
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    a.run.tick`);
  await tab.frames(20);
  assert.deepEqual(await tab.read("[a.run.tick, told]"), [tick, true]);
  await tab.page.evaluate("delete document.hidden");
  await tab.when(`a.run.tick > ${tick}`);
});

/** Counts, in `live`, what is made and not yet freed. */
const LEAK_COUNTER = `{
  const live = globalThis.live = { listeners: 0, observers: 0, frames: new Set(), devices: new Set(), audio: new Set(), sounds: 0, submits: 0 };
  const wrap = (owner, name, after) => {
    const original = owner[name];
    owner[name] = function (...args) {
      const result = original.apply(this, args);
      after.call(this, result, ...args);
      return result;
    };
  };
  const listen = EventTarget.prototype.addEventListener;
  wrap(EventTarget.prototype, "addEventListener", function (_, type, listener, options) {
    if (this instanceof AbortSignal) return;
    live.listeners++;
    if (options?.signal) listen.call(options.signal, "abort", () => live.listeners--);
  });
  wrap(ResizeObserver.prototype, "observe", () => live.observers++);
  wrap(ResizeObserver.prototype, "disconnect", () => live.observers--);
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (run) => {
    const id = request((now) => (live.frames.delete(id), run(now)));
    return live.frames.add(id), id;
  };
  wrap(globalThis, "cancelAnimationFrame", (_, id) => live.frames.delete(id));
  wrap(GPUAdapter.prototype, "requestDevice", (device) => device.then((d) => live.devices.add(d)));
  wrap(GPUDevice.prototype, "destroy", function () { live.devices.delete(this); });
  wrap(GPUQueue.prototype, "submit", () => live.submits++);
  wrap(OscillatorNode.prototype.__proto__, "start", function () { live.sounds++; live.audio.add(this.context); });
}`;

browserTest("50 mounts and destroys on one canvas leave nothing behind", HOST, async (tab) => {
  await tab.page.addInitScript(LEAK_COUNTER);
  await tab.go();
  const counts = await tab.read(`(async () => {
    const canvas = main.addCanvas("a"), before = live.listeners;
    const count = () => [live.listeners - before, live.observers, live.frames.size, live.devices.size];
    let during;
    for (let i = 0; i < 50; i++) {
      const mounted = await main.mount(main.game, canvas);
      mounted.draw();
      during = count();
      mounted.destroy();
      mounted.destroy();
    }
    // The last device outlives its frame, or Firefox would hang.
    const outlives = live.devices.size > 0;
    await new Promise((resolve) => setTimeout(resolve, 200));
    return [during.every((n) => n > 0), outlives, count().slice(0, 3)];
  })()`);
  assert.deepEqual(counts, [true, true, [0, 0, 0]]);
  await tab.when("live.devices.size === 0");
});

browserTest(
  "a paused game does no GPU work, survives its neighbour, and recovers a lost device",
  HOST,
  async (tab) => {
    await tab.page.addInitScript(LEAK_COUNTER);
    await tab.go();
    await mountAs(tab, "a", "{ paused: true }");
    await mountAs(tab, "b", "{ paused: true }");
    await tab.read("a.destroy()");
    await tab.when("live.devices.size === 1");
    assert.equal(await differingPixels(tab, "b"), 0);
    const submits = await tab.read("live.submits");
    await tab.frames(20);
    assert.equal(await tab.read("live.submits"), submits);
    await tab.read("[...live.devices][0].destroy()");
    await tab.when(`live.submits > ${submits}`);
    assert.equal(await differingPixels(tab, "b"), 0);
  },
);

browserTest(
  "sound waits for a key, stops when muted, and is closed by destroy",
  HOST,
  async (tab) => {
    await tab.page.addInitScript(LEAK_COUNTER);
    await tab.go();
    await mountAs(tab, "a");
    await tab.when("a.run.tick > 25");
    assert.equal(await tab.read("live.sounds"), 0);
    await tab.keys("ArrowUp");
    await tab.when("live.sounds > 0");
    const [sounds, tick] = await tab.read(
      "(a.muted = true, [live.sounds, a.run.tick])",
    ) as number[];
    await tab.when(`a.run.tick > ${tick + 20}`);
    assert.equal(await tab.read("live.sounds"), sounds);
    await tab.read("a.destroy()");
    await tab.when(`[...live.audio][0].state === "closed"`);
  },
);

browserTest("of two games, only the focused one takes keys", HOST, async (tab) => {
  await tab.go();
  await mountAs(tab, "a");
  await mountAs(tab, "b");
  await tab.page.click("#canvas-b");
  await tab.page.keyboard.down("ArrowUp");
  await tab.when(`b.run.world.input.held("up")`);
  assert.equal(await tab.read(`a.run.world.input.held("up")`), false);
  await tab.page.click("#canvas-a");
  await tab.when(`!b.run.world.input.held("up")`);

  // A game that listens to the whole page leaves a text field its keys, in a web component too.
  await mountAs(tab, "c", "{ keys: document }");
  await tab.page.evaluate(() => {
    const host = document.body.appendChild(document.createElement("div"));
    host.attachShadow({ mode: "open" }).append(document.createElement("input"));
  });
  await tab.page.locator("input").pressSequentially("wasd");
  assert.equal(await tab.page.locator("input").inputValue(), "wasd");
});

browserTest(
  "two games in shells share a page, each with its own keys, and one outlives the other",
  HOST,
  async (tab) => {
    const { page, read, keys, when } = tab;
    await tab.go();
    await page.evaluate(
      `document.querySelector("main").innerHTML = '<div id="a" style="height:320px"></div><div id="b" style="height:320px"></div>'`,
    );
    await read(
      `void (globalThis.games = ["#a", "#b"].map((id) => main.play(main.game, document.querySelector(id), { onEnd: (run) => globalThis.ended = run.status })))`,
    );
    for (const id of ["#a", "#b"]) {
      await page.locator(id).getByRole("button", {
        name: "Play",
        exact: true,
      }).click();
    }
    await page.keyboard.down("ArrowUp");
    await when(`games[1].run.world.input.held("up")`);
    assert.equal(await read(`games[0].run.world.input.held("up")`), false);
    await read(
      `(games[0].run.observe({ beforeTick: () => games[0].run.world.end("won") }), void games[0].run.step())`,
    );
    await when(`globalThis.ended === "won"`);
    await read("games[0].destroy()");
    await keys("KeyP");
    await page.locator("#b [data-screen=paused]").waitFor();
    assert.deepEqual(
      await read(
        `[document.querySelector("#a").children.length, document.adoptedStyleSheets.length]`,
      ),
      [0, 1],
    );
  },
);
