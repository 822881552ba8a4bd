import { LIMITS, type SnakeConfig, sumToOne } from "../settings.ts";
import { DECIMAL, TokenReader } from "./tokens.ts";

function isChance(text: string): boolean {
  return DECIMAL.test(text) && Number(text) >= 0 && Number(text) <= 1;
}

/** Reads a SnakeFoP `.config`. */
export function readConfig(text: string, fileName: string): SnakeConfig {
  const reader = new TokenReader(text, fileName);
  const speed = reader.integer("the speed", LIMITS.speed);
  const seed = reader.integer("the seed", LIMITS.seed);
  const foods = reader.integer("the number of foods", LIMITS.foods);
  const chanceOf = (value: number): number =>
    Number(reader.word(`the chance of food worth ${value} (from 0 to 1)`, isChance));
  const chances = [chanceOf(1), chanceOf(2), chanceOf(3)] as const;
  if (!sumToOne(chances)) throw reader.error("chances that add up to 1", chances.join(" + "));
  reader.end();
  return { speed, seed, foods, chances };
}

/** The text of a SnakeFoP `.config`. */
export function writeConfig({ speed, seed, foods, chances }: SnakeConfig): string {
  return `${speed}\n${seed}\n${foods}\n${chances.join(" ")}\n`;
}
