// The solutions of a level, the player's own and its file's: listing, watching and exporting them.
import type { CommandContext, Level as ListedLevel, TextFile } from "@quadrille/core/shell";
import { counted } from "./board.ts";
import type { Level, StoredSolution } from "./files/collection.ts";
import { sourceOf } from "./files/level_set.ts";
import { readLurd, withoutHeading } from "./files/lurd.ts";
import { writeCollection, writeCompact } from "./files/write.ts";
import { followMoves } from "./follow_moves.ts";
import { movesOf } from "./history.ts";
import type { SokobanSettings } from "./settings.ts";
import { watchMoves } from "./watch_moves.ts";

type Context = CommandContext<SokobanSettings>;

/** Each is played through to count it, so a file cannot make the list slow. */
const MOST_LISTED = 20;
const PASTE = "Paste one";

/** What the player's solutions are called: a lone best, or those by moves and by pushes. */
const NAMES = [["My best"], ["My fewest moves", "My fewest pushes"]];
/** As other programs label them in SOK. */
const LABELS = [["Best Solution"], ["Solution/Moves", "Solution/Pushes"]];

/** The level on screen, even if it is of no set. */
function levelOf({ level, run }: Context): ListedLevel<SokobanSettings> {
  return level ?? { title: "Level", settings: run.settings };
}

async function ownSolutions(
  context: Context,
  level: ListedLevel<SokobanSettings>,
): Promise<(StoredSolution & { name: string })[]> {
  const own = (await context.solutionsOf(level))
    .toSorted((a, b) => a.counts.Moves - b.counts.Moves).slice(0, 2);
  return own.map(({ text, counts }, i) => ({
    name: NAMES[own.length - 1][i],
    label: `${LABELS[own.length - 1][i]} ${counts.Moves}/${counts.Pushes}`,
    moves: text,
  }));
}

/** Moves by the text of their buttons. A file's labels are not trusted, so the counts are ours. */
async function listSolutions(context: Context): Promise<Map<string, string>> {
  const level = levelOf(context), { rows, solutions } = sourceOf(level);
  const given = [...new Set(solutions.map(({ moves }) => moves))].slice(0, MOST_LISTED);
  const all = [
    ...await ownSolutions(context, level),
    ...given.map((moves, i) => ({
      name: given.length > 1 ? `File ${i + 1}` : "From its file",
      moves,
    })),
  ];
  return new Map(all.map(({ name, moves: lurd }) => {
    const { moves, pushes, solved } = followMoves(rows, lurd);
    const counts = `${counted(moves, "move")}, ${counted(pushes, "push", "pushes")}`;
    return [`${name}: ${solved ? counts : "unfinished"}`, lurd];
  }));
}

export async function watchSolution(context: Context): Promise<void> {
  const { file, ask, pick } = context, known = file ? new Map() : await listSolutions(context);
  const chosen = known.size > 0 ? await pick("Watch a solution", [...known.keys(), PASTE]) : PASTE;
  if (known.has(chosen)) return watchMoves(context, readLurd(known.get(chosen)), "start");
  const lurd = chosen && (file?.text ?? await ask("Watch a solution", "Moves, as LURD"));
  if (lurd?.trim()) await watchMoves(context, readLurd(withoutHeading(lurd)));
}

/** A level with the player's solutions before its file's, and none twice. */
async function withOwn(context: Context, level: ListedLevel<SokobanSettings>): Promise<Level> {
  const source = sourceOf(level), own = await ownSolutions(context, level);
  const given = source.solutions.filter(({ moves }) => !own.some((mine) => mine.moves === moves));
  return { ...source, solutions: [...own, ...given] };
}

/** The level with its solutions, and with the game on screen if that is none of them. */
async function levelAsSok(context: Context): Promise<TextFile> {
  const { run, set } = context, level = await withOwn(context, levelOf(context));
  const moves = movesOf(run), label = run.status === "won" ? "Solution" : "SaveGame";
  const isNew = moves && !level.solutions.some((other) => other.moves === moves);
  const levels = [{
    ...level,
    solutions: [...isNew ? [{ label, moves }] : [], ...level.solutions],
  }];
  const { title = "Level", credit = "" } = set ?? {};
  return { name: "level.sok", text: writeCollection({ title, credit, levels }, true) };
}

async function setAsSok(context: Context): Promise<TextFile> {
  const { title, credit = "", levels: listed } = context.set!;
  const levels = await Promise.all(listed.map((level) => withOwn(context, level)));
  return {
    name: `${title.replace(/\.(sok|slc|txt|xsb)$/i, "")}.sok`,
    text: writeCollection({ title, credit, levels }, true),
  };
}

export async function exportLevel(context: Context): Promise<void> {
  const { run, set, pick, download } = context, rows = run.settings.board.split("\n");
  const levels = [{ title: null, rows, solutions: [] }];
  const formats: Record<string, () => TextFile | Promise<TextFile>> = {
    "XSB": () => ({
      name: "level.xsb",
      text: writeCollection({ title: "Level", credit: "", levels }, false),
    }),
    "SOK with my moves": () => levelAsSok(context),
    ...set && { "Whole set as SOK": () => setAsSok(context) },
    "My moves as LURD": () => ({ name: "moves.txt", text: `${movesOf(run)}\n` }),
    "Compact string": () => ({ name: "level.txt", text: `${writeCompact(rows)}\n` }),
  };
  const format = await pick("Export", Object.keys(formats));
  if (format) download(await formats[format]());
}
