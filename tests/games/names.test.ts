import assert from "node:assert/strict";
import { type Pen, simulate } from "@quadrille/core";
import snakefop from "../../games/snake/snakefop/game.ts";

Deno.test("SnakeFoP shows names in any script, and cuts a long one between characters", () => {
  const settings = { configName: "Größe 蛇", mapName: "🐍".repeat(40) };
  const run = simulate(snakefop, { settings }), shown: string[] = [];
  const area = { x: 0, y: 0, width: 28, height: 17 };
  const pen = { area, text: (text: string) => void shown.push(text) } as unknown as Pen;
  snakefop.hud!(run.world, pen, {
    settings: run.settings,
    aspect: 2,
    progress: 1,
    placeOf: () => area,
  });
  assert.deepEqual(shown.slice(4, 7), ["CONFIG", "Größe 蛇", "MAP"]);
  assert.match(shown[7], /^🐍{8,20}\.\.$/u);
});
