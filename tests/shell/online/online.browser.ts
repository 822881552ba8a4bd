import assert from "node:assert/strict";
import { replay } from "@quadrille/core";
import duel from "../../../games/skline/duel/game.ts";
import { seriousFindings } from "../../support/browser/axe.ts";
import { launchChromium } from "../../support/browser/chromium.ts";
import { startDelayProxy } from "../../support/net/delay_proxy.ts";
import { startDev } from "../../support/tools/dev_server.ts";
import { launchFirefox, until } from "../../support/browser/other_browsers.ts";
import { openTab, PHONE, type Tab } from "../../support/browser/page.ts";

/** Small, since several games are drawn at once with no GPU. */
const SMALL = {
  context: { viewport: { width: 640, height: 560 }, reducedMotion: "reduce" },
} as const;
const ENTER = "\uE007", DOWN = "\uE015";

async function openChromium() {
  const browser = await launchChromium("none");
  return Object.assign(browser, { [Symbol.asyncDispose]: () => browser.close() });
}

const linkOf = ({ page }: Tab) => page.locator(".q-invitation input").inputValue();
const seat = ({ page }: Tab, number: number) =>
  page.locator(".q-seats").last().locator("li").nth(number - 1);

/** Makes a room for two, in which two rounds win. */
async function hostDuel(tab: Tab) {
  await tab.go("#/skline-duel");
  await tab.page.getByRole("slider", { name: "First to" }).locator(".q-notches > span").nth(1)
    .click();
  await tab.click("Play online");
  await tab.click("2 players");
  return linkOf(tab);
}

/** The host turns toward the nearest wall, round after round, until the match is over. */
function loseDuel({ until, keys, read }: Tab) {
  return until(async () => (await keys("ArrowUp"), read(`run.status !== "playing"`)));
}

Deno.test("two pages play a duel through the relay at 100 ms; one reloads and returns; a third watches", async () => {
  await using dev = await startDev();
  await using proxy = await startDelayProxy(dev.url, 100);
  await using browser = await openChromium();
  const tabs = await Promise.all([0, 1, 2].map(() => openTab(proxy.url, browser, SMALL)));
  const [host, guest, third] = tabs;

  // The spectator has the arcade open already, and will paste the link into it.
  const [link] = await Promise.all([hostDuel(host), third.go("#/skline-duel")]);
  await guest.page.goto(link);
  await guest.page.getByLabel("Your name").fill("<i>Bo</i>");
  await guest.click("Ready");
  await seat(host, 2).filter({ hasText: /<i>Bo<\/i>ready\d+ ms/ }).waitFor();
  assert.ok(parseInt(await seat(host, 2).locator(".q-delay").innerText()) >= 100);
  await host.click("Ready");
  await guest.screen("match");

  // The guest's line is heading left already. A is the first player's key, and steers it too.
  await guest.page.keyboard.down("KeyA");
  await host.when(`run.world.input.held("left2")`);
  const setHidden = (hidden: boolean) =>
    guest.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await setHidden(true);
  const stood = Number(await guest.read("run.tick"));
  await host.when(`!run.world.input.held("left2") && run.tick > ${stood + 70}`);
  await setHidden(false);
  await guest.when(`run.tick > ${stood + 70}`);
  assert.equal(await guest.read(`run.world.input.held("left2")`), false);
  await guest.page.keyboard.up("KeyA");

  await guest.page.reload();
  await seat(guest, 2).filter({ hasText: "<i>Bo</i>(you)" }).waitFor();
  // On a slow machine, chance may have settled the match by now.
  await guest.page.keyboard.down("ArrowLeft");
  await host.when(`run.world.input.held("left2") || run.status !== "playing"`);
  await Promise.all([third.page.goto(link), loseDuel(host)]);
  await third.page.getByRole("dialog").getByText("You are watching.").waitFor();
  await Promise.all(tabs.map(({ screen }) => screen("matchOver")));
  const [hash, seed] = await host.read("[run.hash(), run.seed]") as [string, number];
  for (const tab of tabs) {
    assert.equal(await tab.read("run.hash()"), hash);
    await tab.page.getByText("The replay is in the library.").waitFor();
  }
  const recorded = replay(duel, await guest.read("run.record()") as string);
  assert.deepEqual([recorded.hash(), recorded.status], [hash, "won"]);

  await guest.click("Rematch");
  await seat(third, 2).filter({ hasText: "wants a rematch" }).waitFor();
  await host.click("Rematch");
  await Promise.all(tabs.map(({ when }) => when(`run.seed !== ${seed}`)));
  assert.equal(new Set(await Promise.all(tabs.map(({ read }) => read("run.seed")))).size, 1);

  await third.click("Game menu");
  await third.click("Leave");
  await third.click("Library");
  await third.page.getByText("Online: Player 1, <i>Bo</i>").waitFor();
  assert.equal(new URL(third.page.url()).hash, "#/skline-duel");
  assert.deepEqual(tabs.flatMap(({ errors }) => errors), []);
});

Deno.test("a lone shell plays turns by key and by touch, with no storage, clipboard or sharing, and axe finds nothing serious", async () => {
  await using dev = await startDev(["tests/shell/online/online_page.ts"]);
  await using browser = await openChromium();
  const host = await openTab(dev.url, browser, SMALL);
  const guest = await openTab(dev.url, browser, { context: PHONE }), findings: string[] = [];
  const audit = async (tab: Tab, screen: string) => {
    await tab.screen(screen);
    findings.push(...await seriousFindings(tab));
  };
  const fetched: string[] = [];
  host.page.on("request", (request) => fetched.push(request.url()));
  await guest.page.addInitScript(() => {
    const deny = {
      get: () => {
        throw new DOMException("Denied", "SecurityError");
      },
    };
    Object.defineProperty(globalThis, "sessionStorage", deny);
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    navigator.share = () => Promise.reject(new DOMException("Denied", "NotAllowedError"));
  });
  await Promise.all([host.go(), guest.go()]);
  await Promise.all([host.screen("title"), guest.screen("title")]);
  const before = fetched.length;
  await host.click("Play online");
  const link = await linkOf(host);
  assert.ok(
    fetched.slice(before).some((url) => /visit.*\.js$/.test(url)),
    "the netcode comes on need",
  );
  await audit(host, "room");

  await guest.page.goto(link);
  for (const button of ["Share", "Copy link"]) {
    await guest.click(button);
    await guest.page.getByText("The link is selected").waitFor();
    const selected = await guest.page.locator("input:focus").evaluate((
      { value, selectionStart, selectionEnd }: HTMLInputElement,
    ) => value.slice(selectionStart!, selectionEnd!));
    assert.equal(selected, link);
  }
  await guest.click("Ready");
  await host.keys("Enter");
  await audit(host, "match");
  await host.keys("KeyJ");
  await guest.when("run.score === 1");
  await guest.page.getByRole("button", { name: "Mark" }).tap();
  await host.when("run.score === 12");
  await guest.click("Game menu");
  await audit(guest, "matchMenu");
  await host.keys("KeyF");
  await audit(guest, "matchOver");
  assert.equal(await guest.read("run.score"), 121);

  await Promise.all([guest.click("Rematch"), host.click("Rematch")]);
  await host.screen("match");
  assert.deepEqual([...host.errors, ...guest.errors], []);
  await dev.stop();
  await host.page.getByRole("dialog", { name: "The match was cut off" }).waitFor();
  await audit(host, "matchOver");
  assert.deepEqual(findings, []);
});

Deno.test("one match pairs Chromium with Firefox", async () => {
  await using dev = await startDev();
  await using firefox = await launchFirefox({ webgpu: false });
  await using browser = await openChromium();
  const host = await openTab(dev.url, browser, SMALL);
  const read = (expression: string) =>
    firefox.evaluate(`import("/main.js").then(({ page }) => {
      const run = page.playing?.run;
      return ${expression};
    })`);
  const when = (expression: string) => until(() => read(expression), expression);
  const key = (type: string, value: string) =>
    firefox.act({ type: "key", id: "keys", actions: [{ type, value }] });

  await firefox.go(await hostDuel(host));
  await when(`document.activeElement.textContent === "Ready"`);
  await key("keyDown", ENTER);
  await key("keyUp", ENTER);
  await host.click("Ready");
  await when(`!!document.querySelector("[data-screen=match]")`);
  // This time it is the guest who turns into a wall.
  await until(async () => {
    await key("keyDown", DOWN);
    await key("keyUp", DOWN);
    return read(`run.status !== "playing"`);
  }, "the end");
  await host.when(`run.status !== "playing"`);
  const [hash, recording] = await read("[run.hash(), run.record()]");
  assert.equal(await host.read("run.hash()"), hash);
  assert.equal(replay(duel, recording).hash(), hash);
  assert.equal(await host.read(`run.world.input.age("down2") < run.tick`), true);
  assert.deepEqual(host.errors, []);
});
