import assert from "node:assert/strict";
import { defineGame, localPlayer, playerArrows, replay } from "@quadrille/core";
import { DesyncError, MatchError } from "../../../src/net/client/match_error.ts";
import { controlsOf } from "../../../src/shell/cabinet/control_names.ts";
import { createWording } from "../../../src/shell/cabinet/wording.ts";
import { ONLINE_WORDS } from "../../../src/shell/cabinet/words/online.ts";
import { openFiles, watchText } from "../../../src/shell/files/file_actions.ts";
import { perform } from "../../../src/shell/files/perform.ts";
import { roomAddress } from "../../../src/shell/online/addresses.ts";
import { troubleOf } from "../../../src/shell/online/trouble.ts";
import { exportLibrary, readEntries } from "../../../src/shell/storage/library_file.ts";
import { actionsOf, pauseForAbsence } from "../../../src/shell/views/input/actions.ts";
import { tallyCabinet } from "../../support/shell/cabinets.ts";
import {
  createNetwork,
  type OnlineTab,
  PAGE,
  Points,
  raceCabinet,
} from "../../support/shell/online_shell.ts";

const race = raceCabinet();
const points = ({ display }: OnlineTab) => display.run.world.get(Points);
const names = ({ status }: OnlineTab) => status.players.map((player) => player?.name);

Deno.test("a relay's address may be ws, http or relative, and anything else is refused", () => {
  const addressOf = (relay: string) => roomAddress(relay, `${PAGE}index.html#/race`, "abc");
  assert.equal(addressOf("relay/"), "wss://games.test/arcade/relay/abc");
  assert.equal(addressOf("/relay?key=1"), "wss://games.test/relay/abc?key=1");
  assert.equal(addressOf("http://127.0.0.1:8080"), "ws://127.0.0.1:8080/abc");
  assert.equal(addressOf("wss://relay.test"), "wss://relay.test/abc");
  assert.equal(addressOf("ws-relay"), "wss://games.test/arcade/ws-relay/abc");
  for (const bad of ["ftp://relay.test", "ws://"]) {
    assert.throws(() => addressOf(bad), /is not a relay's address/);
  }
});

Deno.test("online play needs a relay and a second player, and a link says what is missing", async () => {
  await using network = createNetwork();
  assert.equal((await network.openTab(race)).shell.online.offered, true);
  for (
    const [cabinet, relay, room, offered, said] of [
      [race, "", "race?room=abc", false, ONLINE_WORDS.onlineNoRelay],
      [tallyCabinet(), "/relay", "tally?room=abc", false, ONLINE_WORDS.onlineNotForGame],
      [race, "/relay", "race?room=a/b", true, ONLINE_WORDS.onlineBadLink],
    ] as const
  ) {
    const { shell, screen } = await network.openTab(cabinet, {
      relay,
      address: `${PAGE}#/${room}`,
    });
    assert.deepEqual([shell.online.offered, screen(), shell.notices.message.value], [
      offered,
      "title",
      said,
    ]);
  }
  const lost = await network.openTab(race, { address: `${PAGE}#/race?room=abc` });
  await network.pass();
  assert.equal(lost.status.trouble?.text, ONLINE_WORDS.roomGone);
  assert.equal(network.rooms!.count, 0);
});

Deno.test("the host picks from the numbers that the game allows, and the room has the host's level", async () => {
  await using network = createNetwork();
  const host = await network.openTab(race), { online, questions, data } = host.shell;
  online.host();
  assert.deepEqual(questions.open!.options, ["2 players", "3 players"]);
  await host.answer();
  assert.equal(host.screen(), "title");
  data.shelf!.goTo(data.shelf!.placeOf(1));
  await online.host();
  await network.pass();
  assert.match(host.page.address, /^https:\/\/games\.test\/arcade\/#\/race\?room=\w{25}$/);
  const guest = await network.openTab(race, { address: host.room.link });
  await network.pass();
  assert.deepEqual([guest.screen(), guest.status.seat, guest.room.detail.value], [
    "room",
    2,
    "Goal b",
  ]);
  assert.equal(guest.status.players.length, 2);
});

Deno.test("a new name keeps the seat and the readiness, and is remembered", async () => {
  await using network = createNetwork();
  const { host, guest } = await network.meet(race);
  guest.room.setReady(true);
  guest.shell.online.rename("  <b>Bo</b> ");
  await network.pass();
  assert.deepEqual([names(host), host.status.players[1]!.ready], [["", "<b>Bo</b>"], true]);
  const again = await guest.reload();
  await network.pass();
  assert.deepEqual([again.status.seat, names(again)], [2, ["", "<b>Bo</b>"]]);
});

for (const turnBased of [false, true]) {
  const kind = turnBased ? "turn-based" : "real-time";
  Deno.test(`a ${kind} match is one replay for each who saw it, and a rematch starts for all`, async () => {
    await using network = createNetwork();
    const cabinet = raceCabinet({ turnBased }), started = await network.start(cabinet);
    let { host, guest } = started;
    // Each player has the keys of both.
    host.press("KeyP");
    for (const code of ["KeyA", "KeyP"]) guest.press(code), await network.pass();
    guest = await guest.reload();
    const third = await network.openTab(cabinet, { address: host.room.link });
    await network.pass();
    assert.deepEqual([guest.status.seat, third.status.seat, host.status.spectators], [
      2,
      undefined,
      1,
    ]);
    third.press("KeyA");
    guest.press("KeyS");
    await network.pass(1000);
    assert.equal(host.screen(), "matchEnding");
    const hash = host.display.run.hash();
    assert.deepEqual(points(host), { first: 1, second: 2, holding: false });
    host = await host.reload();
    await network.pass(1000);
    const tabs = [host, guest, third];
    for (const { shell, replays, database, screen } of tabs) {
      shell.stage.send({ type: "showResults" });
      assert.equal(screen(), "matchOver");
      assert.deepEqual(replays().map(({ text }) => replay(cabinet.game, text).hash()), [hash]);
      await shell.keepUp();
      assert.deepEqual(["current/", "ranking/", "best/"].flatMap((key) => database.under(key)), []);
      assert.equal(
        readEntries(await exportLibrary(shell.storage)).filter(([key]) => key.startsWith("item/"))
          .length,
        1,
      );
    }

    await watchText(third.shell, third.room.replay());
    await network.pass(2500);
    assert.deepEqual([third.screen(), third.display.run.tick], ["watching", 0]);
    assert.equal(actionsOf(third.shell).takeOver, undefined);
    host.room.setReady(true);
    await network.pass();
    assert.deepEqual([guest.screen(), guest.status.players[0]!.ready], ["matchOver", true]);
    guest.room.setReady(true);
    await network.pass();
    assert.deepEqual(
      tabs.map(({ screen, status }) => `${screen()} ${status.state}`),
      Array(3).fill("match starting"),
    );
    assert.equal(new Set(tabs.map(({ display }) => display.run.seed)).size, 1);
  });

  Deno.test(`nothing acts on one side of a ${kind} match, and it goes on under the menu`, async () => {
    await using network = createNetwork();
    const { host, guest } = await network.start(raceCabinet({ turnBased }));
    const { shell, display } = guest, { run } = display;
    const offered = Object.entries(actionsOf(shell)).filter(([, act]) => act).map(([name]) => name);
    assert.deepEqual(offered, ["mute", "menu"]);
    pauseForAbsence(shell);
    shell.games.holdRewind(true);
    await perform(shell, shell.cabinet.commands![0]);
    await openFiles(shell, [{ name: "a.replay", text: guest.room.replay() }]);
    assert.deepEqual([guest.screen(), shell.notices.message.value], [
      "match",
      ONLINE_WORDS.onlineNoFiles,
    ]);

    guest.hold("KeyP");
    await network.pass();
    assert.deepEqual(points(host), { first: 0, second: 1, holding: !turnBased });
    actionsOf(shell).menu!();
    guest.press("KeyA");
    host.press("KeyA");
    await network.pass();
    assert.deepEqual([guest.screen(), points(guest)], ["matchMenu", {
      first: 1,
      second: 1,
      holding: false,
    }]);
    guest.room.setReady(true);
    await network.pass();
    assert.equal(display.run, run);
    host.room.setReady(true);
    await network.pass(2000);
    guest.press("KeyA");
    await network.pass();
    assert.deepEqual([guest.screen(), points(host)], ["match", {
      first: 0,
      second: 1,
      holding: false,
    }]);
    assert.deepEqual(guest.replays(), []);
  });
}

Deno.test("a seat has the player's own keys, and the game has its own back afterwards", async () => {
  await using network = createNetwork();
  const { host, guest } = await network.start(race), { shell, display } = guest;
  shell.data.keys.bind("point1", "KeyJ", "KeyA");
  assert.deepEqual(controlsOf(shell.bound, shell.word), [["J / P / X", "point"], [
    "S / O / C",
    "win",
  ]]);
  for (const code of ["KeyA", "KeyJ"]) guest.press(code), await network.pass();
  assert.equal(points(host).second, 1);
  shell.stage.send({ type: "title" });
  assert.deepEqual(display.controls.actions, shell.bound.game.actions);
  assert.deepEqual([display.controls.actions.point1.keys, display.driver], [["KeyJ"], undefined]);
});

Deno.test("closing the tab keeps the seat, Leave gives it up, and a stale secret joins afresh", async () => {
  await using network = createNetwork();
  const { host, guest } = await network.start(race), { link } = host.room;
  const stale = new Map(guest.session);
  await guest[Symbol.asyncDispose]();
  const third = await network.openTab(race, { address: link });
  await network.pass();
  assert.deepEqual([host.status.players[1]!.present, third.status.seat], [false, undefined]);
  const back = await guest.reload();
  await network.pass();
  back.shell.stage.send({ type: "title" });
  await network.pass();
  assert.deepEqual([back.page.address, host.status.players[1]], [`${PAGE}#/race`, undefined]);
  third.room.rejoin();
  await network.pass();
  assert.deepEqual([third.screen(), third.status.seat], ["match", 2]);
  const late = await network.openTab(race, { address: link, session: stale });
  await network.pass();
  assert.deepEqual([late.screen(), late.status.seat, late.status.trouble], [
    "match",
    undefined,
    undefined,
  ]);
});

Deno.test("a link that is pasted during a game leaves that among the unfinished ones", async () => {
  await using network = createNetwork();
  const { host } = await network.start(race), tab = await network.openTab(race);
  tab.shell.games.start();
  tab.turns("point1", "point2");
  tab.page.address = host.room.link;
  await tab.shell.online.followLink();
  await network.pass(1000);
  assert.equal(tab.screen(), "match");
  tab.shell.stage.send({ type: "title" });
  const [kept, ...others] = tab.database.under("current/");
  await tab.shell.games.continueUnfinished(kept);
  assert.deepEqual([tab.display.run.score, others], [2, []]);
});

Deno.test("a dropped link comes back, and a relay that dies loses the match", async () => {
  for (const end of ["stops", "dies", "restarts"]) {
    await using network = createNetwork();
    const { guest } = await network.start(race);
    guest.drop();
    assert.deepEqual([guest.screen(), guest.status.connected], ["match", false]);
    await network.pass(1000);
    assert.equal(guest.status.connected, true);
    if (end === "stops") network.rooms!.stop();
    else network.rooms = end === "dies" ? undefined : network.startRelay(), guest.drop();
    await network.pass(end === "dies" ? 65_000 : 1000);
    assert.deepEqual([guest.screen(), guest.status.trouble?.title], [
      "matchOver",
      "The match was cut off",
    ]);
    assert.ok(replay(race.game, guest.room.replay()).tick > 20);
  }
});

Deno.test("a match that was cut off keeps its replay for as long as trying again fails", async () => {
  await using network = createNetwork();
  const { guest } = await network.start(race);
  network.rooms = undefined;
  guest.drop();
  await network.pass(65_000);
  const played = guest.room.replay();
  for (const cause of [ONLINE_WORDS.relayDead, ONLINE_WORDS.roomGone]) {
    guest.room.rejoin();
    await network.pass(65_000);
    assert.deepEqual([guest.status.trouble?.text, guest.room.hasReplay], [cause, true]);
    network.rooms = network.startRelay();
  }
  await guest.room.keepReplay();
  assert.deepEqual(guest.replays().map(({ text }) => text), [played]);
  assert.equal(guest.room.kept.value, ONLINE_WORDS.matchKept);
});

for (const turnBased of [false, true]) {
  const kind = turnBased ? "turn-based" : "real-time";
  Deno.test(`one who takes a seat after a ${kind} match is none of its players, until the next`, async () => {
    await using network = createNetwork();
    const cabinet = raceCabinet({ turnBased }), { host, guest } = await network.start(cabinet);
    const you = ({ display }: OnlineTab) => localPlayer(display.run.world);
    guest.shell.stage.send({ type: "title" });
    await network.pass();
    let during = await network.openTab(cabinet, { address: host.room.link });
    await network.pass();
    let after = await network.openTab(cabinet, { address: host.room.link });
    await network.pass();
    assert.equal(you(during), 2);
    host.press("KeyS");
    await network.pass(1000);
    host.shell.stage.send({ type: "title" });
    await network.pass();
    after.room.rejoin();
    for (let visit = 0; visit < 2; visit++) {
      await network.pass(1000);
      assert.deepEqual([after.status.seat, you(after), you(during)], [1, undefined, 2]);
      [during, after] = [await during.reload(), await after.reload()];
    }
    await network.pass(1000);
    for (const { room } of [during, after]) room.setReady(true);
    await network.pass(2000);
    after.press("KeyS");
    await network.pass(1000);
    assert.deepEqual([after.status.state, you(after)], ["over", 1]);
  });
}

Deno.test("a desync names its tick and component, and its replay can be kept", async () => {
  await using network = createNetwork();
  const { host, guest } = await network.start(raceCabinet({ bonus: 1 }), race);
  host.press("KeyA");
  await network.pass(2000);
  assert.equal(guest.screen(), "matchOver");
  assert.match(guest.status.trouble!.text, /at tick \d+, in Points\./);
  assert.deepEqual(guest.replays(), []);
  for (let i = 0; i < 2; i++) await guest.room.keepReplay();
  assert.deepEqual(guest.replays().map(({ text }) => replay(race.game, text).score), [1]);
});

Deno.test("a refusal that this page has no words for shows the relay's own", () => {
  const word = createWording();
  assert.equal(troubleOf(new MatchError("new" as never, "Go away"), true, word).text, "Go away");
  assert.doesNotMatch(troubleOf(new DesyncError(3, 0, []), true, word).text, /in \.|\{/);
});

Deno.test("a game with playerArrows and no settings needs no change", async () => {
  await using network = createNetwork();
  const actions = { ...playerArrows(1), ...playerArrows(2) };
  const game = defineGame({ name: "plain", field: { width: 1, height: 1 }, actions, systems: [] });
  const host = await network.openTab({ game });
  await host.shell.online.host();
  await network.pass();
  const guest = await network.openTab({ game }, { address: host.room.link });
  await network.pass();
  for (const { room } of [host, guest]) room.setReady(true);
  await network.pass(2000);
  guest.hold("KeyW");
  await network.pass();
  assert.deepEqual(["up1", "up2"].map((name) => host.display.run.world.input.held(name)), [
    false,
    true,
  ]);
  assert.equal(guest.shell.bound.game.actions.up2.button, "up");
});

Deno.test("a button that names another player's action works the seat's own", async () => {
  await using network = createNetwork();
  const { host, guest } = await network.start(race);
  guest.display.controls.down("hotspot", ["point1"]);
  await network.pass();
  assert.deepEqual(points(host), { first: 0, second: 1, holding: true });
  guest.display.controls.up("hotspot");
  host.display.controls.tap(["point2"]);
  await network.pass();
  assert.deepEqual(points(guest), { first: 1, second: 1, holding: false });
});
