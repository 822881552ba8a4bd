import assert from "node:assert/strict";
import { replay } from "@quadrille/core";
import hitbricks from "../../games/hitbricks/game.ts";
import skline from "../../games/skline/game.ts";
import { STORED } from "../replays/stored.ts";
import { browserTest, withPage } from "../support/browser/page.ts";
import { DOT_GAME, project, quadrille } from "../support/tools/project.ts";

const FLAT = { gpu: "none" } as const;

browserTest(
  "a game played by real keys and mouse replays to the same hash in Deno",
  {},
  async ({ page, go, screen, keys, when, read, click, downloaded }) => {
    await go("#/hitbricks");
    await screen("title");
    await keys("Enter", "Space");
    await page.keyboard.down("ArrowRight");
    await when("run.tick > 40");
    await page.keyboard.up("ArrowRight");
    await page.mouse.move(300, 400, { steps: 5 });
    await when("run.score > 0");
    await keys("KeyP");
    const hash = await read("run.hash()");
    await click("Watch replay");
    const { name, text } = await downloaded(() => click("Download"));
    assert.deepEqual([name, replay(hitbricks, text).hash()], ["hitbricks.replay", hash]);
    assert.match(text, /^inputs .*@/m);
  },
);

browserTest("the viewer plays, steps, scrubs and hands over; links and dropped files open in it", {
  ...FLAT,
  context: { permissions: ["clipboard-read", "clipboard-write"] },
}, async (tab) => {
  const { page, go, screen, keys, when, read, click, drop, notice } = tab;
  const text = STORED.find(({ game }) => game === skline)!.replayText;
  await go();
  await drop("old.replay", text);
  await screen("watching");
  await when("run.tick > 2");
  for (const tick of [900, 40]) {
    await page.getByRole("slider", { name: "Tick" }).fill(`${tick}`);
    assert.equal(await read("run.hash()"), replay(skline, text, { tick }).hash());
  }
  await keys("ArrowLeft", "ArrowLeft", "ArrowRight");
  assert.equal(await read("run.tick"), 39);
  await keys("ArrowUp", "ArrowUp", "ArrowUp", "Space");
  assert.equal(await page.getByLabel("Speed").inputValue(), "8");
  await when("run.tick > 150");

  await click("Copy link");
  await notice("The link is copied.");
  const link = await page.evaluate("navigator.clipboard.readText()") as string;
  await page.goto("about:blank");
  await page.goto(link);
  await screen("watching");
  assert.equal(await read("run.length"), 2500);
  await keys("Space", "Home", "KeyT");
  await screen("playing");
  await when("run.rewound && run.length < 2500");

  await drop("cut.replay", text.slice(0, 300));
  await notice(/cut\.replay is cut short/);
  await page.goto("about:blank");
  await page.goto(link.slice(0, -40));
  await notice(/link is cut short/);
});

browserTest(
  "holding Backspace rewinds out of a loss, and the ranking keeps one row, with its best end",
  FLAT,
  async ({ page, go, screen, keys, when, read, click }) => {
    await go("#/skline?seed=3");
    await screen("title");
    await keys("Enter");
    const end = await read("run.autoplay(2000).tick") as number,
      score = await read("run.score") as number;
    await screen("results");
    await page.getByRole("dialog").getByText("Hold Backspace to rewind").waitFor();
    await page.keyboard.down("Backspace");
    await when(`run.tick < ${end - 5}`);
    await page.locator(".q-tape-mark").getByText(/^-(?!0\.0)\d+\.\d s$/).waitFor();
    const field = (await page.locator(".q-screen").boundingBox())!;
    const banner = (await page.locator(".q-banner").boundingBox())!;
    assert.ok(banner.y >= field.y + field.height, "the mark hides none of the field");
    // The count-in is too short to be sure of finding it from outside the page.
    await page.evaluate(`globalThis.beats = new Set(), void new MutationObserver(
      () => beats.add(document.querySelector(".q-beat")?.textContent ?? "gone"),
    ).observe(document.querySelector(".q-shell"), { childList: true, subtree: true })`);
    await page.keyboard.up("Backspace");
    await when("run.rewound");
    assert.match(await read("[...beats].join('')") as string, /3.*2.*1/);
    const [secondEnd, secondScore] = await read("[run.step(5000).tick, run.score]") as number[];
    await screen("results");
    await click("Ranking");
    await page.locator("tbody tr").first().waitFor();
    const rows = await page.locator("tbody tr").allInnerTexts(), improved = secondScore > score;
    assert.deepEqual(
      rows.map((row) => [row.includes("rewound"), row.trim().split(/\s+/).at(-1)]),
      [[improved, `${Math.max(score, secondScore)}`]],
    );
    await click("Watch number 1");
    await screen("watching");
    assert.equal(await read("run.length"), improved ? secondEnd : end);
  },
);

browserTest(
  "a save continues exactly, and a closed tab's game is offered again",
  FLAT,
  async ({ page, go, screen, keys, when, read, click, notice }) => {
    await go("#/hitbricks");
    await screen("title");
    await keys("Enter");
    await when("run.tick > 30");
    await keys("KeyP");
    const hash = await read("run.hash()");
    await click("Save game");
    await keys("Enter");
    await notice(/is in the library/);
    await click("Resume");
    await when("run.tick > 400");
    await page.reload();
    await click("Continue");
    await screen("paused");
    assert.ok(await read("run.tick") as number > 200, "no more than a few seconds were lost");
    await click("Menu");
    await click("Library");
    await click("Open");
    await screen("paused");
    assert.equal(await read("run.hash()"), hash);
  },
);

Deno.test("under dev: the inspector, a reload that keeps the place, and a system that throws", async () => {
  await using dir = await project({
    "game.ts": DOT_GAME.replace('Sprite("hero")', 'Sprite("hero"), Body()').replace(
      "import { ",
      "import { Body, ",
    ),
  });
  const source = await Deno.readTextFile(dir.file("game.ts"));
  await withPage(
    { ...FLAT, entry: "game.ts", cwd: dir.path, allow: /ouch/ },
    async ({ page, go, screen, keys, when, read, click, colored, until, downloaded }) => {
      await go();
      await screen("title");
      await keys("Enter", "Backquote");
      await when("run.tick > 10");
      await click("Hold");
      await page.getByRole("slider", { name: "Tick" }).fill("6");
      await click("Step");
      await click(/^#1 /);
      const inspector = page.getByRole("complementary", { name: "Inspector" });
      await inspector.getByText("x=0.7 y=0").waitFor();
      assert.match(await inspector.innerText(), /movement\s+\d+\s+wraparound\s+\d+/);
      await click(/^#1 /);
      await until(async () => (await colored(0x5fe08a)).count > 100, "the body's outline");
      await page.getByLabel("Hash cells").check();
      await until(async () => (await colored(0xff54d0)).count > 100, "the hash cell's outline");

      await dir.write("game.ts", source.replace("of(0.1, 0)", "of(0.3, 0)"));
      await until(
        () => read("run?.text() === '..h.' && run.tick === 7").catch(() => false),
        "the same tick under the new code",
      );

      await dir.write(
        "game.ts",
        source.replace(
          "wraparound],",
          'function fragile(world) { if (world.tick === 5) throw new Error("ouch"); }],',
        ),
      );
      await page.getByText("System fragile failed on tick 5: ouch").waitFor();
      assert.equal(await read("run.tick"), 4);
      await dir.write("crash", (await downloaded(() => click("Download replay"))).text);
    },
  );
  assert.match(
    (await quadrille("replay", dir.file("crash"), "--game", dir.file("game.ts"))).err,
    /System fragile failed on tick 5: ouch/,
  );
});
