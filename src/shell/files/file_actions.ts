// What the player can do with the run on screen: keep it, download it, or link to it.
import { titleOf } from "../cabinet/cabinet.ts";
import type { GameInPlay } from "../state/game_in_play.ts";
import type { Shell } from "../state/shell.ts";
import { copyText, download } from "./browser_files.ts";
import { whereKept } from "./item_actions.ts";
import { linkTo } from "./link.ts";

export { openFiles, openItem, watchText } from "./open_files.ts";

/** Local time, as 2024-03-09 18:02. */
export function formatTime(time: number): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

/** The game on the canvas: the viewer's, an online match, or else the player's own. */
export function gameOnScreen({ stage, viewer, games, matchGame }: Shell): GameInPlay {
  if (stage.screen.value.name === "watching") return viewer.shown.value!;
  return matchGame.value ?? games.current.value!;
}

/** The whole of the run on screen, wherever the viewer is in it. */
function wholeReplay({ stage: { run, screen } }: Shell): string {
  return screen.value.name === "watching" && run.tick < run.length
    ? run.write({ upTo: run.length })
    : run.record();
}

export async function downloadLibrary({ storage }: Shell): Promise<void> {
  download(await (await import("../storage/library_file.ts")).exportLibrary(storage));
}

export function downloadReplay(shell: Shell): void {
  shell.attempt(() =>
    download({ name: `${shell.cabinet.game.name}.replay`, text: wholeReplay(shell) })
  );
}

export async function copyLink(shell: Shell): Promise<void> {
  const { word } = shell, say = shell.notices.later();
  // On the button, Space would copy again instead of playing.
  document.activeElement?.closest<HTMLElement>(".q-shell")?.focus({ preventScroll: true });
  const link = linkTo(location.href, shell.cabinet.game.name, wholeReplay(shell));
  try {
    await copyText(link);
    say(word("linkCopied"));
  } catch {
    await shell.questions.ask({
      title: word("copyLink"),
      field: { label: word("linkField"), value: await link, long: true },
      options: [],
    });
  }
}

/** Asks for a name, and puts the run on screen in the library. */
export async function keepRun(shell: Shell, kind: "save" | "replay"): Promise<void> {
  const { data: { library }, questions, notices, word } = shell;
  // A double click asks once.
  if (questions.open) return;
  const { run, detail, origin } = gameOnScreen(shell);
  const text = kind === "save" ? run.save() : wholeReplay(shell);
  const value = `${detail || titleOf(shell.cabinet)} ${formatTime(Date.now())}`;
  const name = await questions.ask({
    title: word(kind === "save" ? "saveGame" : "saveReplay"),
    field: { label: word("name"), value },
    options: [word("save")],
  });
  if (name === undefined) return;
  notices.say(whereKept(shell, await library.add(kind, name.trim() || value, text, { origin })));
}
