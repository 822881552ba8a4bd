// Files in format 1, as players hold them. Never make them again: they must open in every release.
import type { Game } from "@quadrille/core";
import skline from "../../games/skline/game.ts";
import sklineReplay from "./skline.replay" with { type: "text" };
import sklineSave from "./skline.save" with { type: "text" };
import sokoban from "../../games/sokoban/game.ts";
import sokobanReplay from "./sokoban.replay" with { type: "text" };
import sokobanSave from "./sokoban.save" with { type: "text" };
import hitbricks from "../../games/hitbricks/game.ts";
import hitbricksReplay from "./hitbricks.replay" with { type: "text" };
import hitbricksSave from "./hitbricks.save" with { type: "text" };
import snakefop from "../../games/snake/snakefop/game.ts";
import snakefopReplay from "./snakefop.replay" with { type: "text" };
import snakefopSave from "./snakefop.save" with { type: "text" };
import qtsnake from "../../games/snake/qtsnake/game.ts";
import qtsnakeReplay from "./qtsnake.replay" with { type: "text" };
import qtsnakeSave from "./qtsnake.save" with { type: "text" };

export const STORED: { game: Game; replayText: string; saveText: string; hash: string }[] = [
  { game: skline, replayText: sklineReplay, saveText: sklineSave, hash: "5ca02d250fa066df" },
  { game: sokoban, replayText: sokobanReplay, saveText: sokobanSave, hash: "9c6a86b37d7c8f0a" },
  {
    game: hitbricks,
    replayText: hitbricksReplay,
    saveText: hitbricksSave,
    hash: "3d4179b62b72074c",
  },
  { game: snakefop, replayText: snakefopReplay, saveText: snakefopSave, hash: "e26834918a2ffc77" },
  { game: qtsnake, replayText: qtsnakeReplay, saveText: qtsnakeSave, hash: "b266bbacd356e1d4" },
];
