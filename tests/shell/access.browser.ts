import assert from "node:assert/strict";
import { seriousFindings } from "../support/browser/axe.ts";
import { browserTest, PHONE, type Tab } from "../support/browser/page.ts";
import { SNAKE_MAP } from "../support/files/samples.ts";

const FLAT = { gpu: "none" } as const;

/** Goes to a control with the Tab key, and presses it with Enter. */
async function reach(
  { page, keys }: Tab,
  name: string | RegExp,
  role: "button" | "link" = "button",
) {
  const control = page.getByRole(role, { name, exact: true }).last();
  await control.waitFor();
  for (
    let tabs = 0;
    !await control.evaluate((element) => element === document.activeElement);
    tabs++
  ) {
    assert.ok(tabs < 60, `Tab never reaches ${name}`);
    await keys("Tab");
  }
  await keys("Enter");
}

for (const [size, context] of Object.entries({ desktop: {}, phone: PHONE })) {
  browserTest(`at ${size} size, keys alone reach every screen, and axe finds nothing serious`, {
    ...FLAT,
    context,
  }, async (tab) => {
    const { page, go, screen, keys, read, drop, when } = tab, findings = new Set<string>();
    const audit = async (name?: string) => {
      if (name) await screen(name);
      for (const finding of await seriousFindings(tab)) findings.add(finding);
    };
    const visit = async (button: string | RegExp, name: string) => {
      await reach(tab, button);
      await audit(name);
    };
    const open = async (title: string) => {
      await reach(tab, `Play ${title}`, "link");
      await audit("title");
    };
    await go();
    await page.locator(".q-card").first().waitFor();
    await audit();

    await open("SkLine");
    await visit("How to play", "help");
    await keys("Escape");
    await visit("Play", "playing");
    await keys("KeyP");
    await audit("paused");
    await reach(tab, "Save game");
    await page.getByRole("textbox").waitFor();
    await audit();
    await keys("Enter");
    await visit("Watch replay", "watching");
    await visit("Close", "paused");
    await reach(tab, "Resume");
    await read("void run.step(1000)");
    await audit("results");
    await visit("Ranking", "ranking");
    await keys("Escape");
    await visit("Menu", "title");
    await reach(tab, "Exit");

    await open("Sokoban");
    await visit("Levels", "levels");
    await visit("New level", "editor");
    await keys("Escape");
    await visit(/^Level 1:/, "playing");
    if (size === "phone") {
      await reach(tab, "More commands");
      await page.getByRole("menuitem", { name: "Hint" }).and(page.locator(":focus")).waitFor();
      await keys("Enter");
    } else await reach(tab, "Hint");
    await when("run.tick > 0");
    await reach(tab, "All games");

    await open("SnakeFoP");
    await visit("New config", "editor");
    await keys("Escape");
    await visit("New map", "editor");
    await keys("Escape");
    await drop("garden.map", SNAKE_MAP);
    await screen("library");
    await reach(tab, "Add note");
    await page.getByRole("textbox").waitFor();
    await page.keyboard.type("A note");
    await reach(tab, "Stick it on");
    await page.locator(".q-note").waitFor();
    await audit();
    await reach(tab, "All games");

    for (const title of ["qtSnake", "HitBricks"]) {
      await open(title);
      await visit("Play", "playing");
      await reach(tab, "All games");
    }
    await reach(tab, "Stress test", "link");
    await page.getByRole("slider").waitFor();
    await audit();
    assert.deepEqual([...findings], []);

    await page.evaluate(`void document.body.append(document.createElement("button"))`);
    assert.match((await seriousFindings(tab)).join(), /button-name/, "axe can find a fault");
  });
}

browserTest("with reduced motion, no demo plays and nothing sprays or shakes", {
  ...FLAT,
  context: { reducedMotion: "reduce" },
}, async (tab) => {
  const { page, go, screen, keys, read, pixels } = tab;
  const frames = (count: number) =>
    page.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);

  await go();
  await page.locator("canvas[data-renderer]").nth(5).waitFor();
  await frames(5);
  const before = await pixels(".q-cards");
  await frames(40);
  assert.ok((await pixels(".q-cards")).data.every((byte, i) => byte === before.data[i]));
  for (const reducedMotion of ["reduce", "no-preference"] as const) {
    await page.emulateMedia({ reducedMotion });
    await page.goto("about:blank");
    await go("#/skline?seed=3");
    await screen("title");
    await frames(30);
    assert.equal(await read("run.tick > 0"), reducedMotion !== "reduce");
    await keys("Enter");
    await screen("playing");
    // How many different pictures the frames after a crash show.
    const pictures = await read(`(async () => {
      run.step(1000);
      const seen = new Set();
      for (let frame = 0; frame < 12; frame++) {
        await new Promise(requestAnimationFrame);
        if (frame > 7) seen.add(document.querySelector("canvas").toDataURL());
      }
      return seen.size;
    })()`) as number;
    assert.equal(pictures > 1, reducedMotion !== "reduce");
  }
});

browserTest(
  "names and notes that look like markup stay text, and unsaved work is not left silently",
  FLAT,
  async (tab) => {
    const { page, go, screen, click, drop, notice } = tab,
      markup = `<img src=x onerror="console.error('ran')">`;
    await go();
    await page.getByRole("link", { name: "Play SnakeFoP" }).click();
    await click("New map");
    await page.getByRole("application").press("Space");
    await page.evaluate("history.back()");
    await click("Cancel");
    await drop("one.xsb", "#####\n#@$.#\n#####\n");
    await notice(/Sokoban's library/);
    await page.getByRole("textbox", { name: "Name" }).fill(markup);
    await click("Save");
    await click("Library");
    await click("Add note");
    await page.getByLabel("Note", { exact: true }).fill(markup);
    await click("Stick it on");
    await page.locator(".q-note").waitFor();
    await click("Delete note");
    await page.locator(".q-note.q-gone").waitFor();
    await click("Delete");
    await notice(`Deleted "${markup}".`);
    await click("Undo");
    await notice("Deleted the note.");
    await click("Undo");
    await page.locator(".q-gone").first().waitFor({ state: "detached" });
    assert.deepEqual(await page.locator(".q-item bdi, .q-note p").allTextContents(), [
      markup,
      markup,
    ]);
    assert.equal(await page.locator("img").count(), 0);

    await click("Edit");
    await screen("editor");
    await page.getByRole("application").press("Space");
    await page.evaluate("history.back()");
    await click("Discard");
    await page.getByRole("link", { name: "Play SnakeFoP" }).waitFor();
  },
);
