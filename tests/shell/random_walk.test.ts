import assert from "node:assert/strict";
import { createRandom, replay, resume } from "@quadrille/core";
import type { Cabinet } from "@quadrille/core/shell";
import { keepRun, openItem, watchText } from "../../src/shell/files/file_actions.ts";
import type { Room } from "../../src/shell/online/room.ts";
import { canTravel, showsMatch } from "../../src/shell/state/screen.ts";
import type { Unfinished } from "../../src/shell/storage/unfinished.ts";
import { actionsOf as shellActions, pauseForAbsence } from "../../src/shell/views/input/actions.ts";
import { tallyCabinet } from "../support/shell/cabinets.ts";
import { createNetwork, type OnlineTab, raceCabinet } from "../support/shell/online_shell.ts";
import { MemoryDatabase, openShell } from "../support/shell/shell.ts";

type Tab = Awaited<ReturnType<typeof openShell>>;

/** Nothing here waits on a clock, so this is enough for every write and every tab's news of it. */
async function drain() {
  for (let i = 0; i < 400; i++) await undefined;
}

/** Time passes only by being asked for, and no timer of the shell's fires, so a seed decides the walk. */
function stopClock() {
  const { now } = Date, { setInterval } = globalThis;
  let time = 0;
  Date.now = () => time++;
  globalThis.setInterval = (() => 0) as never;
  return { [Symbol.dispose]: () => void (Date.now = now, globalThis.setInterval = setInterval) };
}

/** What the shell says of a save that is stored. */
async function savedMessage(cabinet: Cabinet) {
  await using tab = await openShell(cabinet);
  tab.shell.games.start();
  keepRun(tab.shell, "save");
  await tab.answer("NAME");
  assert.ok(tab.shell.notices.message.value);
  return tab.shell.notices.message.value;
}

async function walk(cabinet: Cabinet, seed: number, saved: string, seen: Set<string>) {
  const random = createRandom(seed), database = new MemoryDatabase(), log: string[] = [];
  const tabs = [await openShell(cabinet, database), await openShell(cabinet, database)];
  /** The positions that the player reached and has not left, each as a game's id and its points. */
  const owed = new Set<string>();
  const finished = new Map<string, number>(), saves: string[] = [];
  /** Each as an id and points. Deleting may reach the database late, after another tab has opened it. */
  const deleted: string[] = [];
  const positions = ["", ""];
  let failRate = 0;
  database.refuses = (call) => random.float() < (call === "write" ? failRate : failRate / 4);

  const labelOf = ({ origin, text }: Unfinished) =>
    `${origin!.game} ${resume(cabinet.game, text).score}`;

  function actionsOf(
    { shell, tick, screen }: Tab,
    at: number,
  ): Record<string, false | (() => unknown)> {
    const { games, stage, viewer, notices, data: { shelf, unfinished, library } } = shell;
    const own = canTravel(stage.screen.value),
      inMenu = screen() === "title",
      watching = screen() === "watching";
    const anyOf = <T>(items: readonly T[], act: (item: T) => unknown) =>
      items.length > 0 && (() => act(random.pick(items)));
    return {
      play: screen() === "playing" && (() => tick("point")),
      playOn: screen() === "playing" && (() => [1, 2].forEach(() => tick("point"))),
      end: screen() === "playing" && (() => tick(random.pick(["win", "lose"]))),
      start: inMenu && (() => games.start()),
      pick: !!shelf && (inMenu || own) && (() => games.pick(shelf.placeOf(random.range(0, 1)))),
      restart: own && (() => games.restart()),
      pause: () => games.pause(),
      resume: () => stage.send({ type: "resume" }),
      title: own && (() => stage.send({ type: "title" })),
      back: own &&
        (() =>
          cabinet.game.turnBased
            ? games.travel((run) => random.pick([() => run.undo(), () => run.redo()])())
            : (games.holdRewind(true), tick(), games.holdRewind(false))),
      watch: own && (() => (viewer.openOwn(), viewer.holdAt(random.range(0, 3)))),
      takeOver: watching && (() => viewer.takeOver()),
      closeViewer: watching && (() => viewer.close()),
      continue: inMenu && anyOf(unfinished.all.value, (kept) => games.continueUnfinished(kept)),
      discard: inMenu &&
        anyOf(unfinished.all.value, (kept) => (deleted.push(labelOf(kept)), games.discard(kept))),
      undo: notices.undoable.value.length > 0 && (() => notices.undo()),
      save: own && (() => keepRun(shell, "save")),
      load: inMenu && anyOf(library.items.value, (item) => openItem(shell, item)),
      keepUp: () => shell.keepUp(),
      weather: () => failRate = random.pick([0, 0.3, 1]),
      // The page asks before it closes on anything unsaved, and the player then stays.
      reload: async () => {
        await shell.keepUp();
        if (shell.storage.holdsUnsaved) return;
        await tabs[at][Symbol.asyncDispose]();
        tabs[at] = await openShell(cabinet, database);
      },
    };
  }

  for (let step = 0; step < 150; step++) {
    const at = +(random.float() < 0.3),
      { shell, screen } = tabs[at],
      { games, notices, questions } = shell;
    const [name, act] = random.pick(
      Object.entries(actionsOf(tabs[at], at)).filter(([, act]) => act),
    );
    log.push(`${at}:${name}`);
    const offers = notices.undoable.value,
      before = games.current.value;
    const done = (act as () => unknown)();
    await drain();
    if (name === "save") saves.push(`Save ${step}`);
    questions.open?.answer(
      name === "save" ? saves.at(-1) : random.pick([...questions.open.options, undefined]),
    );
    await done;
    await drain();
    seen.add(name).add(screen());
    const trail = `seed ${seed}: ${log.slice(-25).join(" ")}`;
    assert.notEqual(screen(), "failed", trail);

    if (name === "save" && notices.message.value === saved.replace("NAME", saves.at(-1)!)) {
      assert.ok(
        database.under("item/").some((item) => item.name === saves.at(-1)),
        `Falsely saved, ${trail}`,
      );
    }
    assert.ok(!shell.storage.holdsUnsaved || shell.storage.failing.value, `No warning, ${trail}`);

    // A position is left by moving on from it, or else only with an undo on offer.
    const game = games.current.value;
    if (name !== "discard" && notices.undoable.value.some((offer) => !offers.includes(offer))) {
      seen.add("an undo on offer");
      owed.delete(positions[at]);
    }
    if (!game || !shell.stage.inGame || screen() === "watching") continue;
    const { origin: { game: id }, run } = game, position = `${id} ${run.score}`;
    const restartsInPlace = name === "restart" && before!.run === run;
    if (["play", "playOn", "end", "back"].includes(name) || restartsInPlace) {
      owed.delete(positions[at]);
      if (run.status === "playing" && run.score > 0) owed.add(position);
      if (name === "end") finished.set(id, Math.max(run.score, finished.get(id) ?? 0));
    }
    positions[at] = position;
  }

  failRate = 0;
  for (let round = 0; round < 2; round++) {
    for (const { shell } of tabs) await shell.keepUp(), await drain();
  }
  for (const tab of tabs) {
    assert.equal(tab.shell.storage.holdsUnsaved, false);
    await tab[Symbol.asyncDispose]();
  }
  const trail = `seed ${seed}: ${log.join(" ")}`;
  const kept = [
    ...["current/", "item/"].flatMap((prefix) => database.under(prefix)).map(labelOf),
    ...deleted,
  ];
  for (const position of owed) {
    assert.ok(kept.includes(position), `Lost the game ${position}, ${trail}`);
    seen.add("a game owed");
  }
  const rows = database.under("ranking/").flat();
  for (const [id, best] of finished) {
    assert.deepEqual(rows.filter(({ origin }) => origin.game === id).map(({ score }) => score), [
      best,
    ], trail);
  }
  assert.deepEqual(database.under("item/").map(({ name }) => name).sort(), saves.sort(), trail);
}

Deno.test("a random walk in two tabs, with storage that fails, loses nothing and says no false 'saved'", async () => {
  const seen = new Set<string>();
  using _clock = stopClock();
  for (
    const cabinet of [
      tallyCabinet(),
      tallyCabinet({ levels: true }),
      tallyCabinet({ turnBased: true, levels: true }),
    ]
  ) {
    const saved = await savedMessage(cabinet);
    for (let seed = 0; seed < 20; seed++) {
      await walk({ ...cabinet, endDelay: 1000 }, seed, saved, seen);
    }
  }
  for (
    const wanted of [
      "takeOver",
      "undo",
      "discard",
      "load",
      "reload",
      "results",
      "an undo on offer",
      "a game owed",
    ]
  ) {
    assert.ok(seen.has(wanted), wanted);
  }
});

async function walkOnline(cabinet: Cabinet, seed: number, seen: Set<string>) {
  await using network = createNetwork(seed);
  const random = createRandom(seed), log: string[] = [];
  const { host, guest } = await network.meet(cabinet), { link } = host.room;
  const tabs = [host, guest, await network.openTab(cabinet)];
  /** For each tab, the seeds of the matches whose end it has shown. */
  const ends = tabs.map(() => new Set<number>());

  function actionsOf(tab: OnlineTab, at: number): Record<string, false | (() => unknown)> {
    const { shell, screen } = tab, { stage, online, viewer } = shell, { room } = online;
    const offered = Object.values(shellActions(shell)).filter((act) => act);
    const everyone = (act: (room: Room) => void) => () =>
      tabs.forEach(({ shell }) => shell.online.room && act(shell.online.room));
    return {
      point: () => tab.press("KeyA"),
      win: screen() === "match" && (() => tab.press("KeyS")),
      ready: !!room && (() => room.setReady(random.float() < 0.8)),
      allReady: everyone((room) => room.setReady(true)),
      wait: () => network.pass(1500),
      shellKey: () => random.pick(offered)(),
      blur: () => pauseForAbsence(shell),
      help: () => stage.send({ type: "open", dialog: "help" }),
      close: () => stage.send({ type: "close" }),
      results: () => stage.send({ type: "showResults" }),
      rename: screen() === "room" && (() => online.rename(`Tab ${log.length}`)),
      watch: screen() === "matchOver" && (() => watchText(shell, room!.replay())),
      takeOver: screen() === "watching" && (() => viewer.takeOver()),
      drop: () => tab.drop(),
      reload: async () => tabs[at] = await tab.reload(),
      leave: random.float() < 0.3 && (() => stage.send({ type: "title" })),
      solo: screen() === "title" && (() => shell.games.start()),
      join: !room && (() => (tab.page.address = link, online.followLink())),
      takeSeat: !!room && !tab.status.seat && (() => room.rejoin()),
    };
  }

  for (let step = 0; step < 80; step++) {
    const at = random.range(0, 2);
    const [name, act] = random.pick(
      Object.entries(actionsOf(tabs[at], at)).filter(([, act]) => act),
    );
    log.push(`${at}:${name}`);
    await (act as () => unknown)();
    await network.pass(150);
    const trail = `seed ${seed}: ${log.slice(-25).join(" ")}`;
    for (const [i, { shell, display, screen, page, replays }] of tabs.entries()) {
      const shown = shell.stage.screen.value, status = shell.online.room?.status.value;
      seen.add(name).add(screen());
      assert.notEqual(screen(), "failed", trail);
      assert.deepEqual([!!status, page.address === link], [shell.inRoom, shell.inRoom], trail);
      assert.notEqual(status?.state, "desynced", trail);
      assert.equal(!display.controls.enabled, showsMatch(shown) && !!shown.dialog, trail);
      if (shell.inRoom) assert.equal(!!display.driver, showsMatch(shown), trail);
      if (showsMatch(shown)) {
        assert.equal(display.run, shell.matchGame.value!.run, trail);
        assert.deepEqual(
          [display.paused, display.demo, display.playback],
          [false, false, 0],
          trail,
        );
        assert.equal(shown.name === "match", /starting|playing/.test(status!.state), trail);
      }
      if (status?.state === "over") ends[i].add(shell.matchGame.value!.run.seed);
      const kept = replays().map(({ text }) => replay(cabinet.game, text, { tick: 0 }).seed);
      assert.deepEqual(kept, [...ends[i]], trail);
    }
  }
}

Deno.test("a random walk through an online room never holds the match, and keeps each end once", async () => {
  const seen = new Set<string>();
  using _clock = stopClock();
  for (let seed = 0; seed < 8; seed++) {
    await walkOnline(raceCabinet({ turnBased: seed % 2 === 1 }), seed, seen);
  }
  const wanted = "room match matchMenu matchEnding matchOver watching playing leave join takeSeat";
  assert.deepEqual(wanted.split(" ").filter((name) => !seen.has(name)), []);
});
