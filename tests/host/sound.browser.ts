import assert from "node:assert/strict";
import { browserTest, PHONE, type Tab } from "../support/browser/page.ts";

const PAGE = { entry: "tests/host/sound_page.ts", gpu: "none" } as const, RATE = 48000;

/** Erases the tape, does something, and waits until the speakers give these levels. */
async function hears({ read, when }: Tab, act: string, left: number, right: number) {
  await read(`void (main.erase(), ${act})`);
  await when(
    `Math.abs(main.peak("left") - ${left}) + Math.abs(main.peak("right") - ${right}) < 1e-6`,
  );
}

browserTest("music loops without a gap, cross-fades, and obeys the mount", PAGE, async (tab) => {
  const { go, read, when, keys } = tab;
  const tape = async () => JSON.parse(await read("JSON.stringify(main.tape)") as string);
  await go();
  await read(`void (globalThis.audio = await main.record(), globalThis.warnings = [],
    globalThis.a = await main.mount(main.game, document.body.appendChild(document.createElement("canvas")), {
      onWarning: ({ message }) => warnings.push(message),
      onEnd: () => a.paused = true,
    }))`);
  await keys("KeyA");

  await read(`void (main.erase(), main.wanted.track = "looped")`);
  await when(
    `main.tape.left.length - main.tape.left.findIndex(Boolean) > ${RATE} && main.peak("left")`,
  );
  const looped = await tape(), first = looped.left.findIndex(Boolean);
  looped.left.slice(first).forEach((sample: number, i: number) =>
    assert.ok(Math.abs(sample - Math.cos(i / RATE * 800 * Math.PI) / 2) < 1e-3, `sample ${i}`)
  );
  assert.equal(looped.right.filter((sample: number) => sample > 0.25).length, RATE / 10);

  await hears(tab, `main.wanted.track = "left"`, 0.5, 0);
  await hears(tab, `main.wanted.track = "right"`, 0, 0.5);
  const { left, right } = await tape();
  const both = left.filter((sample: number, i: number) => sample > 0 && right[i] > 0).length;
  assert.ok(Math.abs(both / RATE - 0.25) < 0.02, `both sound for ${both} samples`);
  left.forEach((sample: number, i: number) =>
    assert.ok(Math.abs(Math.hypot(sample, right[i]) - 0.5) < 0.03, `the power at sample ${i}`)
  );

  await hears(tab, `main.wanted.track = "left", main.wanted.sound = true, a.restart()`, 0.5, 0.25);
  await hears(tab, "a.musicVolume = 0.5", 0.25, 0.25);
  await hears(tab, "a.soundVolume = 0.5", 0.25, 0.125);
  for (const property of ["muted", "paused"]) {
    await hears(tab, `a.${property} = true`, 0, 0);
    await hears(tab, `a.${property} = false`, 0.25, 0.125);
  }
  await hears(tab, "a.run.seek(1)", 0.25, 0);
  await hears(tab, "void 0, await audio.suspend()", 0.25, 0);

  await read(`void (main.wanted.track = "broken")`);
  await when("warnings.length > 0");
  assert.match(
    await read("warnings.join()") as string,
    /^a data: URL cannot be played[^,]*,[^,]*$/,
  );
  assert.equal(await read("a.paused"), false);

  await hears(tab, `main.wanted.track = "left", main.wanted.win = true`, 0, 0.125);
  assert.equal(await read("a.paused"), true);
  await read("a.destroy()");
  await when(`audio.state === "closed"`);
});

browserTest(
  "the shell's volumes are set by keys and by touch, heard, and kept",
  { ...PAGE, context: PHONE },
  async (tab) => {
    const { page, go, read, click, screen, keys, notice } = tab;
    const slider = (name: string) => page.getByRole("slider", { name });
    async function open() {
      await go();
      await read(`void (await main.record(), main.wanted.track = "left",
        document.querySelector("main").style.height = "100vh",
        main.play(main.game, document.querySelector("main")))`);
      await screen("title");
    }
    await open();
    await click("Play");
    await hears(tab, "0", 0.5, 0);
    await keys("KeyP");
    await hears(tab, "0", 0, 0);
    await click("Volume");
    await screen("volume");
    await keys("ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowLeft");
    await hears(tab, "0", 0.5 * 0.9 ** 2, 0);
    await slider("Music").locator(".q-track").tap();
    await hears(tab, "0", 0.5 * 0.5 ** 2, 0);
    await keys("Escape");
    await hears(tab, "0", 0, 0);

    await open();
    await click("Volume");
    assert.equal(await slider("Sounds").getAttribute("aria-valuetext"), "80%");
    assert.equal(await slider("Music").getAttribute("aria-valuetext"), "50%");
    await click("Back");
    await hears(tab, "0", 0, 0);
    await click("New game");
    await read(`void (main.wanted.track = "broken")`);
    await notice(/cannot be played/);
    await read("void (main.wanted.win = true)");
    await screen("results");
    await hears(tab, "0", 0, 0.25 * 0.8 ** 2);
  },
);
