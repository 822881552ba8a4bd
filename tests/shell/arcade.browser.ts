import assert from "node:assert/strict";
import { simulate } from "@quadrille/core";
import skline from "../../games/skline/game.ts";
import { Head } from "../../games/skline/state.ts";
import { SOUNDS } from "../../src/shell/state/sounds.ts";
import { browserTest, PHONE, type Tab } from "../support/browser/page.ts";

const [HEAD, KEEPER, CRATE, CRATE_HOME] = [0x0baaef, 0x41a6f6, 0xd9974a, 0x3fbf72];
const PAD = `{
  globalThis.pad = { buttons: Array.from({ length: 16 }, () => ({ pressed: false })), axes: [0, 0] };
  navigator.getGamepads = () => [null, pad];
}`;
const rendererOf = ({ page }: Tab) => page.locator("canvas.q-screen").getAttribute("data-renderer");

async function playSkLine(tab: Tab) {
  const { go, screen, keys, when, colored, read } = tab;
  assert.equal(
    simulate(skline, { seed: 3 }).world.get(simulate(skline, { seed: 3 }).world.only(Head), Head)
      .heading,
    "right",
  );
  await go("#/skline?seed=3");
  await screen("title");
  await keys("Enter");
  await screen("playing");
  await keys("KeyA");
  await when("run.tick > 3");
  const start = (await colored(HEAD)).box!;
  await when("run.tick > 36");
  const later = (await colored(HEAD)).box!;
  assert.ok(later[0] < start[0] && later[1] === start[1], "the head went left, as told");

  await keys("KeyP");
  await screen("paused");
  const tick = await read("run.tick");
  await tab.frames(20);
  assert.equal(await read("run.tick"), tick);
  await keys("KeyP", "ArrowUp");
  await screen("results");
  assert.equal(await read("run.status"), "lost");
}

async function playSokoban({ go, screen, keys, when, colored, page, until }: Tab) {
  await go("#/sokoban");
  await screen("title");
  await keys("Enter");
  await screen("playing");
  await until(async () => (await colored(KEEPER)).count > 0, "the keeper");
  const [keeper, crate] = [await colored(KEEPER), await colored(CRATE)];
  assert.ok(keeper.box![2] < crate.box![0]);
  assert.equal((await colored(CRATE_HOME)).count, 0);
  await keys("ArrowUp", "ArrowDown", "KeyR");
  await when("run.tick === 3 && run.world.tick === 0");
  await keys("ArrowRight", "KeyD");
  await when("run.world.tick === 2");
  await until(
    async () => (await colored(CRATE)).box![0] > crate.box![2],
    "the crate to move a cell",
  );
  await keys("ArrowRight");
  await screen("results");
  assert.match(
    await page.getByRole("dialog").innerText(),
    /Level clear![^]*Moves\s+3[^]*Pushes\s+2/,
  );
}

browserTest("SkLine is played by keys on WebGPU", {}, async (tab) => {
  await playSkLine(tab);
  assert.equal(await rendererOf(tab), "webgpu");
});

browserTest(
  "Sokoban is played by keys on WebGPU, and progress survives a reload",
  {},
  async (tab) => {
    await playSokoban(tab);
    assert.equal(await rendererOf(tab), "webgpu");
    await tab.page.reload();
    await tab.page.getByRole("button", { name: "Play level 2" }).waitFor();
    await tab.click("Levels");
    await tab.page.getByRole("button", { name: /^Level 1: .*solved 3 moves, 2 pushes/ }).waitFor();
  },
);

browserTest(
  "with no WebGPU both games play on Canvas 2D, and the page says so",
  { gpu: "none" },
  async (tab) => {
    await playSkLine(tab);
    await playSokoban(tab);
    assert.equal(await rendererOf(tab), "canvas2d");
    await tab.click("Menu");
    await tab.click("How to play");
    await tab.page.getByText(/Canvas 2D.*no WebGPU/).waitFor();
  },
);

browserTest("the ranking shows six rows a page, and it and the difficulty survive a reload", {
  gpu: "none",
}, async ({ page, go, screen, keys, read, click }) => {
  await go("#/skline");
  await screen("title");
  await click("Ranking");
  await page.getByText("No games yet").waitFor();
  await keys("Enter", "KeyW", "KeyS", "KeyD", "ArrowRight", "KeyW", "Enter");
  await screen("playing");
  assert.equal(await read("run.settings.difficulty"), 3);
  for (let game = 0; game < 7; game++) {
    await read("void run.step(1000)");
    await screen("results");
    await keys(game < 6 ? "KeyR" : "KeyB");
  }
  await page.reload();
  await screen("title");
  assert.equal(
    await page.getByRole("slider", { name: "Difficulty" }).getAttribute("aria-valuetext"),
    "3",
  );
  await click("Ranking");
  await page.locator("tbody tr").first().waitFor();
  assert.equal(await page.locator("tbody tr").count(), 6);
  await keys("KeyD");
  await page.getByText("Page 2 of 2").waitFor();
  assert.equal(await page.locator("tbody tr").count(), 1);
});

browserTest(
  "a dropped file opens in Sokoban, with its titles as text and its faults named",
  {},
  async ({ page, go, drop, screen }) => {
    await go();
    assert.equal(await page.locator(".q-card").count(), 7);
    await drop("notes.txt", "nothing to see");
    await page.getByText("notes.txt holds no Sokoban level").waitFor();
    await drop("mine.xsb", "; <img src=x> 箱\n#####\n#@$.#\n#####\n\n; Bad\n#####\n#@$ #\n#####\n");
    await screen("levels");
    const text = await page.getByRole("dialog").innerText();
    assert.match(text, /<img src=x> 箱/);
    assert.match(text, /mine\.xsb, line 7: level 2 cannot be played: it has 1 box but 0 goals/);
  },
);

browserTest(
  "on a phone, buttons and swipes play, and nothing spills sideways",
  { context: PHONE },
  async ({ page, go, screen, when }) => {
    await go("#/sokoban");
    await page.getByRole("button", { name: "Play", exact: true }).tap();
    await screen("playing");
    for (const way of ["up", "down", "right"]) {
      await page.getByRole("button", {
        name: way,
        exact: true,
      }).tap();
    }
    await when("run.tick === 3");
    const touch = await page.context().newCDPSession(page);
    for (let swipe = 0; swipe < 2; swipe++) {
      await touch.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints: [{ x: 100, y: 300 }],
      });
      await touch.send("Input.dispatchTouchEvent", {
        type: "touchMove",
        touchPoints: [{ x: 200, y: 305 }],
      });
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    await screen("results");
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
  },
);

browserTest(
  "a gamepad works the menu and the game",
  { gpu: "none" },
  async ({ page, go, screen, when }) => {
    await page.addInitScript(PAD);
    await go("#/sokoban");
    await screen("title");
    await page.evaluate("pad.buttons[0].pressed = true");
    await screen("playing");
    await page.evaluate("pad.buttons[0].pressed = false; pad.axes[0] = 1");
    await when("run.status === 'won'");
  },
);

const focused = ({ page }: Tab) => page.evaluate("document.activeElement.getAttribute('href')");

browserTest("arrows move about the lobby, and leaving a game returns to its card", {
  gpu: "none",
  context: { reducedMotion: "reduce" },
}, async (tab) => {
  const { page, go, screen, keys } = tab;
  await go();
  await page.locator(".q-card").first().waitFor();
  const links = await page.locator(".q-card a").evaluateAll((all) =>
    all.map((link) => link.getAttribute("href"))
  );
  const visited = [];
  for (const key of ["Enter", "ArrowRight", "KeyS", "KeyA", "ArrowLeft", "ArrowDown"]) {
    await keys(key);
    visited.push(await focused(tab));
  }
  assert.deepEqual(visited, [0, 1, 3, 2, 2, 4].map((index) => links[index]));
  await keys("Enter");
  await screen("title");
  await page.getByRole("button", { name: "Exit", exact: true }).focus();
  await page.keyboard.down("Enter");
  await page.locator(".q-card").first().waitFor();
  await page.keyboard.down("Enter");
  await tab.frames(10);
  assert.equal(new URL(page.url()).hash, "#/", "a held Enter opens nothing");
  assert.equal(await focused(tab), links[4]);
  const { y, height } = (await page.locator(".q-card").nth(4).boundingBox())!;
  assert.ok(y >= 0 && y + height <= 640, "its card is in view");
  await keys("ArrowUp", "ArrowUp", "ArrowUp");
  assert.equal(await page.locator(".q-lobby").evaluate(({ scrollTop }) => scrollTop), 0);
});

browserTest("a gamepad chooses a game and leaves it, and one press does one thing", {
  gpu: "none",
  context: { reducedMotion: "reduce" },
}, async (tab) => {
  const { page, go, screen, frames } = tab, [SOUTH, DOWN, RIGHT] = [0, 13, 15];
  await page.addInitScript(PAD);
  async function set(button: number, pressed: boolean) {
    await page.evaluate(`pad.buttons[${button}].pressed = ${pressed}`);
    await frames(3);
  }
  await go();
  await page.locator(".q-card").first().waitFor();
  for (const button of [DOWN, RIGHT]) for (const down of [true, false]) await set(button, down);
  const second = await page.locator(".q-card a").nth(1).getAttribute("href");
  await set(SOUTH, true);
  await screen("title");
  await frames(10);
  assert.equal(await page.locator("[data-screen=title]").count(), 1);
  assert.equal(new URL(page.url()).hash, second);
  await set(SOUTH, false);
  await page.getByRole("button", { name: "Exit", exact: true }).focus();
  await set(SOUTH, true);
  await page.locator(".q-card").first().waitFor();
  await frames(10);
  assert.deepEqual([new URL(page.url()).hash, await focused(tab)], ["#/", second]);
});

browserTest(
  "a loss names the way back for the device that was used last",
  { gpu: "none" },
  async (tab) => {
    const { page, go, screen, read, keys } = tab;
    await page.addInitScript(PAD);
    await go("#/skline?seed=3");
    await screen("title");
    await page.evaluate("pad.buttons[0].pressed = true");
    await screen("playing");
    await read(`(() => { while (run.status === "playing") run.send("up").step(10); })()`);
    await screen("results");
    const offer = () => page.locator(".q-panel .q-offer").innerText();
    assert.match(await offer(), /^Hold\s+Left bumper\s+to rewind$/);
    await keys("KeyX");
    assert.match(await offer(), /^Hold\s+Backspace\s+to rewind$/);
  },
);

browserTest("with storage blocked, the page says so and plays on", { gpu: "none" }, async (tab) => {
  await tab.page.addInitScript(
    `indexedDB.open = () => { throw new DOMException("denied", "SecurityError"); }`,
  );
  await playSokoban(tab);
  await tab.notice(/not saving/);
  const { text } = await tab.downloaded(() => tab.click("Export all"));
  assert.deepEqual(
    Object.entries(JSON.parse(text).entries).filter(([key]) => key.startsWith("best/")).map((
      [, best],
    ) => best),
    [{ Moves: 3, Pushes: 2 }],
  );
});

browserTest("the lobby names an unknown game, has sounds, and keeps a game's mute", {
  gpu: "none",
  context: { reducedMotion: "reduce" },
}, async ({ page, go, screen, keys, click, read, when }) => {
  await page.addInitScript(`{
    globalThis.pitches = [];
    const { setValueAtTime } = AudioParam.prototype;
    AudioParam.prototype.setValueAtTime = function (value, time) {
      if (value > 20) pitches.push(value);
      return setValueAtTime.call(this, value, time);
    };
  }`);
  const link = page.getByRole("link", { name: "Play Sokoban" });
  async function hears({ notes }: { notes: number[] }) {
    await when(`pitches.length >= ${notes.length}`);
    assert.deepEqual(await read("pitches.splice(0)"), notes);
  }
  async function openSokoban() {
    await link.click();
    await screen("title");
  }
  await go("#/sokoban?seed=abc");
  await page.getByRole("alert").getByText(/seed must be a whole number .* not "abc"/).waitFor();
  await go("#/nö such");
  await page.getByRole("alert").getByText('There is no game called "nö such"').waitFor();
  await keys("KeyX", "Tab");
  await hears(SOUNDS.move);
  await openSokoban();
  await hears(SOUNDS.choose);
  await keys("KeyM");
  await click("All games");
  await openSokoban();
  await keys("KeyM");
  await click("All games");
  await hears(SOUNDS.back);
});
