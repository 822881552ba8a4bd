/**
 * What surrounds a game in a page: menus, pause, touch buttons, levels and a ranking.
 *
 * @module
 */
export type { Cabinet, Card, Choice, KeptProgress } from "../src/shell/cabinet/cabinet.ts";
export type { Level, Levels, LevelSet, Solution } from "../src/shell/cabinet/levels.ts";
export { play, type Playing, type PlayOptions } from "../src/shell/views/play.ts";
export type {
  Command,
  CommandContext,
  CommandIcon,
  CommandRole,
} from "../src/shell/cabinet/commands.ts";
export type {
  Brush,
  Exporter,
  FormEditor,
  Grid,
  GridEditor,
  Importer,
  ImportTarget,
  ItemKind,
  Problem,
  Task,
  TextFile,
} from "../src/shell/cabinet/editor_types.ts";
export type { Gestures } from "../src/shell/cabinet/gestures.ts";
export type { Phrase, Words } from "../src/shell/cabinet/wording.ts";
export { WORDS } from "../src/shell/cabinet/words.ts";
