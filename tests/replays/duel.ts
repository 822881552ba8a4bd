// A match of four in which every kind of pickup is taken. Never make it again.
import game from "../../games/skline/duel/game.ts";
import replayText from "./skline-duel.replay" with { type: "text" };

export const DUEL = { game, replayText, hash: "5fdad390c0d3535a" };
